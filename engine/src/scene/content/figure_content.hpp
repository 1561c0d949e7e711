#pragma once

#include <memory>
#include <vector>

#include "scene/content/content.hpp"

namespace batchwork {

/// Shows a figure that is not a `SimpleShape`.
class FigureContent final : public Content {
public:
    /// The figure must have been checked.
    FigureContent(const Images& images, Figure figure);

    const Figure& figure() const { return figure_; }
    void set(Figure figure);
    /// Returns whether the text differs.
    bool set_text(std::string_view utf8);

    void refresh(const Style& style) override;
    bool shows_reshaped_image(ChangeJournal::Cursor since) const override;
    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) override;
    void add_bounds(const Transform& to_world, Aabb& bounds) override;
    bool shows_at(glm::dvec2 local, Picking picking) override;

private:
    bool is_text() const { return std::holds_alternative<Text>(figure_); }

    Images images_;
    Figure figure_;
    std::shared_ptr<const Callback> callback_;  ///< Recordings share it.
    std::vector<Quad> quads_;
    QuadList blocks_;  ///< The same quads, made only when the content is collected.
    bool blocks_are_current_ = false;
    std::vector<Glyph> glyphs_;
};

}  // namespace batchwork
