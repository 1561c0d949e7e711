#include "scene/tiles/far_pictures.hpp"

#include <glm/geometric.hpp>
#include <utility>

#include "base/access.hpp"
#include "scene/content/quad_writer.hpp"

namespace batchwork {
namespace {

/// These bound the worker's job however far out the view is: the side of a picture in cells, and how many pictures
/// there are from the view's centre to its edge.
constexpr double most_cells_across = 1024;
constexpr int most_pictures_out = 12;
/// So many are kept although no view wants them, for when it comes back.
constexpr std::size_t idle_pictures = 32;

}  // namespace

FarPictures::FarPictures(std::shared_ptr<const ChunkGrid> chunk_grid, TileKinds& kinds, TileCells& cells)
    : chunk_grid_{std::move(chunk_grid)}, kinds_{kinds}, cells_{cells} {}

void FarPictures::note_edit(glm::ivec2 chunk) {
    if (!squares_.empty()) {
        edited_.emplace(chunk, true);
    }
}

void FarPictures::mark_outdated(const Aabb& reach) {
    const bool repainted = std::exchange(thumbnails_version_, kinds_.repainted) != kinds_.repainted || !thumbnails_;
    if (repainted) {
        thumbnails_ = std::make_shared<TileThumbnails>(kinds_);
    }
    for (auto& [key, square] : squares_) {
        square.current =
            square.current && !repainted && std::ranges::none_of(edited_, [&, area = key.area()](const auto& edit) {
                return chunk_grid_->bounds_of(edit.first, reach).overlaps(area);
            });
    }
    edited_.clear();
}

void FarPictures::want(const TileView& view, double scale, const Aabb& reach, Visit visit, TileWorker& worker) {
    mark_outdated(reach);
    const double cell = std::sqrt(static_cast<double>(area_of(chunk_grid_->grid.cell_size)));
    const auto level =
        static_cast<int>(std::round(std::log2(std::min(1 / scale, cell * most_cells_across / far_picture_side))));
    const double side = std::ldexp(far_picture_side, level);
    const ChunkRange range = ChunkRange{whole_below(view.area.low / side), whole_below(view.area.high / side)} &
                             ChunkRange::around(whole_below(view.center / side), most_pictures_out);
    in_view_.clear();
    range.for_each([&](glm::ivec2 at) {
        const Key key{level, at.x, at.y};
        const Aabb area = key.area();
        const ChunkRange chunks = chunk_grid_->range_of(area, reach);
        if (!cells_.endless() && (chunks & cells_.extent()).size() == 0) {
            return;
        }
        in_view_.push_back(key);
        Square& square = squares_[key];
        square.wanted = visit;
        // A painting that has begun is left to end, or constant edits would never show.
        if (!square.current && !square.painting) {
            square.current = true;
            square.painting = std::make_shared<FarPainting>(
                FarPainting::Subject{chunk_grid_, thumbnails_, reach, area, cells_.snapshot(chunks)});
            worker.add(square.painting);
        }
        if (square.painting) {
            square.painting->want(visit, glm::distance((area.low + area.high) / 2.0, view.center) + side);
        }
    });
}

FarPictures::Square* FarPictures::ready(const Key& key, Visit visit) {
    const auto found = squares_.find(key);
    if (found == squares_.end() || !kinds_.images.contains(found->second.image)) {
        return nullptr;
    }
    found->second.wanted = visit;
    return &found->second;
}

void FarPictures::add_to(SpanCollector& collector, const TileView& view, const Style& style, Visit visit,
                         std::uint32_t owner) {
    const Box whole{{0, 0}, glm::vec2{far_picture_side}};
    const auto show = [&](const Key& key, Image image, const Box& source) {
        Square& square = squares_.at(key);
        if (const std::tuple wanted{image, source, style}; std::exchange(square.written_from, wanted) != wanted) {
            std::vector<Quad> quads;
            QuadWriter writer{quads, *Access::impl(kinds_.images), style};
            source == whole ? writer.image(image, {0, 0}) : writer.part(image, source, whole);
            square.quads.assign(quads);
        }
        SpanCollector::LazyTransform transform = view.transform_at(key.area().low, key.texel());
        collector.add(square.quads, transform, {.owner = owner});
    };
    for (const Key& key : in_view_) {
        if (const Square* own = ready(key, visit)) {
            show(key, own->image, whole);
        } else if (const Square* coarser = ready({key.level + 1, key.x >> 1, key.y >> 1}, visit)) {
            show(key, coarser->image, {glm::vec2{key.x & 1, key.y & 1} * whole.size / 2.0F, whole.size / 2.0F});
        } else {
            for (const int quarter : {0, 1, 2, 3}) {
                const Key part{key.level - 1, 2 * key.x + quarter % 2, 2 * key.y + quarter / 2};
                if (const Square* finer = ready(part, visit)) {
                    show(part, finer->image, whole);
                }
            }
        }
    }
}

void FarPictures::collect_finished(std::size_t most, std::string& error) {
    ImageStore& store = *Access::impl(kinds_.images);
    for (auto& [key, square] : squares_) {
        if (most == 0 || !square.painting || !square.painting->done()) {
            continue;
        }
        --most;
        const std::shared_ptr<FarPainting> painting = std::move(square.painting);
        error = error.empty() ? painting->error : error;
        if (!square.image && !spare_.empty()) {
            square.image = spare_.back();
            spare_.pop_back();
        }
        if (kinds_.images.contains(square.image)) {
            store.replace(square.image, painting->pixels);
        } else {
            square.image = store.add(painting->pixels, {.name = "distant tiles"});
        }
    }
}

void FarPictures::drop_unwanted(Visit now) {
    const auto idle = [&](const auto& entry) { return entry.second.wanted + lingering_visits < now; };
    for (auto& entry : squares_) {
        if (idle(entry) && entry.second.painting) {
            std::exchange(entry.second.painting, nullptr)->cancel();
            entry.second.current = false;
        }
    }
    std::erase_if(squares_, [&](const auto& entry) { return idle(entry) && !entry.second.image; });
    for (std::size_t count = std::ranges::count_if(squares_, idle); count > idle_pictures; --count) {
        const auto oldest =
            std::ranges::min_element(squares_, {}, [](const auto& entry) { return entry.second.wanted; });
        spare_.push_back(oldest->second.image);
        squares_.erase(oldest);
    }
}

void FarPictures::clear() {
    for (const auto& [key, square] : squares_) {
        spare_.push_back(square.image);
        if (square.painting) {
            square.painting->cancel();
        }
    }
    for (const Image image : spare_) {
        if (kinds_.images.contains(image)) {
            kinds_.images.remove(image);
        }
    }
    squares_.clear();
    spare_.clear();
    edited_.clear();
}

void FarPictures::add_stats(TileLayer::Stats& stats) const {
    std::size_t held = spare_.size();
    for (const auto& [key, square] : squares_) {
        held += square.image ? 1 : 0;
        stats.waiting += square.painting ? 1 : 0;
    }
    stats.pictures += held;
    stats.bytes += held * far_picture_side * far_picture_side * sizeof(Color);
}

}  // namespace batchwork
