#include "scene/content/figure_content.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/access.hpp"
#include "scene/content/figure_quads.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork {
namespace {

/// Up to this many quads are cheaper to copy in among the sprites than to give a transform and a span of their own.
constexpr std::size_t most_inline_quads = 64;

Box bounds_of(std::span<const Quad> quads) {
    glm::vec2 low{std::numeric_limits<float>::max()};
    glm::vec2 high = -low;
    for (const Quad& quad : quads) {
        low = glm::min(low, quad.corner + glm::min(quad.x_axis, 0.0F) + glm::min(quad.y_axis, 0.0F));
        high = glm::max(high, quad.corner + glm::max(quad.x_axis, 0.0F) + glm::max(quad.y_axis, 0.0F));
    }
    return quads.empty() ? Box{} : Box{low, high - low};
}

}  // namespace

FigureContent::FigureContent(const Images& images, Figure figure) : images_{images} {
    set(std::move(figure));
}

void FigureContent::set(Figure figure) {
    figure_ = std::move(figure);
    const auto* callback = std::get_if<Callback>(&figure_);
    callback_ = callback != nullptr ? std::make_shared<const Callback>(*callback) : nullptr;
}

bool FigureContent::set_text(std::string_view utf8) {
    std::string& text = std::get<Text>(figure_).utf8;
    if (text == utf8) {
        return false;
    }
    check_text_length(utf8);
    text = utf8;
    return true;
}

void FigureContent::refresh(const Style& style) {
    QuadWriter writer{quads_, *Access::impl(images_), style};
    summary_ = {};
    summary_.size = write_figure(figure_, images_, writer, glyphs_);
    blocks_are_current_ = false;
    if (callback_) {
        return;
    }
    summary_.quads = quads_.size();
    summary_.bounds = bounds_of(quads_);
    if (quads_.size() <= most_inline_quads && (quads_.empty() || !quads_.front().has(quad_flags::triangle))) {
        summary_.inline_quads = quads_;
    }
}

bool FigureContent::shows_reshaped_image(ChangeJournal::Cursor since) const {
    const ChangeJournal& journal = Access::impl(images_)->journal();
    return std::ranges::any_of(
        quads_, [&](const Quad& quad) { return journal.changed_since(since, ImageChange::shape, quad.image()); });
}

void FigureContent::collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) {
    SpanCollector::LazyTransform transform = collector.transform_of(placement);
    if (callback_) {
        return collector.add(callback_, transform);
    }
    if (!std::exchange(blocks_are_current_, true)) {
        blocks_.assign(quads_);
    }
    collector.add(blocks_, transform, {.owner = slot});
}

void FigureContent::add_bounds(const Transform& to_world, Aabb& bounds) {
    if (is_text()) {
        return bounds.add(to_world, {0, 0}, summary_.size);
    }
    for (const Quad& quad : quads_) {
        add_quad_bounds(quad, *Access::impl(images_), to_world, bounds);
    }
}

bool FigureContent::shows_at(glm::dvec2 local, Picking picking) {
    if (is_text() && picking == Picking::bounds) {
        return Box{{0, 0}, summary_.size}.contains(local);
    }
    return std::ranges::any_of(
        quads_, [&](const Quad& quad) { return quad_shows_at(quad, *Access::impl(images_), local, picking); });
}

}  // namespace batchwork
