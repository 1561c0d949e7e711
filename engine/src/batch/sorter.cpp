#include "batch/sorter.hpp"

#include <algorithm>
#include <utility>

namespace batchwork {
namespace {

/// The first of the groups that is not below `floor`. It is nearly always one of the last few.
auto first_from(std::vector<std::uint32_t>& groups, std::uint32_t floor) {
    constexpr std::size_t recent = 8;
    if (groups.size() <= recent || groups[groups.size() - recent] >= floor) {
        return std::ranges::lower_bound(groups, floor);
    }
    return groups.end() -
           std::count_if(groups.end() - recent, groups.end(), [&](std::uint32_t g) { return g >= floor; });
}

}  // namespace

std::uint32_t Sorter::join(std::uint32_t material, const MaterialKey& key, std::uint32_t floor, std::uint32_t slots) {
    const auto blend = static_cast<std::size_t>(key.blend);
    const bool pinned = key.texture == no_index;
    Groups& holding = pinned ? with_blend_[blend] : holding_[material];
    if (const auto group = first_from(holding, floor); group != holding.end()) {
        return *group;
    }
    Groups& with_room = with_room_[blend];
    auto group = first_from(with_room, floor);
    if (group == with_room.end()) {
        with_blend_[blend].push_back(groups_.size());
        group = with_room.insert(group, groups_.size());
        groups_.emplace_back();
    }
    const std::uint32_t joined = *group;
    if (!pinned) {
        holding.push_back(joined);
        if (++groups_[joined].textures == slots) {
            with_room.erase(group);
        }
    }
    return joined;
}

std::span<const std::uint32_t> Sorter::sort(std::span<const PixelBox> boxes, glm::ivec2 view_size,
                                            const Materials& materials, std::uint32_t slots) {
    const std::span<const MaterialKey> keys = materials.keys();
    const std::span<const std::uint32_t> material_of = materials.of_quad();
    groups_.clear();
    holding_.resize(std::max(holding_.size(), keys.size()));
    for (const std::span<Groups> lists : {std::span{holding_}.first(keys.size()), {with_room_}, {with_blend_}}) {
        std::ranges::for_each(lists, &Groups::clear);
    }
    group_of_quad_.resize(boxes.size());
    grid_.stack(boxes, view_size, [&](std::uint32_t quad, std::uint32_t floor) {
        const std::uint32_t group = join(material_of[quad], keys[material_of[quad]], floor, slots);
        ++groups_[group].quads;
        return group_of_quad_[quad] = group;
    });

    // A counting sort, which keeps the painting order within each group.
    std::uint32_t start = 0;
    for (Group& group : groups_) {
        start += std::exchange(group.quads, start);
    }
    order_.resize(boxes.size());
    for (std::uint32_t quad = 0; quad < boxes.size(); ++quad) {
        order_[groups_[group_of_quad_[quad]].quads++] = quad;
    }
    return order_;
}

}  // namespace batchwork
