// Which of the nodes that ask for a cache get one. Checking a picture takes about a microsecond in every frame, which
// is more than a small group takes to draw. So where a scene has many cached nodes, the small ones are drawn plainly.

#include <algorithm>
#include <utility>

#include "scene/graph/scene_graph.hpp"

namespace batchwork {
namespace {

constexpr std::size_t few_cached_nodes = 64;
constexpr std::size_t least_quads_worth_a_picture = 512;

/// Adds the quads of a subtree to `quads`, and goes no deeper once those are enough for a picture.
void count_quads(const SceneGraph& scene, std::uint32_t slot, std::size_t& quads) {
    const Content* content = scene.contents[slot].get();
    quads += content != nullptr ? content->summary().quads.value_or(least_quads_worth_a_picture) + 1 : 1;
    if (quads < least_quads_worth_a_picture) {
        scene.for_each_child(slot, [&](std::uint32_t child) { count_quads(scene, child, quads); });
    }
}

}  // namespace

bool SceneGraph::is_cached(std::uint32_t slot) const {
    return (has(slot, node_flags::has_group) && groups[slot]->cache) || small_caches_.contains(slot);
}

void SceneGraph::set_cache(std::uint32_t slot, bool cache) {
    if (is_cached(slot) == cache) {
        return;
    }
    cached_nodes_ += cache ? 1 : -1;
    if (cache) {
        small_caches_.insert(slot);
        note_growth(slot);
        if (has(slot, node_flags::has_material)) {
            give_picture(slot);
        }
    } else if (small_caches_.erase(slot) == 0) {
        groups[slot]->cache = false;
        groups[slot]->pictures.clear();
        picture_changed(slot);  // Its material now shades its own picture again.
    }
}

void SceneGraph::give_picture(std::uint32_t slot) {
    if (small_caches_.erase(slot) != 0) {
        make_group(slot).cache = true;
        picture_changed(slot);
    }
}

void SceneGraph::note_growth(std::uint32_t slot) {
    // A cache any higher up is large already, and those above an unweighed one were noted with it.
    for (std::size_t levels = small_caches_.empty() ? 0 : least_quads_worth_a_picture; levels > 0 && slot != no_index;
         --levels, slot = parent_of(slot)) {
        if (small_caches_.contains(slot) && !unweighed_caches_.insert(slot).second) {
            return;
        }
    }
}

void SceneGraph::weigh_caches() {
    if (cached_nodes_ <= few_cached_nodes) {
        unweighed_caches_ = small_caches_;
    }
    for (const std::uint32_t slot : std::exchange(unweighed_caches_, {})) {
        std::size_t quads = 0;
        if (small_caches_.contains(slot)) {
            count_quads(*this, slot, quads);
        }
        if (cached_nodes_ <= few_cached_nodes || quads >= least_quads_worth_a_picture) {
            give_picture(slot);
        }
    }
}

}  // namespace batchwork
