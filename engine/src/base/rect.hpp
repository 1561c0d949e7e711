#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace batchwork {

/// An index that refers to nothing.
inline constexpr std::uint32_t no_index = UINT32_MAX;

inline std::size_t area_of(glm::ivec2 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

inline glm::ivec2 rotated_if(bool rotated, glm::ivec2 size) {
    return rotated ? glm::ivec2{size.y, size.x} : size;
}

struct Rect {
    glm::ivec2 at{};
    glm::ivec2 size{};

    glm::ivec2 end() const { return at + size; }
    bool operator==(const Rect&) const = default;
};

/// Its area is 0 if they do not overlap.
inline Rect intersection(const Rect& a, const Rect& b) {
    const glm::ivec2 at = glm::max(a.at, b.at);
    return {at, glm::max(glm::min(a.end(), b.end()) - at, 0)};
}

/// Whether something of `size` fits in `room` without being rotated.
inline bool fits_in(glm::ivec2 size, glm::ivec2 room) {
    return size.x <= room.x && size.y <= room.y;
}

}  // namespace batchwork
