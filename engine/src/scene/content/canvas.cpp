#include "batchwork/canvas.hpp"

#include <utility>

#include "base/access.hpp"
#include "scene/content/figure_quads.hpp"
#include "scene/content/sprite_array.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {

/// A canvas's sprites. They stay from frame to frame, so what is drawn as before costs no more than a still node.
class CanvasSprites : public Content {
public:
    explicit CanvasSprites(const Images& images) : store_{*Access::impl(images)}, sprites_{images} {}

    void add(Image image, glm::vec2 position, const DrawOptions& options) {
        if (!contains(store_.entries(), image)) [[unlikely]] {
            store_.at(image);
        }
        add(image, 0, position, options);
    }

    /// A unit square, or with `quad_flags::disc` the disc within it.
    void add_shape(std::uint32_t flags, glm::vec2 position, const DrawOptions& options) {
        add({}, flags | quad_flags::solid, position, options);
    }

    void refresh(const Style& /*style*/) override { sprites_.mark_all_changed(); }
    bool shows_reshaped_image(ChangeJournal::Cursor since) const override {
        return sprites_.shows_reshaped_image(since);
    }
    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) override {
        drawn().collect(collector, placement, slot);
    }
    void add_bounds(const Transform& to_world, Aabb& bounds) override { drawn().add_bounds(to_world, bounds); }
    bool shows_at(glm::dvec2 local, Picking picking) override { return drawn().shows_at(local, picking); }

    std::size_t count = 0;
    std::vector<Glyph> glyphs;

private:
    void add(Image image, std::uint32_t flags, glm::vec2 position, const DrawOptions& options) {
        SpriteArray& all = sprites_;
        if (count == all.positions.size()) [[unlikely]] {
            all.resize(count + 1);
        }
        const std::size_t i = count++;
        flags |= static_cast<std::uint32_t>(options.blend);
        if (all.images[i] != image || all.flags[i] != flags || all.rotations[i] != options.rotation ||
            all.scales[i] != options.scale || all.anchors[i] != options.anchor ||
            pack(all.colors[i]) != pack(options.color)) {
            all.images[i] = image;
            all.flags[i] = flags;
            all.rotations[i] = options.rotation;
            all.scales[i] = options.scale;
            all.anchors[i] = options.anchor;
            all.colors[i] = options.color;
            all.changed[i / quads_per_packet] = DirtyFlag::dirty;
        }
        if (all.positions[i] != position) {
            all.positions[i] = position;
            all.moved[i / quads_per_packet] = DirtyFlag::dirty;
        }
    }

    SpriteArray& drawn() {
        sprites_.resize(count);
        return sprites_;
    }

    const ImageStore& store_;
    SpriteArray sprites_;
};

Canvas::Canvas(const Images& images) : scene_{images} {
    auto sprites = std::make_unique<CanvasSprites>(images);
    sprites_ = sprites.get();
    Access::impl(scene_)->add(scene_.root(), std::move(sprites), {.id = "canvas"});
}

void Canvas::draw(Image image, glm::vec2 position, const DrawOptions& options) {
    sprites_->add(image, position, options);
}

void Canvas::draw(std::string_view utf8, const Font& font, glm::vec2 position, const DrawOptions& options,
                  const TextStyle& style) {
    check_figure(Text{{}, font, style}, scene_.images());
    check_text_length(utf8);
    const glm::vec2 size = font.lay_out(utf8, style, sprites_->glyphs);
    const Transform pen = Transform::of(position, options.rotation, options.scale);
    DrawOptions each = options;
    each.anchor = {0, 0};
    for (const Glyph& glyph : sprites_->glyphs) {
        sprites_->add(glyph.image, pen(glyph.position - options.anchor * size), each);
    }
}

void Canvas::draw(const Rectangle& rectangle, glm::vec2 position, const DrawOptions& options) {
    check_figure(rectangle, scene_.images());
    sprites_->add_shape(
        0, position, {options.rotation, options.scale * rectangle.size, options.anchor, options.color, options.blend});
}

void Canvas::draw(const Circle& circle, glm::vec2 position, const DrawOptions& options) {
    check_figure(circle, scene_.images());
    sprites_->add_shape(
        quad_flags::disc, position,
        {options.rotation, options.scale * (2 * circle.radius), {0.5F, 0.5F}, options.color, options.blend});
}

void Canvas::draw(const Line& line, Color color, Blend blend) {
    check_figure(line, scene_.images());
    const glm::vec2 along = line.to - line.from;
    sprites_->add_shape(
        0, line.from,
        {std::atan2(along.y, along.x), {std::hypot(along.x, along.y), line.width}, {0, 0.5F}, color, blend});
}

void Canvas::clear() {
    sprites_->count = 0;
}

}  // namespace batchwork
