#pragma once

#include <span>

#include "frame/frame.hpp"

namespace batchwork {

/// The part of a quad that hides what is under it: left, top, right and bottom, from 0 to 1. It is empty for a quad
/// that hides nothing. The caller checks the quad's rotation and its transform.
inline glm::vec4 opaque_part(const Pass& pass, QuadStyle style) {
    const std::uint32_t other_flags = style.flags & ~(quad_flags::image_and_blend | quad_flags::solid);
    if (other_flags != 0 || quad_flags::blend(style.flags) != Blend::normal || unpack(style.color).a != 255) {
        return {};
    }
    const std::uint32_t image = quad_flags::image(style.flags);
    return image == no_index ? glm::vec4{0, 0, 1, 1} : opaque_rect_of(*pass.opaque_rects, image);
}

inline bool may_hide(const GroupTransform& transform) {
    return transform.color.a == 1 && transform.rotated_clip == 0;
}

/// Whether searching these quads for hidden ones is likely to save a tenth of their area or more. The search costs
/// several times as much as the rest of a frame, so this judges from a small sample, in O(spans). The answer depends
/// only on the sequence of quads, and not on how it is divided into spans.
bool worth_searching(const Pass& pass, std::span<const QuadSpan> spans);

}  // namespace batchwork
