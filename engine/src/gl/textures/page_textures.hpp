#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "gl/textures/array_texture.hpp"
#include "gl/textures/atlas_regions.hpp"
#include "gl/textures/targets.hpp"

namespace batchwork {

/// A layout, and where the pixels of its images come from.
struct AtlasSource {
    const Layout& layout;
    const Binding& binding;
    const ImageStore& images;
    const Targets& targets;
};

/// The device's copy of a layout, through its successive versions. A texture is uploaded when a frame first needs
/// it, and after that only what changes. A page of it that goes to another texture is copied on the device.
/// Use it within a `DrawState`.
class PageTextures {
public:
    explicit PageTextures(const Gl& gl) : gl_{gl}, regions_{gl}, read_framebuffer_{gl}, draw_framebuffer_{gl} {}

    /// Makes `needed`, textures of the binding, ready to draw from, in time that follows what has changed.
    void update(const AtlasSource& source, std::span<const std::uint32_t> needed, FrameStats& stats);
    void bind_regions(GLuint unit) const { regions_.bind(unit); }

    GLuint name(std::uint32_t texture) const { return textures_[texture].name; }

private:
    struct Storage {
        ArrayTexture texture;
        std::vector<std::uint32_t> pages;  ///< By layer, the page that was last put there.
    };
    struct HeldTexture {
        std::weak_ptr<Storage> storage;  ///< Its pages own it.
        GLuint name = 0;
        Version ready_at = 0;
    };
    struct HeldPage {
        std::shared_ptr<Storage> storage;
        std::uint32_t layer = 0;
        std::vector<std::uint32_t> pending;  ///< Images that may differ from what the page holds.
    };
    struct HeldImage {
        Placement placement;       ///< It has no page unless the pixels below are there.
        std::uint64_t pixels = 0;  ///< Their `Pixels::hash`.
        Version drawn_at = 0;      ///< Of the target that was copied there.
        std::uint32_t pending_on = no_index;
    };
    struct Written {
        int layer;
        Rect rect;
    };

    void follow_changes(const AtlasSource& source);
    void follow_page(const AtlasSource& source, std::uint32_t page);
    void follow_image(const AtlasSource& source, std::uint32_t image);
    Storage& place_pages(const AtlasSource& source, std::uint32_t number, TextureTransfer& transfer);
    bool can_hold(const Storage& storage, const Texture& texture) const;
    /// Both return the bytes uploaded.
    std::size_t write_pending(const AtlasSource& source, const Texture& texture, const ArrayTexture& storage,
                              TextureTransfer& transfer);
    std::size_t write_image(const AtlasSource& source, std::uint32_t image, const ArrayTexture& storage,
                            TextureTransfer& transfer);

    const Gl& gl_;
    AtlasRegions regions_;
    GlFramebuffer read_framebuffer_;
    GlFramebuffer draw_framebuffer_;
    Version layout_bound_at_ = 0;
    Version followed_at_ = 0;
    std::vector<HeldTexture> textures_;
    std::vector<HeldPage> pages_;
    std::vector<HeldImage> images_;
    std::vector<Written> written_;
    std::vector<Color> scratch_;
};

}  // namespace batchwork
