#include "scene/tiles/far_painter.hpp"
#include "base/access.hpp"

#include <glm/matrix.hpp>

namespace batchwork {
namespace {

/// Each pixel of a picture is the mean of 2x2 samples.
constexpr int far_samples = 2 * far_picture_side;
constexpr int largest_thumbnail = 8;

glm::uvec4 channels_of(Color color) {
    return {color.r, color.g, color.b, color.a};
}

Color color_from(glm::uvec4 channels) {
    const glm::vec<4, std::uint8_t> bytes = glm::min(channels, 255U);
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

std::vector<Color> thumbnails_of(const Bitmap& bitmap) {
    std::vector<Color> colors;
    for (int side = 1; side <= largest_thumbnail; side *= 2) {
        ChunkRange{{0, 0}, glm::ivec2{side - 1}}.for_each([&](glm::ivec2 part) {
            glm::dvec4 sum{0};
            ChunkRange{part * bitmap.size / side, ((part + 1) * bitmap.size - 1) / side}.for_each(
                [&](glm::ivec2 texel) {
                    const glm::dvec4 color = channels_of(bitmap.at(texel.x, texel.y));
                    sum += glm::dvec4{glm::dvec3{color} * (bitmap.premultiplied ? 255 : color.a), color.a};
                });
            colors.push_back(color_from(glm::uvec4{glm::dvec3{sum} / std::max(sum.a, 1.0) + 0.5, 255}));
        });
    }
    return colors;
}

/// A tile, ready to be painted wherever its cell is. All lengths are in samples.
struct Brush {
    Tile tile = 0;
    const TileThumbnails::Swatch* swatch = nullptr;
    Box box;
    glm::vec2 origin{};
    glm::mat2 to_fraction{};  ///< Of the image.
    int thumbnail = 1;        ///< Its side.
};

Brush brush_for(Tile tile, TileThumbnails& thumbnails, const TileGrid& grid, float scale) {
    Brush brush{.tile = tile, .swatch = thumbnails.find(tile), .box = {}};
    if (brush.swatch != nullptr) {
        const Pixels& pixels = *brush.swatch->pixels;
        const glm::vec2 size = pixels.bitmap.size;
        const TilePose pose{grid, brush.swatch->options, size, tile};
        const Box box = pose.box_of({pixels.trim.at, pixels.trim.size});
        brush.box = {box.at * scale, box.size * scale};
        brush.origin = pose.origin * scale;
        brush.to_fraction = glm::inverse(glm::mat2{pose.axes[0] * size.x, pose.axes[1] * size.y} * scale);
        while (brush.thumbnail < largest_thumbnail &&
               static_cast<float>(2 * brush.thumbnail) <= std::min(brush.box.size.x, brush.box.size.y)) {
            brush.thumbnail *= 2;
        }
    }
    return brush;
}

/// The colour comes from a thumbnail, but the alpha from the image itself: tiles that interlock leave no cracks.
void dab(const Brush& brush, glm::vec2 corner, Bitmap& samples) {
    const glm::ivec2 first = glm::clamp(glm::ceil(corner + brush.box.at - 0.5F), 0.0F, float{far_samples});
    const glm::ivec2 end = glm::clamp(glm::ceil(corner + brush.box.end() - 0.5F), 0.0F, float{far_samples});
    const Bitmap& image = brush.swatch->pixels->bitmap;
    const Color* thumbnail = &brush.swatch->thumbnails[(brush.thumbnail * brush.thumbnail - 1) / 3];
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const glm::vec2 along = brush.to_fraction * (glm::vec2{x, y} + 0.5F - corner - brush.origin);
            if (!(std::min(along.x, along.y) > -1e-3F && std::max(along.x, along.y) < 1.001F)) {
                continue;
            }
            const glm::ivec2 texel = glm::clamp(glm::ivec2{along * glm::vec2{image.size}}, {0, 0}, image.size - 1);
            const glm::ivec2 part =
                glm::min(glm::ivec2{along * static_cast<float>(brush.thumbnail)}, brush.thumbnail - 1);
            const Color color = thumbnail[part.y * brush.thumbnail + part.x];
            Color& sample = samples.at(x, y);
            if (const unsigned alpha = image.at(texel.x, texel.y).a; alpha == 255) {
                sample = color;
            } else if (alpha != 0) {
                sample = color_from((channels_of(color) * alpha + channels_of(sample) * (255 - alpha) + 127U) / 255U);
            }
        }
    }
}

std::shared_ptr<const Pixels> picture_from(const Bitmap& samples) {
    Bitmap picture{glm::ivec2{far_picture_side}, transparent};
    picture.premultiplied = true;
    ChunkRange{{0, 0}, picture.size - 1}.for_each([&](glm::ivec2 pixel) {
        const auto sample = [&](int x, int y) { return channels_of(samples.at(2 * pixel.x + x, 2 * pixel.y + y)); };
        picture.at(pixel.x, pixel.y) =
            color_from((sample(0, 0) + sample(1, 0) + sample(0, 1) + sample(1, 1) + 2U) / 4U);
    });
    // Every picture has one shape, so that one can replace another and leave layouts and quads alone.
    auto pixels = std::make_shared<Pixels>(std::move(picture), "distant tiles");
    pixels->trim = {{0, 0}, pixels->bitmap.size};
    pixels->opaque = {};
    return pixels;
}

}  // namespace

