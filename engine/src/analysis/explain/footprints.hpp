// The geometry of quads in a view.
#pragma once

#include "analysis/explain/frame_access.hpp"

namespace batchwork::analysis {

/// Whether they share some area; those that only touch do not. A triangle counts as its whole parallelogram.
bool intersect(const Footprint& a, const Footprint& b);

/// Of the part that lies within left, top, right and bottom.
double area_within(const Footprint& quad, glm::vec4 clip);

/// Whether the quad is there and not clear. A user's shader, and an image that the device draws, count as opaque.
bool shows_at(const Pass& frame, std::uint32_t quad, const ImageList& images, glm::vec2 point);

inline glm::ivec2 first_pixel(PixelBox box) {
    return {box.low & 0xffff, box.low >> 16};
}

inline glm::ivec2 last_pixel(PixelBox box) {
    return {box.high & 0xffff, box.high >> 16};
}

}  // namespace batchwork::analysis
