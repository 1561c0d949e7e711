// The work that a scene's edits put off until the next frame.

#include "scene/graph/scene_graph.hpp"

#include <utility>

#include "base/access.hpp"
#include "base/stable_sort.hpp"

namespace batchwork {
namespace {

/// Within this distance of a space's origin, single precision is finer than 1/100 pixel.
constexpr double near_origin = 65536;

Color tinted(Color tint, glm::vec4 by) {
    const glm::vec4 mixed = glm::vec4{tint.r, tint.g, tint.b, tint.a} * by + 0.5F;
    return {static_cast<std::uint8_t>(mixed.r), static_cast<std::uint8_t>(mixed.g), static_cast<std::uint8_t>(mixed.b),
            static_cast<std::uint8_t>(mixed.a)};
}

}  // namespace

void SceneGraph::settle() {
    ImageStore& store = *Access::impl(images);
    settle_contents();
    do {  // A pose that turns out far changes the spaces, and so other poses.
        for (const std::uint32_t branch : order.settle(*this)) {
            queue_pose(branch);
        }
        update_poses();
    } while (order.stale());

    const auto shape_of = [&, shapes = store.shapes().data()](std::uint32_t row) {
        if (!rows.simple.empty() && rows.simple[row]) {
            return ImageShape{{0, 0, 1, 1}, rows.simple[row].size()};
        }
        return (rows.look[row] & look::content) != 0 ? content_of(rows.slot[row])->shape()
                                                     : rows.image_shape(row, shapes);
    };
    rows.settle(store.tick(), shape_of, [&](std::uint32_t line) {
        if (!rows.simple.empty()) {
            rows.outline_simple_figures(line, store.shapes());
        }
        apply_poses(line);
    });

    // Building a scene takes far more memory than drawing it.
    if (slots.size() > 2 * std::exchange(settled_slots_, slots.size()) + block_rows) {
        order.release_scratch();
        rows.shrink_to_fit();
        tree.shrink_to_fit();
        slots.shrink_to_fit();
        image_generations_.shrink_to_fit();
    }
    point_hot_columns();
}

void SceneGraph::queue_pose(std::uint32_t branch) {
    if (!std::exchange(branches[branch].needs.pose, true)) {
        stale_poses_.push_back(branch);
    }
}

void SceneGraph::queue_refresh(std::uint32_t branch) {
    if (!std::exchange(branches[branch].needs.refresh, true)) {
        stale_contents_.push_back(branch);
    }
}

/// Says that the pose of the row's parent has changed.
void SceneGraph::inherit(std::uint32_t row) {
    std::uint32_t& shown = rows.look[row];
    const std::uint32_t before =
        std::exchange(shown, (shown & ~look::veiled) | (branches[rows.parent[row]].pose.hidden ? look::veiled : 0));
    if (before != shown || (shown & (look::blank | look::unbounded)) == 0) {
        rows.mark_reshaped(row);
    }
    if (const TreeNode& node = tree[rows.slot[row]]; node.first_child != no_index) {
        queue_pose(node.branch);
    }
}

void SceneGraph::update_poses() {
    // Each subtree is finished before the next listed branch, so a list from the top down takes one pass.
    stable_sort_by(std::span{stale_poses_}, spare_poses_, [&](std::uint32_t branch) {
        return branches[branch].slot == no_index ? 0 : row_of(branches[branch].slot);
    });
    const std::size_t listed = stale_poses_.size();
    for (std::size_t next = 0; next < listed; ++next) {
        for (stale_poses_.push_back(stale_poses_[next]); stale_poses_.size() > listed;) {
            Branch& branch = branches[stale_poses_.back()];
            stale_poses_.pop_back();
            if (!std::exchange(branch.needs.pose, false) || branch.slot == no_index) {
                continue;
            }
            branch.settled = true;
            Pose pose = branch.makes_space ? Pose{} : pose_of(row_of(branch.slot));
            if (std::max(std::abs(pose.transform.origin.x), std::abs(pose.transform.origin.y)) > near_origin &&
                tree[branch.slot].first_child != no_index) {
                branch.far = branch.makes_space = true;
                pose = {};
                order.invalidate();
            }
            if (pose != branch.pose) {
                branch.pose = pose;
                branch.neutral = pose == Pose{};
                tree.for_each_child(branch.slot, [&](std::uint32_t child) { inherit(row_of(child)); });
            }
        }
    }
    stale_poses_.clear();
}

void SceneGraph::follow_images() {
    const ImageStore& store = *Access::impl(images);
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        if (const std::uint32_t shown = look::image(rows.look[row]);
            shown != no_index && store.reshaped_at(shown) > images_seen_) {
            show_again(node_in(rows.slot[row]));
        } else if ((rows.look[row] & look::content) != 0) {
            queue_refresh(tree[rows.slot[row]].branch);
        }
    }
    images_seen_ = store.last_reshaped();
}

void SceneGraph::settle_contents() {
    if (images_seen_ != Access::impl(images)->last_reshaped()) {
        follow_images();
    }
    for (const std::uint32_t index : stale_contents_) {
        Branch& branch = branches[index];
        if (branch.content) {
            const std::uint32_t row = row_of(branch.slot);
            const ImageShape before = branch.content->shape();
            branch.content->refresh(
                {look::blend(rows.look[row]), branch.cache ? 0 : rows.material_of(row), rows.anchor[row]});
            if (const ImageShape now = branch.content->shape(); now.quad != before.quad || now.size != before.size) {
                rows.mark_reshaped(row);
            }
        }
        branch.needs.refresh = false;
    }
    stale_contents_.clear();
}

void SceneGraph::apply_poses(std::uint32_t line) {
    const std::uint32_t first = line * line_rows;
    const std::uint32_t* parents = &rows.parent[first];
    std::copy_n(&rows.tint[first], line_rows, &rows.color[first]);
    Bits& turned = rows.turned_lines[line / block_lines];
    turned &= ~(1U << line % block_lines);
    std::uint32_t others = 0;
    for (std::uint32_t i = 0; i < line_rows; ++i) {
        others |= parents[i] ^ parents[0];
    }
    if (others == 0 && branches[parents[0]].neutral) {
        return;
    }
    for (std::uint32_t row = first; row < first + line_rows; ++row) {
        const Branch& parent = branches[rows.parent[row]];
        if (parent.neutral || (rows.look[row] & look::undrawn) != 0) {
            continue;
        }
        const Transform& transform = parent.pose.transform;
        if (transform.axes == glm::dmat2{1}) {
            rows.offset[row] = transform.origin + glm::dvec2{rows.offset[row]};
        } else {
            const glm::dvec2 position = rows.position[row];
            const glm::vec4 axes = rows.axes[row];
            rows.offset[row] = transform(position + glm::dvec2{rows.offset[row]}) - position;
            rows.axes[row] = {transform.axes * glm::dvec2{axes.x, axes.y}, transform.axes * glm::dvec2{axes.z, axes.w}};
            turned |= 1U << line % block_lines;
        }
        if (parent.pose.color != glm::vec4{1}) {
            rows.color[row] = tinted(rows.tint[row], parent.pose.color);
        }
    }
}

}  // namespace batchwork
