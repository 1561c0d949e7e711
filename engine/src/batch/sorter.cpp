#include "batch/sorter.hpp"

#include <algorithm>
#include <utility>

namespace batchwork {
namespace {

/// The first of the groups that is not below `earliest`. It is nearly always one of the last few.
auto first_from(std::vector<std::uint32_t>& groups, std::uint32_t earliest) {
    constexpr std::size_t recent = 8;
    if (groups.size() <= recent || groups[groups.size() - recent] >= earliest) {
        return std::ranges::lower_bound(groups, earliest);
    }
    return groups.end() -
           std::count_if(groups.end() - recent, groups.end(), [&](std::uint32_t g) { return g >= earliest; });
}

}  // namespace

/// Returns the group, no earlier than `earliest`, that takes a quad of this key. Each group becomes one batch.
std::uint32_t Sorter::join(std::uint32_t key, const MaterialKeys& keys, std::uint32_t earliest, std::uint32_t slots) {
    const std::uint32_t state = keys.state_of(key);
    const bool needs_no_slot = keys.keys()[key].texture == no_index;
    Groups& holding = needs_no_slot ? with_state_[state] : holding_[key];
    if (const auto group = first_from(holding, earliest); group != holding.end()) {
        return *group;
    }
    Groups& with_room = with_room_[state];
    auto group = first_from(with_room, earliest);
    if (group == with_room.end()) {
        with_state_[state].push_back(groups_.size());
        group = with_room.insert(group, groups_.size());
        groups_.emplace_back();
    }
    const std::uint32_t joined = *group;
    if (!needs_no_slot) {
        holding.push_back(joined);
        if (++groups_[joined].textures == slots) {
            with_room.erase(group);
        }
    }
    return joined;
}

std::span<const std::uint32_t> Sorter::sort(std::span<const PixelBox> boxes, glm::ivec2 view_size,
                                            const MaterialKeys& keys, std::uint32_t slots) {
    const std::span<const std::uint32_t> key_of_quad = keys.of_quad();
    groups_.clear();
    const auto reset = [](std::vector<Groups>& lists, std::size_t count) {
        lists.resize(std::max(lists.size(), count));
        std::ranges::for_each(std::span{lists}.first(count), &Groups::clear);
    };
    reset(holding_, keys.keys().size());
    reset(with_room_, keys.states());
    reset(with_state_, keys.states());
    group_of_quad_.resize(boxes.size());
    // For each quad in turn, the grid gives the latest group of any quad that it overlaps.
    grid_.stack(boxes, view_size, [&](std::uint32_t quad, std::uint32_t earliest) {
        const std::uint32_t group = join(key_of_quad[quad], keys, earliest, slots);
        ++groups_[group].quads;
        return group_of_quad_[quad] = group;
    });

    // A counting sort, which keeps the drawing order within each group.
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
