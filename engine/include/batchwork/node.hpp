#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>

namespace batchwork {

/// A handle to a node. The default one stands for no node.
struct Node {
    std::uint32_t index = UINT32_MAX;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != UINT32_MAX; }
    bool operator==(const Node&) const = default;
};

namespace detail {

/// Changes are tracked, and uploaded, in lines of this many rows.
inline constexpr std::uint32_t line_rows = 16;

struct NodeSlot {
    /// Set in `generation` where moving the node affects others, so that one comparison finds stale and special nodes.
    static constexpr std::uint32_t special = 1U << 31;

    std::uint32_t generation;
    std::uint32_t row;
};

/// Not a character type, so that the compiler knows that storing one leaves the pointers below alone.
enum class Mark : std::uint8_t { clean, dirty };

/// What the per-frame setters touch, so that they compile into the caller's loop.
struct HotColumns {
    const NodeSlot* slots = nullptr;
    std::size_t slot_count = 0;
    glm::vec2* positions = nullptr;
    float* rotations = nullptr;
    Mark* moved = nullptr;     ///< By line.
    Mark* reshaped = nullptr;  ///< By line.

    bool is_plain(Node node) const {
        return node.index < slot_count && slots[node.index].generation == node.generation;
    }
    bool contains(Node node) const {
        return node.index < slot_count && (slots[node.index].generation & ~NodeSlot::special) == node.generation;
    }
    std::uint32_t row_of(Node node) const {
        if (!contains(node)) [[unlikely]] {
            throw_stale();
        }
        return slots[node.index].row;
    }
    [[noreturn]] static void throw_stale();
};

}  // namespace detail
}  // namespace batchwork
