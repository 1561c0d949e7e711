#include "scene/scene_graph.hpp"

#include <algorithm>

#include "batchwork/limits.hpp"
#include "core/fail.hpp"
#include "core/hash.hpp"

namespace batchwork {

using detail::Mark;

SceneGraph::SceneGraph(const Images& shared_images) : images{shared_images} {
    add(no_index, {}, {});
}

Node SceneGraph::add(std::uint32_t parent_slot, Image image, const NodeOptions& options) {
    if (free_slots_.empty()) {
        if (slots_.size() == limits::nodes) {
            fail("the scene has {} nodes, which is the limit", limits::nodes);
        }
        free_slots_.push_back(slots_.size());
        slots_.push_back({first_generation(this), 0});
        image_generations_.push_back(0);
        hot.slots = slots_.data();
        hot.slot_count = slots_.size();
    }
    if (used_rows_ > 2 * slots_.size() + block_rows) {  // A scene that is edited but never drawn must not grow.
        put_rows_in_order();
    }
    const std::uint32_t slot = free_slots_.back();
    const std::uint32_t row = used_rows_++;
    free_slots_.pop_back();
    slots_[slot].row = row;
    if (row == rows.size()) {
        rows.resize(used_rows_);
        resize_rows();
    }
    rows.slot[row] = slot;
    rows.position[row] = options.position;
    rows.rotation[row] = options.rotation;
    rows.scale[row] = options.scale;
    rows.anchor[row] = options.anchor;
    rows.color[row] = options.color;
    rows.look[row] = look::of(0, options.blend) | (options.visible ? 0 : look::hidden);
    const Node node = node_in(slot);
    set_image(node, image);

    tree.reset(slot);
    restructure(node).z = options.z;
    tree[slot].layer = options.layer.value_or(TreeNode::parents_layer);
    if (parent_slot != no_index) {
        tree.attach(slot, parent_slot);
    }
    if (!options.id.empty()) {
        id_of_slot_.emplace(slot, ids_.emplace(options.id, slot));
    }
    return node;
}

void SceneGraph::remove(std::uint32_t slot) {
    tree.detach(slot);
    restructured_ = true;
    // The list of free slots is also the queue of nodes whose children are still to be freed.
    std::size_t next = free_slots_.size();
    for (free_slots_.push_back(slot); next < free_slots_.size(); ++next) {
        const std::uint32_t freed = free_slots_[next];
        tree.for_each_child(freed, [&](std::uint32_t child) { free_slots_.push_back(child); });
        ++slots_[freed].generation;
        if (const auto id = id_of_slot_.extract(freed)) {
            ids_.erase(id.mapped());
        }
    }
}

void SceneGraph::set_image(Node node, Image image) {
    std::uint32_t& shown = rows.look[reshape(node)];
    shown = (shown & look::hidden) | look::of(image ? image.index : 0, look::blend(shown)) | (image ? 0 : look::blank);
    image_generations_[node.index] = image.generation;
}

Image SceneGraph::image(Node node) const {
    const std::uint32_t shown = rows.look[hot.row_of(node)];
    const Image image{look::image(shown), image_generations_[node.index]};
    return (shown & look::blank) == 0 && images.contains(image) ? image : Image{};
}

std::uint32_t SceneGraph::reshape(Node node) {
    const std::uint32_t row = hot.row_of(node);
    reshaped_[row / block_rows] = Mark::dirty;
    return row;
}

TreeNode& SceneGraph::restructure(Node node) {
    hot.row_of(node);
    restructured_ = true;
    return tree[node.index];
}

Node SceneGraph::find(std::string_view id) const {
    const auto found = ids_.lower_bound(id);
    return node_in(found != ids_.end() && found->first == id ? found->second : no_index);
}

std::string_view SceneGraph::id_of(std::uint32_t slot) const {
    const auto found = id_of_slot_.find(slot);
    return found == id_of_slot_.end() ? std::string_view{} : found->second->first;
}

void SceneGraph::resize_rows() {
    blocks_.resize(rows.size() / block_rows);
    moved_.resize(blocks_.size(), Mark::dirty);
    reshaped_.resize(blocks_.size(), Mark::dirty);
    hot.positions = rows.position.data();
    hot.rotations = rows.rotation.data();
    hot.moved = moved_.data();
    hot.reshaped = reshaped_.data();
}

void SceneGraph::put_rows_in_order() {
    tree.painting_order(order_);
    const auto count = static_cast<std::uint32_t>(order_.nodes.size());
    std::uint32_t first = 0;
    while (first < count && slots_[order_.nodes[first].slot].row == first) {
        ++first;
    }
    scratch_.clear();
    for (std::uint32_t row = first; row < count; ++row) {
        scratch_.push_back(std::exchange(slots_[order_.nodes[row].slot].row, row));
    }
    rows.rearrange(first, scratch_);
    used_rows_ = count;
    resize_rows();
    std::fill(reshaped_.begin() + first / block_rows, reshaped_.end(), Mark::dirty);
    for (std::uint32_t row = 0; row < count; ++row) {
        if (rows.space[row] != order_.nodes[row].space) {
            rows.space[row] = order_.nodes[row].space;
            reshaped_[row / block_rows] = Mark::dirty;
        }
    }
    std::fill(rows.space.begin() + count, rows.space.end(), 0);
    restructured_ = false;
}

void SceneGraph::follow_images() {
    image_edits_ = images.store()->edits();
    for (std::uint32_t row = 0; row < used_rows_; ++row) {
        const Node node = node_in(rows.slot[row]);
        set_image(node, image(node));
    }
}

void SceneGraph::settle() {
    if (restructured_) {
        put_rows_in_order();
    }
    if (image_edits_ != images.store()->edits()) {
        follow_images();
    }
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
        if (reshaped_[index] == Mark::dirty) {
            reshape_block(rows, images.store()->shapes(), index, blocks_[index]);
        }
        if (reshaped_[index] == Mark::dirty || moved_[index] == Mark::dirty) {
            blocks_[index].positions = positions_of_block(rows, index);
        }
        reshaped_[index] = moved_[index] = Mark::clean;
    }
}

}  // namespace batchwork
