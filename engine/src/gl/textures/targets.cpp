#include "gl/textures/targets.hpp"

#include "gl/offscreen.hpp"

namespace batchwork {

std::shared_ptr<Targets::Target> Targets::bind(const Gl& gl, const ImageStore& images, Image image) {
    const Pixels& pixels = *images.at(image).pixels;
    if (find(image.index, pixels) == nullptr) {
        Target target{GlRenderbuffer{gl}, GlFramebuffer{gl}, pixels.hash};
        make_framebuffer(gl, target.color, target.framebuffer, pixels.bitmap.size);
        targets_.edit(image.index) = std::make_shared<Target>(std::move(target));
    }
    gl.BindFramebuffer(GL_FRAMEBUFFER, targets_[image.index]->framebuffer);
    return targets_[image.index];
}

const Targets::Target* Targets::find(std::uint32_t image, const Pixels& pixels) const {
    const Target* target = targets_[image].get();
    return target != nullptr && target->pixels == pixels.hash ? target : nullptr;
}

void Targets::follow_images(const ImageStore& images) {
    const ChangeJournal::Cursor since = images_seen_;
    if (!images.journal().advance(images_seen_, ImageChange::entry)) {
        return;
    }
    images.journal().for_each_since(since, ImageChange::entry, [&](std::uint32_t image) {
        if (const ImageEntry& entry = images.entries()[image]; !entry || find(image, *entry.pixels) == nullptr) {
            targets_.reset(image);
        }
    });
}

}  // namespace batchwork
