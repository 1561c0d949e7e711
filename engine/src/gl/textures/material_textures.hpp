#pragma once

#include <optional>

#include "atlas/layout/layout_editor.hpp"
#include "frame/material_table.hpp"
#include "gl/textures/page_textures.hpp"
#include "gl/textures/table.hpp"

namespace batchwork {

/// The device's copy of a scene's materials: their values, and the extra images that they sample. Those images share
/// one array texture of their own under every strategy, so they break no batch. Use it within a `DrawState`.
class MaterialTextures {
public:
    MaterialTextures(const Gl& gl, const ImageStore& images);

    /// Uploads what has changed.
    void update(const MaterialTable& table, const ImageStore& images, const Targets& targets, Fences& fences,
                FrameStats& stats);
    /// `placeholder` stands in for the array texture if no material samples an image.
    void bind(GLuint placeholder) const;

private:
    void follow_images(const MaterialTable& table, const ImageStore& images);

    const Gl& gl_;
    TableRing values_;
    Version values_version_ = 0;
    Layout layout_;
    LayoutEditor editor_{layout_};
    std::vector<Image> laid_out_;
    ChangeJournal::Cursor images_seen_ = 0;
    PageTextures textures_;
};

}  // namespace batchwork
