#include "batchwork/canvas.hpp"

#include <utility>

#include "base/access.hpp"
#include "scene/content/bulk_content.hpp"
#include "scene/content/figure_quads.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {

/// A canvas's sprites. Rows stay from frame to frame, so what is drawn as before costs no more than a still node.
class CanvasRows : public BulkContent {
public:
    explicit CanvasRows(const Images& shared_images) : BulkContent{shared_images}, store_{*Access::impl(images)} {}

    void add(Image image, glm::vec2 position, const DrawOptions& options) {
        if (!contains(store_.entries(), image)) [[unlikely]] {
            store_.at(image);
        }
        add(look::of(image.index, options.blend), position, options);
    }

    void add(std::uint32_t shown, glm::vec2 position, const DrawOptions& options) {
        if (count == rows_.size()) [[unlikely]] {
            check_bulk_size(count + 1);
            rows_.resize(count + block_rows);
        }
        const std::uint32_t row = count++;

        if (rows_.look[row] != shown || rows_.rotation[row] != options.rotation || rows_.scale[row] != options.scale ||
            rows_.anchor[row] != options.anchor || rows_.color[row] != options.color) {
            rows_.look[row] = shown;
            rows_.rotation[row] = options.rotation;
            rows_.scale[row] = options.scale;
            rows_.anchor[row] = options.anchor;
            rows_.color[row] = options.color;
            rows_.mark_reshaped(row);
        }
        if (rows_.position[row] != position) {
            rows_.position[row] = position;
            rows_.mark_moved(row);
        }
    }

    void refresh(const Style& /*style*/) override {
        for (std::uint32_t row = 0; row < rows_.size(); ++row) {
            if (const std::uint32_t image = look::image(rows_.look[row]);
                image != no_index && store_.reshaped_at(image) > settled_at_) {
                rows_.look[row] = store_.entries()[image] ? rows_.look[row] : look::blank;
                rows_.mark_reshaped(row);
            }
        }
    }

    std::uint32_t count = 0;
    std::vector<Glyph> glyphs;

private:
    const Quads& settled() override {
        rows_.resize((count + block_rows - 1) / block_rows * block_rows);
        for (std::uint32_t row = count; row < rows_.size(); ++row) {
            if (std::exchange(rows_.look[row], look::blank) != look::blank) {
                rows_.mark_reshaped(row);
            }
        }
        rows_.settle(store_);
        settled_at_ = store_.tick();
        return rows_;
    }

    ImageStore& store_;
    SpriteRows rows_;
    Stamp settled_at_ = 0;
};

Canvas::Canvas(const Images& images) : scene_{images} {
    auto rows = std::make_unique<CanvasRows>(images);
    rows_ = rows.get();
    Access::impl(scene_)->add(scene_.root(), std::move(rows), {.id = "canvas"});
}

void Canvas::draw(Image image, glm::vec2 position, const DrawOptions& options) {
    rows_->add(image, position, options);
}

void Canvas::draw(std::string_view utf8, const Font& font, glm::vec2 position, const DrawOptions& options,
                  const TextStyle& style) {
    check_figure(Text{{}, font, style}, scene_.images());
    check_text_length(utf8);
    const glm::vec2 size = font.lay_out(utf8, style, rows_->glyphs);
    const Transform pen = Transform::of(position, options.rotation, options.scale);
    DrawOptions each = options;
    each.anchor = {0, 0};
    for (const Glyph& glyph : rows_->glyphs) {
        rows_->add(glyph.image, pen(glyph.position - options.anchor * size), each);
    }
}

void Canvas::draw(const Rectangle& rectangle, glm::vec2 position, const DrawOptions& options) {
    check_figure(rectangle, scene_.images());
    rows_->add(look::of(no_index, options.blend), position,
               {options.rotation, options.scale * rectangle.size, options.anchor, options.color});
}

void Canvas::draw(const Circle& circle, glm::vec2 position, const DrawOptions& options) {
    check_figure(circle, scene_.images());
    rows_->add(look::of(no_index, options.blend) | look::disc, position,
               {options.rotation, options.scale * (2 * circle.radius), {0.5F, 0.5F}, options.color});
}

void Canvas::draw(const Line& line, Color color, Blend blend) {
    check_figure(line, scene_.images());
    const glm::vec2 along = line.to - line.from;
    rows_->add(look::of(no_index, blend), line.from,
               {std::atan2(along.y, along.x), {std::hypot(along.x, along.y), line.width}, {0, 0.5F}, color});
}

void Canvas::clear() {
    rows_->count = 0;
}

}  // namespace batchwork
