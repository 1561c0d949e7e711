#include "scene/graph/node_store.hpp"

#include <limits>
#include <utility>

#include <glm/geometric.hpp>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/hash.hpp"
#include "batchwork/limits.hpp"
#include "scene/content/sprite_geometry.hpp"
#include "scene/graph/dirty_flags.hpp"
#include "scene/graph/transform_group.hpp"

namespace batchwork {
namespace {

using detail::slots_per_rotation_flag;

/// The distance from the origin to the farthest corner of the bounds of a quad.
float reach_of(glm::vec2 corner, glm::vec2 x_axis, glm::vec2 y_axis) {
    const glm::vec2 center = corner + (x_axis + y_axis) * 0.5F;
    return glm::length(glm::abs(center) + (glm::abs(x_axis) + glm::abs(y_axis)) * 0.5F);
}

}  // namespace

void detail::NodeColumns::throw_stale() {
    fail("the node handle is empty, was removed, or belongs to another scene");
}

NodeStore::NodeStore(const Images& shared_images)
    : images{shared_images}, image_store{*Access::impl(images)}, first_generation_{first_generation()} {
    allocate_dirty_flags();  // Nodes point at this set until traversal gives them a flag. Nothing reads it.
}

NodeStore::~NodeStore() = default;

std::uint32_t NodeStore::allocate_slot() {
    if (!free_slots_.empty()) {
        const std::uint32_t slot = free_slots_.back();
        free_slots_.pop_back();
        return slot;
    }
    if (columns.slot_count == limits::nodes) {
        fail("the scene has {} nodes, which is the limit", limits::nodes);
    }
    if (columns.slot_count == slots.size()) {
        const std::size_t count = slots.size() + slots_per_rotation_flag;
        slots.resize(count, {first_generation_, 0});
        const auto resize = [count](auto&... all) { (all.resize(count), ...); };
        resize(positions, records, rotations, flags, links);
        rotated_.resize((count / slots_per_rotation_flag + flags_per_set - 1) / flags_per_set * flags_per_set);
        point_columns();
    }
    return columns.slot_count++;
}

void NodeStore::free_slot(std::uint32_t slot) {
    if (has(slot, node_flags::has_group)) {
        groups[slot]->children.release(*this);
        groups.reset(slot);
    }
    if (has(slot, node_flags::has_content)) {
        contents.reset(slot);
    }
    if (has(slot, node_flags::has_material)) {
        materials.reset(slot);
    }
    z.reset(slot);
    weights.reset(slot);
    flags[slot] = node_flags::blank;
    slots[slot].generation += 1;
    free_slots_.push_back(slot);
}

void NodeStore::update_directions() {
    for (std::size_t first = 0; first < rotated_.size(); first += flags_per_set) {
        for_each_run(take_flags(&rotated_[first]), [&](std::uint32_t from, std::uint32_t to) {
            const std::size_t slot = (first + from) * slots_per_rotation_flag;
            directions.resize(std::max(directions.size(), (first + to) * slots_per_rotation_flag), no_rotation);
            compute_directions(&rotations[slot], &directions[slot], (to - from) * slots_per_rotation_flag);
        });
    }
}

void NodeStore::trim() {
    constexpr std::size_t few = 1024;
    if (slots.size() > 2 * std::exchange(slots_when_trimmed_, slots.size()) + few) {
        const auto shrink = [](auto&... all) { (all.shrink_to_fit(), ...); };
        shrink(slots, positions, records, rotations, directions, flags, links);
        point_columns();
    }
}

std::uint32_t NodeStore::allocate_dirty_flags() {
    if (free_flag_sets_.empty()) {
        free_flag_sets_.push_back(dirty_flags_.size());
        dirty_flags_.resize(dirty_flags_.size() + 3 * flags_per_set);
        point_columns();
    }
    const std::uint32_t first = free_flag_sets_.back();
    free_flag_sets_.pop_back();
    take_dirty_flags(first);
    return first;
}

NodeStore::DirtyBits NodeStore::take_dirty_flags(std::uint32_t first) {
    return {take_flags(columns.moved + first), take_flags(columns.restyled + first),
            take_flags(columns.changed + first)};
}

void NodeStore::assign_dirty_flag(std::uint32_t slot, std::uint32_t flag) {
    slots[slot].dirty_flag = flag;
    for (std::uint32_t child = records[slot].first_child; child != no_index; child = records[child].next_sibling) {
        assign_dirty_flag(child, flag);
    }
}

std::uint32_t NodeStore::picture_material(std::uint32_t slot) const {
    return has(slot, node_flags::has_group) && groups[slot]->cache ? 0 : materials[slot];
}

Quad NodeStore::own_quad(std::uint32_t slot) const {
    const NodeRecord& record = records[slot];
    const std::uint32_t image = quad_flags::image(flags[slot]);
    const ImageShape shape = image != no_index ? image_store.shapes()[image] : ImageShape{};
    const std::uint32_t material = has(slot, node_flags::has_material) ? picture_material(slot) : 0;
    if (has(slot, node_flags::has_shape)) {
        Quad quad = shapes[slot].quad(flags[slot], shape.size);
        quad.corner -= record.anchor * shapes[slot].size();
        quad.set_material(material);
        return quad;
    }
    const glm::vec4 covered = covered_part(shape, material);
    Quad quad{{glm::vec2{covered} - record.anchor * shape.size,
               {covered.z, 0},
               {0, covered.w},
               {packed_white, flags[slot] & quad_flags::image_and_blend}}};
    quad.set_material(material);
    return quad;
}

float NodeStore::picture_reach(std::uint32_t slot) const {
    const NodeRecord& record = records[slot];
    if (has(slot, node_flags::blank)) {
        return 0;
    }
    if (has(slot, node_flags::has_content)) {
        const Content::Summary& content = contents[slot]->summary();
        return content.bounds ? reach_of(content.bounds->at - record.anchor * content.size, {content.bounds->size.x, 0},
                                         {0, content.bounds->size.y})
                              : std::numeric_limits<float>::infinity();
    }
    if (has(slot, node_flags::has_shape)) {
        const Quad quad = own_quad(slot);
        return reach_of(quad.corner, quad.x_axis, quad.y_axis);
    }
    return reach_of_image(image_store.shapes()[quad_flags::image(flags[slot])].diagonal, record.anchor);
}

void NodeStore::point_columns() {
    columns = {slots.data(),
               columns.slot_count,
               positions.data(),
               rotations.data(),
               records.data(),
               dirty_flags_.data(),
               dirty_flags_.data() + flags_per_set,
               dirty_flags_.data() + 2 * flags_per_set,
               rotated_.data()};
}

}  // namespace batchwork
