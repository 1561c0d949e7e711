#include "scene/tiles/tile_kinds.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "scene/graph/animator.hpp"

namespace batchwork {

Image TileKind::frame_at(double seconds, TimeInterval& still) const {
    if (!animated()) {
        return frames.front();
    }
    const double start = loop ? seconds - std::fmod(seconds, ends.back()) : 0;
    const auto end = std::upper_bound(ends.begin(), ends.end() - 1, seconds - start);
    still.from = std::max(still.from, start + (end == ends.begin() ? 0 : end[-1]));
    if (loop || end + 1 != ends.end()) {
        still.until = std::min(still.until, start + *end);
    }
    return frames[end - ends.begin()];
}

TilePose::TilePose(const TileGrid& grid, const TileOptions& options, glm::vec2 image_size, Tile tile) {
    glm::vec2 size = options.size.value_or(image_size);
    const glm::vec2 scale = size / image_size;
    const glm::vec2 mirror{(tile & flip::x) != 0 ? -1 : 1, (tile & flip::y) != 0 ? -1 : 1};
    axes = {scale.x * mirror.x, 0, 0, scale.y * mirror.y};
    if (grid.shape == TileGrid::Shape::hexagonal) {
        if (const int sixths = ((tile & flip::diagonal) != 0 ? 1 : 0) + ((tile & flip::turn_120) != 0 ? 2 : 0);
            sixths != 0) {
            const glm::vec2 turn{sixths == 1   ? 0.5F
                                 : sixths == 2 ? -0.5F
                                               : -1,
                                 sixths == 3 ? 0 : std::numbers::sqrt3_v<float> / 2};
            axes = glm::mat2{turn.x, turn.y, -turn.y, turn.x} * axes;
        }
    } else if ((tile & flip::diagonal) != 0) {
        axes = {0, scale.x * mirror.y, scale.y * mirror.x, 0};
        size = {size.y, size.x};
    }
    origin = options.offset + glm::vec2{size.x / 2, static_cast<float>(grid.cell_size.y) - size.y / 2} -
             axes * (image_size / 2.0F);
}

Tile TileKinds::add(TileKind kind) {
    const glm::vec2 size = kind.options.size.value_or(glm::vec2{1});
    const glm::vec2 offset = kind.options.offset;
    if (!glm::all(glm::lessThanEqual(glm::abs(glm::vec4{size, offset}), glm::vec4{limits::side})) || size.x <= 0 ||
        size.y <= 0) {
        fail("a tile is {}x{} at {}, {}; its size must be above 0, and all four within {}", size.x, size.y, offset.x,
             offset.y, limits::side);
    }
    if (kinds_.size() == limits::images) {
        fail("the set has {} tiles, which is the limit", limits::images);
    }
    for (const Image image : kind.frames) {
        if (image) {
            Access::impl(images)->at(image);
        }
    }
    kinds_.push_back(std::move(kind));
    reshaped = repainted = close_version();
    return kinds_.size();
}

Aabb TileKinds::reach(const TileGrid& grid) const {
    Aabb bounds{{0, 0}, grid.cell_size};
    for (const TileKind& kind : kinds_) {
        for (const Image image : kind.frames) {
            if (images.contains(image)) {
                const glm::vec2 size = images.size(image);
                for (const Tile flips : {Tile{0}, flip::diagonal}) {
                    const Box box = TilePose{grid, kind.options, size, flips}.box_of({0, 0, size});
                    bounds.add({}, box.at, box.end());
                }
            }
        }
    }
    return bounds;
}

void TileKinds::update() {
    const ChangeJournal& journal = Access::impl(images)->journal();
    const ChangeJournal::Cursor since = images_seen_;
    if (!journal.advance(images_seen_, ImageChange::entry)) {
        return;
    }
    for (const TileKind& kind : kinds_) {
        for (const Image image : kind.frames) {
            reshaped = journal.changed_since(since, ImageChange::shape, image.index) ? images_seen_ : reshaped;
            repainted = journal.changed_since(since, ImageChange::picture, image.index) ? images_seen_ : repainted;
        }
    }
}

TileSet::TileSet(const Images& images) : impl_{std::make_shared<TileKinds>(images)} {}

Tile TileSet::add(Image image, const TileOptions& options) {
    return impl_->add({options, {image}, {}});
}

Tile TileSet::add(const Animation& animation, const TileOptions& options) {
    TileKind kind{options, {}, {}, animation.loop};
    length_of(animation);
    for (const Animation::Frame& frame : animation.frames) {
        kind.frames.push_back(frame.image);
        kind.ends.push_back((kind.ends.empty() ? 0 : kind.ends.back()) + frame.seconds);
    }
    return impl_->add(std::move(kind));
}

std::size_t TileSet::size() const {
    return impl_->all().size();
}

}  // namespace batchwork
