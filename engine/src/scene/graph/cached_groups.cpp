// Which of the nodes that ask for a cache get one. A picture needs a transform group and a check in every frame, which
// costs more than drawing a few quads. So where a scene has many cached nodes, the small ones are drawn plainly.

#include "scene/graph/scene_graph.hpp"

namespace batchwork {
namespace {

constexpr std::size_t few_cached_nodes = 16;
constexpr std::size_t least_quads_worth_a_picture = 32;
/// So many small cached nodes are looked at again in each frame, in turn, to see whether they have grown.
constexpr std::size_t rechecks_per_frame = 4;

/// It stops counting at `least_quads_worth_a_picture`.
std::size_t quads_below(const SceneGraph& scene, std::uint32_t slot) {
    const Content* content = scene.contents[slot].get();
    if (scene.has(slot, node_flags::has_group) || scene.weights[slot] >= least_quads_worth_a_picture ||
        (content != nullptr && !content->summary().inline_quads)) {
        return least_quads_worth_a_picture;
    }
    std::size_t quads = content != nullptr ? content->summary().inline_quads->size() : 1;
    scene.for_each_child(slot, [&](std::uint32_t child) { quads += quads_below(scene, child); });
    return quads;
}

}  // namespace

bool SceneGraph::is_cached(std::uint32_t slot) const {
    return has(slot, node_flags::has_group) && groups[slot]->cache ? true : small_caches_.contains(slot);
}

void SceneGraph::set_cache(std::uint32_t slot, bool cache) {
    if (is_cached(slot) == cache) {
        return;
    }
    cached_nodes_ += cache ? 1 : -1;
    if (cache) {
        small_caches_.insert(slot);
        new_caches_.insert(slot);
        give_picture_if(slot, has(slot, node_flags::has_material));
    } else if (small_caches_.erase(slot) == 0) {
        groups[slot]->cache = false;
        groups[slot]->pictures.clear();
        picture_changed(slot);  // Its material now shades its own picture again.
    }
}

void SceneGraph::give_picture_if(std::uint32_t slot, bool needs_one) {
    if (needs_one && small_caches_.erase(slot) != 0) {
        make_group(slot).cache = true;
        picture_changed(slot);
    }
}

void SceneGraph::weigh_cache(std::uint32_t slot) {
    give_picture_if(slot, small_caches_.contains(slot) && (cached_nodes_ <= few_cached_nodes ||
                                                           quads_below(*this, slot) >= least_quads_worth_a_picture));
}

void SceneGraph::begin_frame() {
    picture_schedule.begin_frame();
    for (std::size_t i = 0; i < rechecks_per_frame && !small_caches_.empty(); ++i) {
        const auto next = small_caches_.upper_bound(last_weighed_cache_);
        last_weighed_cache_ = next != small_caches_.end() ? *next : *small_caches_.begin();
        update_contents();
        weigh_cache(last_weighed_cache_);
    }
}

}  // namespace batchwork
