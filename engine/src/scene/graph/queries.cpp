// Where nodes are, and which one is at a pixel.
#include "batchwork/scene.hpp"

#include "scene/content/quad_queries.hpp"
#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/placement.hpp"

namespace batchwork {
namespace {

Transform world_transform(const SceneGraph& scene, Node node) {
    Transform world;
    for (std::uint32_t slot = scene.columns.slot_of(node); slot != no_index; slot = scene.parent_of(slot)) {
        world = scene.local_transform(slot) * world;
    }
    return world;
}

void add_own_bounds(const SceneGraph& scene, std::uint32_t slot, const Transform& world, Aabb& bounds) {
    if (scene.has(slot, node_flags::has_content)) {
        scene.contents[slot]->add_bounds(world * scene.content_anchoring(slot), bounds);
    } else if (!scene.has(slot, node_flags::blank)) {
        add_quad_bounds(scene.own_quad(slot), scene.image_store, world, bounds);
    }
}

/// Finds the topmost node at one pixel of one view, by visiting every visible node in drawing order.
class Picker {
public:
    Picker(SceneGraph& scene, const ViewTransform& view, glm::dvec2 pixel, Picking picking)
        : scene_{scene}, view_{view}, pixel_{pixel}, picking_{picking} {}

    Node pick() {
        for (enter(0, {.world = {}, .clip = view_.area}, 0); !open_.empty();) {
            if (waiting_.size() == open_.back().first_waiting) {
                open_.pop_back();
                continue;
            }
            const std::uint32_t slot = waiting_.back();
            waiting_.pop_back();
            const OpenNode& parent = open_.back();
            slot == parent.slot ? test(slot, parent.placement, parent.layer)
                                : enter(slot, parent.placement, parent.layer);
        }
        return scene_.node_in(found_);
    }

private:
    /// A node whose children, and its own picture, are in `waiting_` from `first_waiting` on, the next one last.
    struct OpenNode {
        std::uint32_t slot;
        GroupPlacement placement;
        int layer;
        std::size_t first_waiting;
    };

    void enter(std::uint32_t slot, const GroupPlacement& parent, int parents_layer) {
        if (scene_.has(slot, node_flags::hidden)) {
            return;
        }
        const int layer = scene_.has(slot, node_flags::has_layer) ? scene_.layers[slot] : parents_layer;
        GroupPlacement placement = parent.below(scene_.local_transform(slot), glm::vec4{1});
        const TransformGroup* group = scene_.groups[slot].get();
        if (group == nullptr && scene_.records[slot].first_child == no_index) {
            return test(slot, placement, layer);
        }
        if (group != nullptr && !(apply_group_options(placement, *group, view_, rotated_clips_) &&
                                  passes_clips(placement.clip, placement.rotated_clip, rotated_clips_, pixel_))) {
            return;
        }
        const std::size_t first = waiting_.size();
        open_.push_back({slot, placement, layer, first});
        waiting_.push_back(slot);
        scene_.for_each_child(slot, [&](std::uint32_t child) { waiting_.push_back(child); });
        sorter_.sort(scene_, slot, std::span{waiting_}.subspan(first));
        std::reverse(waiting_.begin() + first, waiting_.end());
    }

    void test(std::uint32_t slot, GroupPlacement placement, int layer) {
        if (scene_.has(slot, node_flags::blank) || !view_.shows(layer) ||
            (found_ != no_index && layer < found_layer_)) {
            return;
        }
        const bool has_content = scene_.has(slot, node_flags::has_content);
        if (has_content) {
            placement.world = placement.world * scene_.content_anchoring(slot);
            placement.snap_point = placement.world.origin;
        }
        const glm::dvec2 local = view_.to_pixels(placement).inverse()(pixel_);
        if (has_content ? scene_.contents[slot]->shows_at(local, picking_)
                        : quad_shows_at(scene_.own_quad(slot), scene_.image_store, local, picking_)) {
            found_ = slot;
            found_layer_ = layer;
        }
    }

    SceneGraph& scene_;
    const ViewTransform& view_;
    glm::dvec2 pixel_;
    Picking picking_;
    SiblingSorter sorter_;
    std::vector<OpenNode> open_;
    std::vector<std::uint32_t> waiting_;
    std::vector<GroupTransform> rotated_clips_;
    std::uint32_t found_ = no_index;
    int found_layer_ = 0;
};

}  // namespace

glm::dvec2 Scene::to_world(Node node, glm::dvec2 local) const {
    return world_transform(*impl_, node)(local);
}

glm::dvec2 Scene::to_local(Node node, glm::dvec2 world) const {
    return world_transform(*impl_, node).inverse()(world);
}

Box Scene::bounds(Node node) const {
    SceneGraph& scene = *impl_;
    const Transform top = world_transform(scene, node);
    scene.update_contents();
    Aabb bounds;
    std::vector<std::pair<std::uint32_t, Transform>> waiting;
    const auto visit = [&](std::uint32_t slot, const Transform& world) {
        add_own_bounds(scene, slot, world, bounds);
        scene.for_each_child(slot, [&](std::uint32_t child) {
            if (!scene.has(child, node_flags::hidden)) {
                waiting.emplace_back(child, world * scene.local_transform(child));
            }
        });
    };
    for (visit(node.index, top); !waiting.empty();) {
        const auto [slot, world] = waiting.back();
        waiting.pop_back();
        visit(slot, world);
    }
    return bounds.empty() ? Box{top.origin} : Box{bounds.low, bounds.high - bounds.low};
}

Node Scene::pick(const View& view, glm::dvec2 pixel, Picking picking) const {
    impl_->update_contents();
    for (auto inset = view.insets.rbegin(); inset != view.insets.rend(); ++inset) {
        const ViewTransform seen = ViewTransform::of(*inset, view);
        const Node node = Picker{*impl_, seen, pixel, picking}.pick();
        const bool hides_the_rest = inset->background && inset->background->a != 0 &&
                                    Box{seen.viewport().at, seen.viewport().size}.contains(pixel);
        if (node || hides_the_rest) {
            return node;
        }
    }
    const ViewTransform seen = ViewTransform::of(view);
    return Picker{*impl_, seen, pixel, picking}.pick();
}

}  // namespace batchwork
