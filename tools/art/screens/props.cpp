#include "props.hpp"

#include <algorithm>

namespace art {

void pave(Layer& layer, const std::string& image, Area area, Point step, Color tint) {
    const glm::ivec2 count{glm::ceil((area.high - area.low) / step)};
    for (int i = 0; i < count.x * count.y; ++i) {
        layer.tile(image, area.low + Point{i % count.x, i / count.x} * step).tinted(tint);
    }
}

void lay_planks(Stage& stage, Area area, Color tint) {
    const glm::ivec2 low{area.low};
    const glm::ivec2 high{area.high};
    for (int y = low.y; y < high.y; y += 16) {
        for (int x = low.x - y / 16 % 2 * 32; x < high.x; x += 64) {
            const int left = std::max(x, low.x);
            const int width = std::min(x + 64, high.x) - left;
            const std::string image = variant_id("plank", stage.random.below(3));
            stage.ground.tile(image, {left, y}).scaled(width / 64.0f, 1).tinted(tint);
        }
    }
}

void beam(Layer& layer, Area area, float depth) {
    const Point size = area.high - area.low;
    if (size.x > size.y) {
        layer.tile("beam", area.low + Point{0, 16}).turned(-90).scaled(1, size.x / 32).at_depth(depth);
    } else {
        layer.tile("beam", area.low).scaled(1, size.y / 32).at_depth(depth);
    }
}

void framed_panel(Layer& layer, Area area, Color color) {
    const auto [low, high] = area;
    layer.tile("panel", low).scaled((high.x - low.x) / 8, (high.y - low.y) / 8).tinted(color);
    beam(layer, {low - 8.0f, {low.x, high.y}});
    beam(layer, {{high.x - 8, low.y - 8}, high});
    beam(layer, {low - 8.0f, {high.x, low.y}});
    beam(layer, {{low.x - 8, high.y - 8}, high});
    for (const Point corner : {low, high, Point{low.x, high.y}, Point{high.x, low.y}}) {
        layer.put("coin", corner).scaled(1.2f);
    }
}

void halo(Stage& stage, Point centre, float width, Color color) {
    stage.lights.put("glow", centre).scaled(width / 64, width / 76).shining(color).moving("flicker");
}

void candle(Stage& stage, Point foot, float depth) {
    stage.things.stand("candle", foot).at_depth(depth);
    // Candles in a row take the frames in turn, which shows the atlas planner all of them.
    const int frame = static_cast<int>(stage.lights.sprites.size() % 3);
    stage.things.stand(frame_id("flame", frame), foot - Point{0, 14}).scaled(0.36f).at_depth(depth).moving("cycle");
    halo(stage, foot - Point{0, 16}, 64, faded(ember, 0.4f));
}

void plume(Stage& stage, const std::string& image, Point source, Point size, int count, Color color) {
    for (int i = 0; i < count; ++i) {
        const float height = (i + 0.5f) / count;
        const Point offset = Point{stage.random.between(-0.5f, 0.5f) * (0.5f + height / 2), -height} * size;
        stage.lights.put(image, source + offset)
            .scaled(stage.random.between(0.6f, 1.1f))
            .shining(faded(color, 1 - height / 2))
            .moving("rise");
    }
}

void stardust(Stage& stage, Area area, int count) {
    for (int i = 0; i < count; ++i) {
        const float size = stage.random.between(0, 1);
        stage.lights.put("stardust", stage.random.within(area.low, area.high))
            .scaled(0.3f + 0.7f * size * size * size)
            .shining(faded(stage.random.pick(std::array{gold, gold, lilac, sky}), 0.3f + 0.5f * size))
            .moving("twinkle");
    }
}

void bunting(Stage& stage, Point from, Point to, int lantern_every) {
    constexpr std::array colors{berry, gold, teal, cream, plum};
    const int count = static_cast<int>(glm::distance(from, to) / 13);
    for (int i = 0; i <= count; ++i) {
        const float along = static_cast<float>(i) / count;
        const Point at = glm::mix(from, to, along) + Point{0, 80 * along * (1 - along)};
        const bool lit = i % lantern_every == lantern_every / 2;
        Sprite& hung = stage.labels.put(lit ? "lantern" : "pennant", at).moving("sway");
        hung.anchor = {0.5f, 0.1f};
        if (lit) {
            halo(stage, at + Point{0, 9}, 64, faded(ember, 0.5f));
        } else {
            hung.tinted(colors[i % colors.size()]).turned(16 - 32 * along);
        }
    }
}

void number(Layer& layer, int value, Point right) {
    for (Point at = right - Point{7, 0}; value > 0; value /= 10, at.x -= 10) {
        layer.put(variant_id("digit", value % 10), at);
    }
}

void price_tag(Layer& layer, int price, Point centre) {
    layer.put("price-tag", centre);
    layer.put("coin", centre - Point{21, 0});
    number(layer, price, centre + Point{29, 0});
}

}  // namespace art
