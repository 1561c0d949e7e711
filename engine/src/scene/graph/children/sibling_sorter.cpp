#include "scene/graph/children/sibling_sorter.hpp"

#include <algorithm>

namespace batchwork {

std::span<SortItem> SiblingSorter::items(std::size_t count) {
    items_.resize(std::max(items_.size(), count));
    return std::span{items_}.first(count);
}

void SiblingSorter::sort_by_y(const NodeStore& nodes, std::uint32_t parent, std::span<std::uint32_t> slots) {
    const std::span<std::uint32_t> children = slots.subspan(!slots.empty() && slots.front() == parent ? 1 : 0);
    const std::span<SortItem> keyed = items(children.size());
    const glm::vec2* const positions = nodes.positions.data();
    std::ranges::transform(children, keyed.begin(), [&](std::uint32_t slot) {
        return SortItem{sort_key(positions[slot].y), slot};
    });
    radix_sort(keyed, scratch_);
    std::ranges::transform(keyed, children.begin(), &SortItem::value);
}

/// Often only a few children have a `z`, such as a background and a HUD. The others keep their order unsorted.
void SiblingSorter::sort_by_z(const NodeStore& nodes, std::uint32_t parent, std::span<std::uint32_t> slots) {
    const std::uint32_t zero = sort_key(0.0F);
    const std::span<SortItem> room = items(slots.size());
    at_zero_.resize(std::max(at_zero_.size(), slots.size()));
    std::size_t zeros = 0;
    std::size_t others = 0;
    for (const std::uint32_t slot : slots) {
        const std::uint32_t key = slot == parent ? zero : sort_key(nodes.z[slot]);
        at_zero_[zeros] = slot;
        room[others] = {key, slot};
        zeros += key == zero ? 1 : 0;
        others += key == zero ? 0 : 1;
    }
    const std::span<SortItem> keyed = room.first(others);
    radix_sort(keyed, scratch_);
    const std::size_t below = std::ranges::lower_bound(keyed, zero, {}, &SortItem::key) - keyed.begin();
    std::ranges::transform(keyed.first(below), slots.begin(), &SortItem::value);
    std::copy_n(at_zero_.begin(), zeros, slots.begin() + below);
    std::ranges::transform(keyed.subspan(below), slots.begin() + below + zeros, &SortItem::value);
}

}  // namespace batchwork
