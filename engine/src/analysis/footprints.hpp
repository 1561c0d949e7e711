// The geometry of quads in a view.
#pragma once

#include <optional>

#include "analysis/frame_access.hpp"

namespace batchwork::analysis {

/// Whether they share some area. Quads that only touch do not.
bool intersect(const Footprint& a, const Footprint& b);

/// Of the part that lies in a view of that size.
double area_in_view(const Footprint& quad, glm::vec2 view);

/// How far `point` lies across and down the quad, each from 0 to 1, if it lies on it.
std::optional<glm::vec2> locate(const Footprint& quad, glm::vec2 point);

inline glm::ivec2 first_pixel(PixelBox box) {
    return {box.low & 0xffff, box.low >> 16};
}

inline glm::ivec2 last_pixel(PixelBox box) {
    return {box.high & 0xffff, box.high >> 16};
}

}  // namespace batchwork::analysis
