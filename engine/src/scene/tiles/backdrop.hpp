#pragma once

#include <memory>

#include "scene/content/content.hpp"

namespace batchwork {

/// An image that repeats without end along the axes that are set. Its bounds are those of the copy at the origin.
std::unique_ptr<Content> backdrop_of(const Images& images, Image image, glm::bvec2 repeats);

}  // namespace batchwork
