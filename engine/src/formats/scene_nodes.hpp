#pragma once

#include "formats/reading.hpp"

namespace batchwork {

/// Adds a screen's "nodes" under the root.
void read_nodes(std::span<const Json> nodes, Scene& scene, const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
