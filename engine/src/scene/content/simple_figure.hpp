#pragma once

#include <optional>

#include "batchwork/figures.hpp"
#include "frame/quads.hpp"

namespace batchwork {

/// A figure of one quad. It lives in its node's row, where it costs little more than a sprite.
struct SimpleFigure {
    enum class Kind : std::uint8_t { none, rectangle, line, circle, crop };

    Kind kind = Kind::none;
    glm::vec2 first{};   ///< A line's start, or a crop's corner in its image.
    glm::vec2 second{};  ///< A line's end, or any other's size.
    float width = 0;

    /// Of the kind `none` for any other figure.
    static SimpleFigure of(const Figure& figure);
    /// `image` is a crop's.
    Figure whole(Image image) const;

    explicit operator bool() const { return kind != Kind::none; }
    /// What an anchor applies to.
    glm::vec2 size() const { return kind == Kind::rectangle || kind == Kind::crop ? second : glm::vec2{0, 0}; }
    std::uint32_t form() const { return kind == Kind::circle ? look::disc : 0; }

    /// In the node's coordinates.
    struct Outline {
        glm::vec2 corner;
        glm::vec2 across;
        glm::vec2 down;
    };
    Outline outline() const;
};

/// For the pixels `source` of an image of this size.
inline Part part_of(const Box& source, glm::vec2 image_size) {
    return {{source.size.x / image_size.x, 0, 0, source.size.y / image_size.y}, source.at / image_size};
}

}  // namespace batchwork
