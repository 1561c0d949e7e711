// Where nodes are, and which one is at a pixel.

#include "batchwork/scene.hpp"

#include "base/access.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/spaces.hpp"

namespace batchwork {
namespace {

Transform world_transform(const SceneGraph& scene, Node node) {
    scene.hot.row_of(node);
    Transform world;
    for (std::uint32_t slot = node.index; slot != no_index; slot = scene.tree[slot].parent) {
        world = scene.local_transform(scene.row_of(slot)) * world;
    }
    return world;
}

void add_own_bounds(SceneGraph& scene, std::uint32_t slot, const Transform& world, Aabb& hull) {
    const std::uint32_t row = scene.row_of(slot);
    if (Content* content = scene.content_of(slot)) {
        content->add_bounds(world * scene.anchoring(row, *content), hull);
    } else if (const SimpleFigure simple = scene.rows.simple_of(row)) {
        const SimpleFigure::Outline outline = simple.outline();
        hull.add(world *
                 Transform{{outline.across, outline.down}, outline.corner - scene.rows.anchor[row] * simple.size()});
    } else if (const Image image = scene.image(scene.node_in(slot))) {
        const glm::vec2 size = scene.images.size(image);
        hull.add(world, -scene.rows.anchor[row] * size, (1.0F - scene.rows.anchor[row]) * size);
    }
}

Node pick_through(SceneGraph& scene, const Lens& lens, glm::dvec2 pixel, Picking picking) {
    Spaces spaces;
    spaces.place(scene, lens);
    const NodeRows& rows = scene.rows;
    const std::span<const Run> runs = scene.order.runs();
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
        if (!lens.shows(run->layer) || !spaces.lets_through(run->space, pixel)) {
            continue;
        }
        const glm::dvec2 point = lens.to_view(spaces[run->space]).inverse()(pixel);
        for (std::uint32_t row = run->end; row-- > run->first;) {
            const bool shows =
                (rows.look[row] & look::undrawn) == 0 &&
                ((rows.look[row] & look::content) == 0
                     ? quad_shows_at(rows, row, *Access::impl(scene.images), point, picking)
                     : scene.content_of(rows.slot[row])
                           ->shows_at(lens.to_view(spaces.place_content(scene, run->space, row)).inverse()(pixel),
                                      picking));
            if (shows) {
                return scene.node_in(rows.slot[row]);
            }
        }
    }
    return {};
}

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
    scene.settle_contents();
    Aabb hull;
    std::vector<std::pair<std::uint32_t, Transform>> waiting;
    const auto visit = [&](std::uint32_t slot, const Transform& world) {
        add_own_bounds(scene, slot, world, hull);
        scene.tree.for_each_child(slot, [&](std::uint32_t child) {
            if (const std::uint32_t row = scene.row_of(child); (scene.rows.look[row] & look::hidden) == 0) {
                waiting.emplace_back(child, world * scene.local_transform(row));
            }
        });
    };
    for (visit(node.index, top); !waiting.empty();) {
        const auto [slot, world] = waiting.back();
        waiting.pop_back();
        visit(slot, world);
    }
    return hull.empty() ? Box{top.origin} : Box{hull.low, hull.high - hull.low};
}

Node Scene::pick(const View& view, glm::dvec2 pixel, Picking picking) const {
    impl_->settle();
    for (auto inset = view.insets.rbegin(); inset != view.insets.rend(); ++inset) {
        const Lens lens = Lens::of(*inset, view);
        const Node node = pick_through(*impl_, lens, pixel, picking);
        if (node || (inset->background && inset->background->a != 0 &&
                     Box{lens.viewport().at, lens.viewport().size}.contains(pixel))) {
            return node;
        }
    }
    return pick_through(*impl_, Lens::of(view), pixel, picking);
}

}  // namespace batchwork
