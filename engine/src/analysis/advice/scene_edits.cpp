#include "analysis/advice/scene_edits.hpp"

#include <algorithm>
#include <climits>
#include <set>

#include "base/fail.hpp"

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

void lift(Scene& scene, const Selection& selection) {
    const std::vector<LayeredNode> nodes = select_nodes(scene, selection);
    const int from = *selection.layer;
    std::set<int> in_use;
    for (const LayeredNode& entry : nodes) {
        in_use.insert(entry.layer);
    }
    int last_in_the_way = from;
    while (last_in_the_way != INT_MAX && in_use.contains(last_in_the_way + 1)) {
        ++last_in_the_way;
    }
    if (last_in_the_way == INT_MAX) {
        fail("there is no free layer above layer {}; give the layers lower numbers", from);
    }
    for (const LayeredNode& entry : nodes) {
        if (entry.selected || (entry.sets_layer && entry.layer > from && entry.layer <= last_in_the_way)) {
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
