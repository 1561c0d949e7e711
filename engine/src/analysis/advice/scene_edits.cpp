#include "analysis/advice/scene_edits.hpp"

#include <algorithm>
#include <climits>
#include <set>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork::analysis {
namespace {

struct LayeredNode {
    Node node;
    int layer;
    bool sets_layer = false;  ///< The root counts as setting layer 0.
    bool selected = false;
};

std::vector<LayeredNode> select_nodes(const Scene& scene, const Selection& selection) {
    std::vector<LayeredNode> nodes{{scene.root(), 0, true}};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node node = nodes[i].node;
        const NodeOptions options = scene.options(node);
        const int layer = options.layer.value_or(nodes[i].layer);
        nodes[i] = {node, layer, nodes[i].sets_layer || options.layer.has_value(),
                    selection.holds(node, scene.image(node).index, options.blend, layer)};
        for (const Node child : scene.children(node)) {
            nodes.push_back({child, layer});
        }
    }
    return nodes;
}

}  // namespace

bool Selection::holds(Node other, std::uint32_t image, Blend its_blend, int its_layer) const {
    return (!node || node == other) && blend.value_or(its_blend) == its_blend &&
           layer.value_or(its_layer) == its_layer && (images.empty() || std::ranges::binary_search(images, image));
}

std::vector<int> layers_of(const Scene& scene) {
    const SceneGraph& graph = *Access::impl(scene);
    std::set<int> layers{scene.options(scene.root()).layer.value_or(0)};
    std::vector<std::uint32_t> waiting{0};
    while (graph.has_layers() && !waiting.empty()) {
        const std::uint32_t slot = waiting.back();
        waiting.pop_back();
        if (graph.has(slot, node_flags::has_layer)) {
            layers.insert(graph.layers[slot]);
        }
        graph.for_each_child(slot, [&](std::uint32_t child) { waiting.push_back(child); });
    }
    return {layers.begin(), layers.end()};
}

std::optional<int> free_layer_above(std::span<const int> in_use, int layer) {
    for (auto above = std::ranges::upper_bound(in_use, layer); above != in_use.end() && *above == layer + 1; ++above) {
        ++layer;
    }
    return layer != INT_MAX ? std::optional{layer + 1} : std::nullopt;
}

void lift(Scene& scene, const Selection& selection) {
    const int from = *selection.layer;
    const std::optional<int> free = free_layer_above(layers_of(scene), from);
    if (!free) {
        fail("there is no free layer above layer {}; give the layers lower numbers", from);
    }
    for (const LayeredNode& entry : select_nodes(scene, selection)) {
        if (entry.selected || (entry.sets_layer && entry.layer > from && entry.layer < *free)) {
            scene.set_layer(entry.node, entry.layer + 1);
        }
    }
}

void set_blends(Scene& scene, const Selection& selection, Blend blend) {
    for (const LayeredNode& entry : select_nodes(scene, selection)) {
        if (entry.selected) {
            scene.set_blend(entry.node, blend);
        }
    }
}

}  // namespace batchwork::analysis
