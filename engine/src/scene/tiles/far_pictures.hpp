#pragma once

#include <map>
#include <tuple>

#include "scene/content/content.hpp"
#include "scene/tiles/far_painter.hpp"
#include "scene/tiles/tile_view.hpp"

namespace batchwork {

/// A layer's level of detail: square pictures of it, on levels whose texels are 2^level pixels of the layer.
class FarPictures {
public:
    FarPictures(std::shared_ptr<const ChunkGrid> chunk_grid, TileKinds& kinds, TileCells& cells);
    FarPictures(const FarPictures&) = delete;
    FarPictures& operator=(const FarPictures&) = delete;
    ~FarPictures() { clear(); }

    /// Asks for the pictures that a view at this scale needs.
    void want(const TileView& view, double scale, const Aabb& reach, Visit visit, TileWorker& worker);
    /// Adds those. For one that is not in yet, a coarser or finer one stands in.
    void add_to(SpanCollector& collector, const TileView& view, const Style& style, Visit visit, std::uint32_t owner);

    /// Pictures of the chunk are drawn again when they are next wanted, and shown as they are until then.
    void note_edit(glm::ivec2 chunk);
    /// Takes in at most `most` pictures, and sets `error` if a chunk failed.
    void collect_finished(std::size_t most, std::string& error);
    void drop_unwanted(Visit now);
    void clear();
    void add_stats(TileLayer::Stats& stats) const;

private:
    struct Key {
        int level = 0;
        int x = 0;
        int y = 0;

        double texel() const { return std::ldexp(1.0, level); }
        Aabb area() const {
            return {glm::dvec2{x, y} * (far_picture_side * texel()),
                    glm::dvec2{x + 1, y + 1} * (far_picture_side * texel())};
        }
        bool operator<(const Key& other) const {
            return std::tie(level, x, y) < std::tie(other.level, other.x, other.y);
        }
    };
    struct Square {
        Image image;
        std::shared_ptr<FarPainting> painting;
        bool current = false;  ///< The image, or the painting if there is one, has all the edits.
        Visit wanted = 0;
        QuadList quads;
        std::tuple<Image, Box, Style> written_from;
    };

    void mark_outdated(const Aabb& reach);
    /// Null unless it has an image.
    Square* ready(const Key& key, Visit visit);

    std::shared_ptr<const ChunkGrid> chunk_grid_;
    TileKinds& kinds_;
    TileCells& cells_;
    std::shared_ptr<TileThumbnails> thumbnails_;
    Version thumbnails_version_ = 0;
    std::map<Key, Square> squares_;
    std::vector<Key> in_view_;
    ByChunk<bool> edited_;
    std::vector<Image> spare_;
};

}  // namespace batchwork
