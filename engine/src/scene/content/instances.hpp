#pragma once

#include <memory>

#include "batchwork/instances.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

/// Throws if the instances are of other images, or if a node shows them already.
std::unique_ptr<Content> content_showing(const Instances& instances, const Images& images);

}  // namespace batchwork
