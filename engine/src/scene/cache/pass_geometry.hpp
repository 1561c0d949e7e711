// Questions about the pass that would draw a cached group's picture.
#pragma once

#include "frame/frame.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// The whole pixels around the quads of the pass. It stops early once that is clearly larger than `most`.
Aabb pixel_bounds_of(const Pass& pass, glm::dvec2 most);

/// Whether drawing the pass into a clear picture, and that picture over any scene at any whole pixel, is the same as
/// drawing the pass there.
bool can_be_drawn_as_a_picture(const Pass& pass, const ImageList& images);

}  // namespace batchwork
