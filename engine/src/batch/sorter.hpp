#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "batch/material_keys.hpp"
#include "batch/overlap_grid.hpp"

namespace batchwork {

/// Brings quads of one material together, and never moves a quad across one that it overlaps.
///
/// Each quad joins the earliest group that can take its material and is not before anything under it; failing that,
/// it starts a new group at the end.
class Sorter {
public:
    /// Returns the indices of the quads in their new order. `slots` is how many textures a group may hold.
    std::span<const std::uint32_t> sort(std::span<const PixelBox> boxes, glm::ivec2 view_size, const MaterialKeys& keys,
                                        std::uint32_t slots);

private:
    /// Rising group numbers.
    using Groups = std::vector<std::uint32_t>;

    struct Group {
        std::uint32_t quads = 0;
        std::uint32_t textures = 0;
    };

    std::uint32_t join(std::uint32_t key, const MaterialKeys& keys, std::uint32_t earliest, std::uint32_t slots);

    OverlapGrid grid_;
    std::vector<Group> groups_;
    std::vector<Groups> holding_;    ///< By key: the groups that hold it.
    std::vector<Groups> with_room_;  ///< By state: groups with a slot to spare.
    std::vector<Groups> with_state_;
    std::vector<std::uint32_t> group_of_quad_;
    std::vector<std::uint32_t> order_;
};

}  // namespace batchwork