TileThumbnails::TileThumbnails(const TileKinds& kinds) {
    for (const TileKind& kind : kinds.all()) {
        const Image image = kind.frames.front();
        thumbnails_.push_back(
            {kind.options, kinds.images.contains(image) ? Access::impl(kinds.images)->at(image).pixels : nullptr, {}});
    }
}

const TileThumbnails::Swatch* TileThumbnails::find(Tile tile) {
    const Tile index = (tile & ~flip::all) - 1;
    if (index >= thumbnails_.size() || !thumbnails_[index].pixels) {
        return nullptr;
    }
    Swatch& swatch = thumbnails_[index];
    if (swatch.thumbnails.empty()) {
        swatch.thumbnails = thumbnails_of(swatch.pixels->bitmap);
    }
    return &swatch;
}

void FarPainting::run() {
    const ChunkGrid& chunk_grid = *subject_.chunk_grid;
    const Aabb& area = subject_.area;
    const TileGrid& grid = chunk_grid.grid;
    const double scale = far_samples / (area.high.x - area.low.x);
    struct Painted {
        glm::ivec2 chunk;
        std::shared_ptr<const ChunkTiles> tiles;
    };
    std::vector<Painted> chunks;
    chunk_grid.range_of(area, subject_.reach).for_each([&](glm::ivec2 chunk) {
        if (!cancelled() && chunk_grid.bounds_of(chunk, subject_.reach).overlaps(area)) {
            if (std::shared_ptr<const ChunkTiles> tiles = subject_.cells.tiles_of(chunk, error)) {
                chunks.push_back({chunk, std::move(tiles)});
            }
        }
    });

    Bitmap samples{glm::ivec2{far_samples}, transparent};
    std::vector<Brush> brushes(256);
    chunk_grid.for_each_line(chunks, [&](const Painted& next, int line) {
        const glm::vec2 origin = (chunk_grid.origin_of(next.chunk) - area.low) * scale;
        for (const ChunkGrid::Stop& stop : chunk_grid.stops_of(line)) {
            for (int level = 0; level < grid.levels; ++level) {
                const Tile tile = (*next.tiles)[level * chunk_area + stop.index];
                Brush& brush = brushes[(tile ^ tile >> 24) % brushes.size()];
                if (brush.tile != tile) {
                    brush = brush_for(tile, *subject_.thumbnails, grid, static_cast<float>(scale));
                }
                if (brush.swatch != nullptr) {
                    dab(brush,
                        origin + (stop.corner - glm::vec2{0, level * grid.level_height}) * static_cast<float>(scale),
                        samples);
                }
            }
        }
    });
    pixels = picture_from(samples);
}

}  // namespace batchwork
