#pragma once

#include <memory>

#include "base/containers/sparse_column.hpp"
#include "frame/frame.hpp"
#include "gl/context.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// The pixels of the images that are drawn on the device: users' targets and the pictures of cached groups.
/// Each is drawn in a framebuffer of its own and then copied onto its page, so it batches like any other image.
class Targets {
public:
    struct Target {
        GlRenderbuffer color;
        GlFramebuffer framebuffer;
        std::uint64_t pixels = 0;            ///< The `Pixels::hash` that it was made for.
        ChangeJournal::Cursor drawn_at = 0;  ///< 0 until it is first drawn into.
        std::weak_ptr<const Pass> drawn_from{};
        int mipmaps = 0;  ///< Of the pages that it was drawn from.
    };

    /// Binds the image's framebuffer, which is clear if it is new.
    std::shared_ptr<Target> bind(const Gl& gl, const ImageStore& images, Image image);
    /// Null unless the image, with these pixels, has a framebuffer.
    const Target* find(std::uint32_t image, const Pixels& pixels) const;
    /// Frees the framebuffers of images that were removed or replaced.
    void follow_images(const ImageStore& images);

private:
    SparseColumn<std::shared_ptr<Target>> targets_;  ///< By image.
    ChangeJournal::Cursor images_seen_ = ChangeJournal::now();
};

}  // namespace batchwork
