#pragma once

#include "frame/material_table.hpp"
#include "gl/textures/page_textures.hpp"
#include "gl/textures/table.hpp"

namespace batchwork {

/// The device's copy of a scene's materials: their values, and the extra images that they sample. Those images share
/// one array texture of their own under every strategy, so they break no batch. Use it within a `DrawState`.
class MaterialTextures {
public:
    explicit MaterialTextures(const Gl& gl) : gl_{gl}, values_{gl}, textures_{gl} {}

    /// Uploads what has changed.
    void update(const MaterialTable& table, const ImageStore& images, const Targets& targets, FrameStats& stats);
    void bind();

private:
    void lay_out(const MaterialTable& table, const ImageStore& images);

    const Gl& gl_;
    Table values_;
    Version values_version_ = 0;
    std::shared_ptr<const Layout> layout_;
    std::vector<Image> laid_out_;
    ChangeJournal::Cursor images_seen_ = 0;
    PageTextures textures_;
    std::uint32_t texture_ = no_index;
};

}  // namespace batchwork
