#pragma once

#include "frame/quads.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

/// Shows a figure, or the image of a node that is drawn in its own space.
class FigureContent : public Content {
public:
    /// The figure must have been checked.
    FigureContent(const Images& images, Figure figure);
    FigureContent(const Images& images, Image image) : images_{images}, image_{image} {}

    const Figure* figure() const { return figure_ ? &*figure_ : nullptr; }
    void set(Figure figure);
    /// Returns whether it differs.
    bool set_text(std::string_view utf8);

    void refresh(const Style& style) override;
    bool bounded() const override { return !callback_; }
    ImageShape shape() const override { return shape_; }
    void collect(Collector& collector, const Placed& placed, std::uint32_t slot) override;
    void add_bounds(const Transform& to_world, Aabb& hull) override;
    bool shows_at(glm::dvec2 local, Picking picking) override;

private:
    bool is_text() const { return figure_ && std::holds_alternative<Text>(*figure_); }

    Images images_;
    Image image_;
    std::optional<Figure> figure_;
    std::shared_ptr<const Callback> callback_;  ///< Recordings share it.
    std::optional<Style> written_with_;
    Stamp written_at_ = 0;
    Quads quads_;
    ImageShape shape_;
    std::vector<Glyph> glyphs_;
};

}  // namespace batchwork
