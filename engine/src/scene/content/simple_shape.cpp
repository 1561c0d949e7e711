#include "scene/content/simple_shape.hpp"

#include <glm/geometric.hpp>

namespace batchwork {

SimpleShape SimpleShape::of(const Figure& figure) {
    if (const auto* rectangle = std::get_if<Rectangle>(&figure)) {
        return {Kind::rectangle, {}, rectangle->size};
    }
    if (const auto* line = std::get_if<Line>(&figure)) {
        return {Kind::line, line->from, line->to, line->width};
    }
    if (const auto* circle = std::get_if<Circle>(&figure)) {
        return {Kind::circle, {}, glm::vec2{2 * circle->radius}};
    }
    const auto* crop = std::get_if<Crop>(&figure);
    return crop != nullptr ? SimpleShape{Kind::crop, crop->area.at, crop->area.size} : SimpleShape{};
}

Figure SimpleShape::to_figure(Image image) const {
    switch (kind) {
        case Kind::line:
            return Line{first, second, width};
        case Kind::circle:
            return Circle{second.x / 2};
        case Kind::crop:
            return Crop{image, {first, second}};
        default:
            return Rectangle{second};
    }
}

Quad SimpleShape::quad(std::uint32_t flags, glm::vec2 image_size) const {
    flags = quad_flags::of(quad_flags::image(flags), quad_flags::blend(flags));
    Quad quad{{{0, 0}, {second.x, 0}, {0, second.y}, {packed_white, flags}}};
    if (kind == Kind::circle) {
        quad.corner = -second / 2.0F;
        quad.style.flags |= quad_flags::disc;
    } else if (kind == Kind::crop) {
        quad.set_uv_rect(uv_rect_of({first, second}, image_size));
    } else if (kind == Kind::line) {
        const glm::vec2 along = second - first;
        const float length = glm::length(along);
        quad.x_axis = along;
        quad.y_axis = length > 0 ? glm::vec2{-along.y, along.x} / length * width : glm::vec2{0, 0};
        quad.corner = first - quad.y_axis / 2.0F;
    }
    return quad;
}

}  // namespace batchwork
