#pragma once

#include <glm/mat2x2.hpp>
#include <vector>

#include "base/transform.hpp"
#include "batchwork/tiles.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// A time during which nothing changes. The end is not included.
struct TimeInterval {
    double from = -std::numeric_limits<double>::infinity();
    double until = std::numeric_limits<double>::infinity();

    bool holds(double seconds) const { return seconds >= from && seconds < until; }
};

struct TileKind {
    TileOptions options;
    std::vector<Image> frames;  ///< Never empty.
    std::vector<double> ends;   ///< Of each frame, if it is animated.
    bool loop = true;

    bool animated() const { return frames.size() > 1; }
    /// Narrows `still` to the time for which that frame shows.
    Image frame_at(double seconds, TimeInterval& still) const;
};

/// From the pixels of a tile's image to the layer's, measured from the corner of its cell.
struct TilePose {
    glm::mat2 axes{1};
    glm::vec2 origin{};

    TilePose(const TileGrid& grid, const TileOptions& options, glm::vec2 image_size, Tile tile);

    /// Around that part of the image, given as x, y, width and height.
    Box box_of(glm::vec4 part) const {
        const glm::vec2 across = axes[0] * part.z;
        const glm::vec2 down = axes[1] * part.w;
        return {origin + axes * glm::vec2{part} + glm::min(across, 0.0F) + glm::min(down, 0.0F),
                glm::abs(across) + glm::abs(down)};
    }
};

/// What `TileSet` handles share.
class TileKinds {
public:
    explicit TileKinds(const Images& shared_images) : images{shared_images} {}

    Tile add(TileKind kind);
    /// Null for an empty cell, and for a number that the set has not given out.
    const TileKind* find(Tile tile) const {
        return (tile & ~flip::all) - 1 < kinds_.size() ? &kinds_[(tile & ~flip::all) - 1] : nullptr;
    }
    std::span<const TileKind> all() const { return kinds_; }
    /// Around all that any tile may cover under any flip, from the corner of its cell.
    Aabb reach(const TileGrid& grid) const;

    /// Brings the two versions up to date with the images.
    void update();

    Images images;
    Version reshaped = 0;   ///< It changes when a tile is added, or when the shape of a tile's image does.
    Version repainted = 0;  ///< Likewise for the pixels.

private:
    std::vector<TileKind> kinds_;
    ChangeJournal::Cursor images_seen_ = ChangeJournal::now();
};

}  // namespace batchwork
