#include "gl/textures/targets.hpp"

#include <array>

#include "gl/offscreen.hpp"

namespace batchwork {

Targets::Target& Targets::bind(const Gl& gl, const ImageStore& images, Image image) {
    const Pixels& pixels = *images.at(image).pixels;
    if (find(image.index, pixels) == nullptr) {
        Target target{GlRenderbuffer{gl}, GlFramebuffer{gl}, pixels.hash};
        make_framebuffer(gl, target.color, target.framebuffer, pixels.bitmap.size);
        targets_.insert_or_assign(image.index, std::move(target));
    }
    Target& target = targets_.at(image.index);
    gl.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    return target;
}

const Targets::Target* Targets::find(std::uint32_t image, const Pixels& pixels) const {
    const auto found = targets_.find(image);
    return found != targets_.end() && found->second.pixels == pixels.hash ? &found->second : nullptr;
}

void Targets::drop_removed(const ImageStore& images) {
    std::erase_if(targets_, [&](const auto& target) {
        const ImageEntry& entry = images.entries()[target.first];
        return !entry || entry.pixels->hash != target.second.pixels;
    });
}

void copy_target(const Gl& gl, const Targets::Target& target, const Rect& rect, const Rect& cell) {
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
    // Along each side: the gutter before, the picture, the gutter after.
    const std::array cuts{cell.at, rect.at, rect.end(), cell.end()};
    const std::array<glm::ivec2, 3> first{glm::ivec2{0}, glm::ivec2{0}, rect.size - 1};
    const std::array<glm::ivec2, 3> end{glm::ivec2{1}, rect.size, rect.size};
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            if (cuts[x].x != cuts[x + 1].x && cuts[y].y != cuts[y + 1].y) {
                gl.BlitFramebuffer(first[x].x, rect.size.y - first[y].y, end[x].x, rect.size.y - end[y].y, cuts[x].x,
                                   cuts[y].y, cuts[x + 1].x, cuts[y + 1].y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
            }
        }
    }
}

}  // namespace batchwork
