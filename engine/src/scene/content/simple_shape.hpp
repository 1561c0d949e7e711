#pragma once

#include <optional>

#include "batchwork/figures.hpp"
#include "frame/quad_command.hpp"

namespace batchwork {

/// A figure of one quad. It is stored by its node's slot, and costs little more than a sprite.
struct SimpleShape {
    enum class Kind : std::uint8_t { none, rectangle, line, circle, crop };

    Kind kind = Kind::none;
    glm::vec2 first{};   ///< A line's start, or a crop's corner in its image.
    glm::vec2 second{};  ///< A line's end, or any other's size.
    float width = 0;

    /// Of the kind `none` for any other figure.
    static SimpleShape of(const Figure& figure);
    /// The figure that it was made from. `image` is a crop's.
    Figure to_figure(Image image) const;

    explicit operator bool() const { return kind != Kind::none; }
    /// What an anchor applies to.
    glm::vec2 size() const { return kind == Kind::rectangle || kind == Kind::crop ? second : glm::vec2{0, 0}; }

    /// The quad in the node's coordinates, before the anchor is applied. `flags` are the node's image and blend, and
    /// `image_size` is that of a crop's image.
    Quad quad(std::uint32_t flags, glm::vec2 image_size) const;
};

/// The UV rectangle of the pixels `source` of an image of this size.
inline UvRect uv_rect_of(const Box& source, glm::vec2 image_size) {
    return {{source.size.x / image_size.x, 0, 0, source.size.y / image_size.y}, source.at / image_size};
}

}  // namespace batchwork
