#include "scene/graph/scene_graph.hpp"

#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/hash.hpp"
#include "batchwork/limits.hpp"
#include "scene/content/figure_content.hpp"
#include "scene/content/quad_writer.hpp"

namespace batchwork {
namespace {

using detail::NodeSlot;

void check_z(float z) {
    if (std::isnan(z)) {
        fail("a node's z is not a number, so it has no place in the order");
    }
}

}  // namespace

SceneGraph::SceneGraph(const Images& shared_images) : images{shared_images} {
    branch_for(add_below(no_index, {}).index);
}

Node SceneGraph::add(Node parent, const NodeOptions& options) {
    hot.row_of(parent);
    check_z(options.z);
    check_clip(options.clip);
    check_scroll(options.scroll);
    if (order.bloated(*this)) {
        settle();
    }
    return add_below(parent.index, options);
}

Node SceneGraph::add(Node parent, std::unique_ptr<Content> content, const NodeOptions& options) {
    const Node node = add(parent, options);
    show(node, {}, std::move(content));
    return node;
}

std::uint32_t SceneGraph::take_slot() {
    if (!free_slots_.empty()) {
        const std::uint32_t slot = free_slots_.back();
        free_slots_.pop_back();
        return slot;
    }
    if (slots.size() == limits::nodes) {
        fail("the scene has {} nodes, which is the limit", limits::nodes);
    }
    slots.push_back({first_generation(this) & ~NodeSlot::special, 0});
    image_generations_.push_back(0);
    return slots.size() - 1;
}

Node SceneGraph::add_below(std::uint32_t parent, const NodeOptions& options) {
    const std::uint32_t slot = take_slot();
    const std::uint32_t parent_branch = parent == no_index ? 0 : branch_for(parent);
    const bool declares = options.clip || options.is_static || options.cache || options.scroll != Scroll{};
    const std::uint32_t row = slots[slot].row =
        order.append(*this, parent, slot, !declares && !options.layer, options.z);
    point_hot_columns();
    tree.reset(slot);
    tree[slot].z = options.z;
    tree[slot].layer = options.layer.value_or(TreeNode::parents_layer);
    rows.slot[row] = slot;
    rows.parent[row] = parent_branch;
    rows.position[row] = options.position;
    rows.rotation[row] = options.rotation;
    rows.scale[row] = options.scale;
    rows.anchor[row] = options.anchor;
    rows.tint[row] = options.color;
    rows.look[row] = look::blank | look::of(no_index, options.blend) | (options.visible ? 0 : look::hidden);
    if (parent != no_index) {
        adopt(parent, slot);
    }
    const Node node = node_in(slot);
    if (!options.id.empty()) {
        id_of_slot_.emplace(slot, ids_.emplace(options.id, slot));
    }
    if (options.material) {
        set_material(node, options.material);
    }
    if (declares || options.sort_by_y) {
        Branch& branch = branches[branch_for(slot)];
        branch.clip = options.clip;
        branch.scroll = options.scroll;
        branch.sort_by_y = options.sort_by_y;
        branch.is_static = options.is_static;
        branch.cache = options.cache;
    }
    return node;
}

void SceneGraph::adopt(std::uint32_t parent, std::uint32_t slot) {
    if (tree[parent].first_child == no_index) {  // Nothing has needed its pose.
        queue_pose(tree[parent].branch);
    }
    tree.attach(slot, parent);
    inherit(row_of(slot));
    flag_if_special(slot);
}

void SceneGraph::remove(Node node) {
    hot.row_of(node);
    if (node.index == 0) {
        fail("the root cannot be removed; remove its children");
    }
    tree.detach(node.index);
    // The list of free slots is also the queue of nodes whose children are still to be freed.
    std::size_t next = free_slots_.size();
    for (free_slots_.push_back(node.index); next < free_slots_.size(); ++next) {
        const std::uint32_t slot = free_slots_[next];
        tree.for_each_child(slot, [&](std::uint32_t child) { free_slots_.push_back(child); });
        free(slot);
    }
}

void SceneGraph::free(std::uint32_t slot) {
    materials.release(rows.material_of(row_of(slot)));
    order.release(*this, slot);
    slots[slot].generation = (slots[slot].generation + 1) & ~NodeSlot::special;
    if (Branch* branch = branch_of(slot)) {
        const Branch::Needs listed = branch->needs;
        *branch = {};
        branch->needs = listed;
        free_branches_.push_back(tree[slot].branch);
    }
    if (const auto id = id_of_slot_.empty() ? id_of_slot_.end() : id_of_slot_.find(slot); id != id_of_slot_.end()) {
        ids_.erase(id->second);
        id_of_slot_.erase(id);
    }
}

void SceneGraph::reparent(Node node, Node parent) {
    hot.row_of(parent);
    const std::uint32_t row = hot.row_of(node);
    if (tree.descends_from(parent.index, node.index)) {
        fail("a node cannot be put under itself or under one of its own descendants");
    }
    tree.detach(node.index);
    rows.parent[row] = branch_for(parent.index);
    adopt(parent.index, node.index);
    order.invalidate();
}

void SceneGraph::set_z(Node node, float z) {
    const std::uint32_t row = hot.row_of(node);
    check_z(z);
    if (std::exchange(tree[node.index].z, z) != z) {
        order.sort_children(*this, rows.parent[row]);
    }
}

void SceneGraph::set_layer(Node node, std::optional<int> layer) {
    hot.row_of(node);
    const int wanted = layer.value_or(TreeNode::parents_layer);
    if (std::exchange(tree[node.index].layer, wanted) != wanted) {
        order.invalidate();
    }
}

void SceneGraph::set_sort_by_y(Node node, bool sorted) {
    hot.row_of(node);
    const std::uint32_t branch = branch_for(node.index);
    if (std::exchange(branches[branch].sort_by_y, sorted) != sorted) {
        tree.for_each_child(node.index, [&](std::uint32_t child) { flag_if_special(child); });
        order.sort_children(*this, branch);
    }
}

void SceneGraph::set_material(Node node, const Material& material) {
    const std::uint32_t row = edit(node, Edit::style);
    const std::uint32_t before = rows.material_of(row);
    rows.set_material(row, materials.acquire(material));
    materials.release(before);
}

void SceneGraph::show(Node node, Image image, std::unique_ptr<Content> content) {
    hot.row_of(node);
    show(node, image,
         image && declares_space(node.index) ? std::make_unique<FigureContent>(images, image) : std::move(content), {});
}

void SceneGraph::show(Node node, Figure figure) {
    hot.row_of(node);
    auto* content = dynamic_cast<FigureContent*>(content_of(node.index));
    if (const SimpleFigure simple = SimpleFigure::of(figure); simple && !declares_space(node.index)) {
        show(node, std::holds_alternative<Crop>(figure) ? std::get<Crop>(figure).image : Image{}, nullptr, simple);
    } else if (content != nullptr && content->figure() != nullptr && content->figure()->index() == figure.index()) {
        content->set(std::move(figure));
        edit(node, Edit::style);
    } else {
        show(node, {}, std::make_unique<FigureContent>(images, std::move(figure)));
    }
}

void SceneGraph::show(Node node, Image image, std::unique_ptr<Content> content, const SimpleFigure& simple) {
    const std::uint32_t row = row_of(node.index);
    const bool declares = declares_space(node.index);
    rows.set_simple(row, simple);
    std::uint32_t flags = content ? look::content : image || simple ? simple.form() : look::blank;
    flags |= content && (declares || !content->bounded()) ? look::unbounded : 0;
    rows.look[row] =
        (rows.look[row] & (look::hidden | look::veiled)) | look::of(image.index, look::blend(rows.look[row])) | flags;
    image_generations_[node.index] = image.generation;
    if (content || branch_of(node.index) != nullptr) {
        branches[branch_for(node.index)].content = std::move(content);
    }
    edit(node, Edit::style);
}

/// For a node whose image has changed, or that has begun or ceased to declare a space.
void SceneGraph::show_again(Node node) {
    const std::uint32_t row = row_of(node.index);
    if (const std::optional<Figure> simple = rows.simple_of(row) ? figure(node) : std::nullopt) {
        show(node, *simple);
    } else if (look::image(rows.look[row]) != no_index) {
        show(node, image(node));
    } else {
        show(node, {}, std::move(branch_of(node.index)->content));
    }
}

Image SceneGraph::image(Node node) const {
    const Image image{look::image(rows.look[hot.row_of(node)]), image_generations_[node.index]};
    return images.contains(image) && !rows.simple_of(row_of(node.index)) ? image : Image{};
}

std::optional<Figure> SceneGraph::figure(Node node) {
    const std::uint32_t row = hot.row_of(node);
    if (const SimpleFigure simple = rows.simple_of(row)) {
        const Image image{look::image(rows.look[row]), image_generations_[node.index]};
        return !image || images.contains(image) ? std::optional{simple.whole(image)} : std::nullopt;
    }
    const auto* content = dynamic_cast<FigureContent*>(content_of(node.index));
    return content != nullptr && content->figure() != nullptr ? std::optional{*content->figure()} : std::nullopt;
}

std::uint32_t SceneGraph::edit(Node node, Edit kind) {
    const std::uint32_t row = hot.row_of(node);
    if (!hot.is_plain(node)) {
        if (const std::uint32_t branch = tree[node.index].branch; branch != no_index) {
            if (tree[node.index].first_child != no_index) {
                queue_pose(branch);
            }
            if (kind == Edit::style) {
                queue_refresh(branch);
            }
        }
        if (kind == Edit::position && branches[rows.parent[row]].sort_by_y) {
            order.sort_children(*this, rows.parent[row]);
        }
        if (kind != Edit::style && (rows.look[row] & (look::blank | look::unbounded)) != 0) {
            return row;  // No quad follows from the row.
        }
    }
    kind == Edit::position ? rows.mark_moved(row) : rows.mark_reshaped(row);
    return row;
}

std::uint32_t SceneGraph::branch_for(std::uint32_t slot) {
    if (tree[slot].branch == no_index) {
        if (free_branches_.empty()) {
            free_branches_.push_back(branches.size());
            branches.emplace_back();
        }
        tree[slot].branch = free_branches_.back();
        free_branches_.pop_back();
        branches[tree[slot].branch].slot = slot;
        queue_pose(tree[slot].branch);
        flag_if_special(slot);
    }
    return tree[slot].branch;
}

void SceneGraph::flag_if_special(std::uint32_t slot) {
    const bool special = tree[slot].branch != no_index || branches[rows.parent[row_of(slot)]].sort_by_y;
    slots[slot].generation = (slots[slot].generation & ~NodeSlot::special) | (special ? NodeSlot::special : 0);
}

void SceneGraph::point_hot_columns() {
    hot = {slots.data(),         slots.size(),      rows.position.data(),
           rows.rotation.data(), rows.moved.data(), rows.reshaped.data()};
}

const Quads& SceneGraph::unit_square() {
    if (unit_square_.size() == 0) {
        QuadWriter writer{unit_square_, *Access::impl(images), {}};
        writer.solid({0, 0}, {1, 0}, {0, 1});
        writer.finish();
    }
    return unit_square_;
}

Node SceneGraph::find(std::string_view id) const {
    const auto found = ids_.lower_bound(id);
    return node_in(found != ids_.end() && found->first == id ? found->second : no_index);
}

std::string_view SceneGraph::id_of(std::uint32_t slot) const {
    const auto found = id_of_slot_.find(slot);
    return found == id_of_slot_.end() ? std::string_view{} : found->second->first;
}

void check_clip(const std::optional<Box>& clip) {
    if (clip &&
        !(std::isfinite(clip->end().x) && std::isfinite(clip->end().y) && clip->size.x >= 0 && clip->size.y >= 0)) {
        fail("a clip is {}x{} at {}, {}; it must be finite, and its size not negative", clip->size.x, clip->size.y,
             clip->at.x, clip->at.y);
    }
}

void check_scroll(const Scroll& scroll) {
    const glm::vec2 sum = scroll.factor + scroll.origin.value_or(glm::vec2{});
    if (!std::isfinite(sum.x + sum.y)) {
        fail("a scroll factor and its origin must be finite");
    }
}

}  // namespace batchwork
