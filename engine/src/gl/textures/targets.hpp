#pragma once

#include <map>

#include "frame/frame.hpp"
#include "gl/host_state.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// The pixels of the images that are drawn on the device: users' targets and the pictures of cached groups.
/// Each is drawn in a framebuffer of its own and then copied onto its page, so it batches like any other image.
class Targets {
public:
    struct Target {
        GlRenderbuffer color;
        GlFramebuffer framebuffer;
        std::uint64_t pixels = 0;  ///< The `Pixels::hash` that it was made for.
        ChangeJournal::Cursor drawn_at = 0;
        std::weak_ptr<const Pass> drawn_from{};
        int mipmaps = 0;  ///< Of the pages that it was drawn from.
    };

    /// Binds the image's framebuffer, which is clear if it is new.
    Target& bind(const Gl& gl, const ImageStore& images, Image image);
    /// Null unless the image, with these pixels, has been drawn.
    const Target* find(std::uint32_t image, const Pixels& pixels) const;
    void drop_removed(const ImageStore& images);

private:
    std::map<std::uint32_t, Target> targets_;
};

/// Copies a target to `rect` of the bound draw framebuffer, top row first, and extrudes it to fill `cell`.
void copy_target(const Gl& gl, const Targets::Target& target, const Rect& rect, const Rect& cell);

}  // namespace batchwork
