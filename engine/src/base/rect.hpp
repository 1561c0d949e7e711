#pragma once

#include <cstddef>
#include <cstdint>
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

}  // namespace batchwork
