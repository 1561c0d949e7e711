#include "scene/content/simple_figure.hpp"

#include <glm/geometric.hpp>

namespace batchwork {

SimpleFigure SimpleFigure::of(const Figure& figure) {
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
    return crop != nullptr ? SimpleFigure{Kind::crop, crop->area.at, crop->area.size} : SimpleFigure{};
}

Figure SimpleFigure::whole(Image image) const {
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

SimpleFigure::Outline SimpleFigure::outline() const {
    if (kind != Kind::line) {
        return {kind == Kind::circle ? -second / 2.0F : glm::vec2{0, 0}, {second.x, 0}, {0, second.y}};
    }
    const glm::vec2 along = second - first;
    const float length = glm::length(along);
    const glm::vec2 aside = length > 0 ? glm::vec2{-along.y, along.x} / length * width : glm::vec2{0, 0};
    return {first - aside / 2.0F, along, aside};
}

}  // namespace batchwork
