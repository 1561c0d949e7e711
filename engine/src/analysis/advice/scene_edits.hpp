// The edits that advice makes to a scene.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "batchwork/scene.hpp"

namespace batchwork::analysis {

/// Some of a scene's nodes, in view or not. Each part that is set must match.
struct Selection {
    Node node{};
    std::vector<std::uint32_t> images{};  ///< Rising indices.
    std::optional<Blend> blend{};
    std::optional<int> layer{};

    bool holds(Node other, std::uint32_t image, Blend its_blend, int its_layer) const;
};

/// The layers that the scene's nodes are on, in view or not, rising.
std::vector<int> layers_of(const Scene& scene);

/// The lowest layer above `layer` that is not among `in_use`, which is rising. Nothing if all up to INT_MAX are.
std::optional<int> free_layer_above(std::span<const int> in_use, int layer);

/// Puts the selected nodes, which are of one layer, on the next one up. Those below them that inherit their layer
/// follow. The layers below the next free one move up too.
void lift(Scene& scene, const Selection& selection);

void set_blends(Scene& scene, const Selection& selection, Blend blend);

}  // namespace batchwork::analysis
