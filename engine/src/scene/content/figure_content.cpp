#include "scene/content/figure_content.hpp"

#include <algorithm>

#include "base/access.hpp"
#include "scene/content/figure_quads.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/traverse/collector.hpp"

namespace batchwork {

FigureContent::FigureContent(const Images& images, Figure figure) : images_{images} {
    set(std::move(figure));
}

void FigureContent::set(Figure figure) {
    figure_ = std::move(figure);
    if (const auto* callback = std::get_if<Callback>(&*figure_)) {
        callback_ = std::make_shared<const Callback>(*callback);
    }
    written_with_.reset();
}

bool FigureContent::set_text(std::string_view utf8) {
    std::string& text = std::get<Text>(*figure_).utf8;
    if (text == utf8) {
        return false;
    }
    check_text_length(utf8);
    text = utf8;
    written_with_.reset();
    return true;
}

void FigureContent::refresh(const Style& style) {
    ImageStore& store = *Access::impl(images_);
    const Style wanted{style.blend, style.material};
    if (written_with_ == wanted && !any_reshaped(quads_, store, written_at_)) {
        return;
    }
    QuadWriter writer{quads_, store, wanted};
    if (figure_) {
        shape_.size = write_figure(*figure_, images_, writer, glyphs_);
    } else {
        writer.image(image_, {0, 0});
        shape_.size = store.shapes()[image_.index].size;
    }
    writer.finish();
    Aabb hull;
    for (const Block& block : quads_.blocks) {
        hull.add(extent_of(block).low);
        hull.add(extent_of(block).high);
    }
    // A little more, so that a quad that is barely in view is never lost to rounding.
    shape_.quad = hull.empty() ? glm::vec4{} : glm::vec4{hull.low - 1.0, hull.high - hull.low + 2.0};
    written_with_ = wanted;
    written_at_ = store.tick();
}

void FigureContent::collect(Collector& collector, const Placed& placed, std::uint32_t slot) {
    Collector::Local local = collector.local(placed);
    if (callback_) {
        collector.add(callback_, local);
    } else {
        collector.add(quads_, local, slot);
    }
}

void FigureContent::add_bounds(const Transform& to_world, Aabb& hull) {
    if (is_text()) {
        hull.add(to_world, {0, 0}, shape_.size);
    } else {
        add_quad_bounds(quads_, *Access::impl(images_), to_world, hull);
    }
}

bool FigureContent::shows_at(glm::dvec2 local, Picking picking) {
    return is_text() && picking == Picking::bounds ? Box{{0, 0}, shape_.size}.contains(local)
                                                   : any_quad_shows_at(quads_, *Access::impl(images_), local, picking);
}

}  // namespace batchwork
