#pragma once

#include <glm/vec2.hpp>

namespace batchwork {

/// An axis-aligned rectangle, by its top left corner and its size.
struct Box {
    glm::vec2 at{};
    glm::vec2 size{};

    glm::vec2 end() const { return at + size; }
    glm::vec2 center() const { return at + size / 2.0F; }
    bool contains(glm::vec2 point) const {
        return point.x >= at.x && point.y >= at.y && point.x < end().x && point.y < end().y;
    }
    bool overlaps(const Box& other) const {
        return at.x < other.end().x && at.y < other.end().y && other.at.x < end().x && other.at.y < end().y;
    }
    bool operator==(const Box&) const = default;
};

}  // namespace batchwork
