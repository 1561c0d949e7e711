// How a node shows a tile layer.

#include <glm/geometric.hpp>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/graph/scene_graph.hpp"
#include "scene/tiles/tile_layer.hpp"

namespace batchwork {
namespace {

/// With level of detail, cells that are narrower than this on the screen are drawn from pictures.
constexpr double fewest_cell_pixels = 6;
/// Each is an upload of 256 KiB.
constexpr std::size_t pictures_a_frame = 2;

class TileContent final : public Content, public SpanCollector::Stacked {
public:
    explicit TileContent(std::shared_ptr<TileLayerState> layer)
        : layer_{std::move(layer)}, chunk_grid_{*layer_->chunk_grid} {
        layer_->has_node = true;
    }
    ~TileContent() override { layer_->has_node = false; }

    void refresh(const Style& style) override { style_ = {style.blend, style.material}; }
    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) override;
    void add_to(SpanCollector& collector, std::span<Stacked* const> above) override;
    void add_bounds(const Transform& to_world, Aabb& bounds) override;
    bool shows_at(glm::dvec2 local, Picking picking) override;

private:
    struct Shown {
        glm::ivec2 chunk{};
        ChunkQuads* quads = nullptr;
        const ChunkQuads::Lines* uncovered = nullptr;  ///< If layers above cover some of its cells.
        SpanCollector::LazyTransform transform{};
    };

    ChunkQuads::Recipe recipe() const { return {chunk_grid_, *layer_->kinds, style_, seconds_}; }
    void begin_frame(Version frame);
    bool fits_a_picture(const TileView& view);
    ChunkRange want_chunks(const Aabb& reach);
    bool may_be_covered_by(const TileContent& other) const;
    const Aabb& own_bounds();

    std::shared_ptr<TileLayerState> layer_;
    const ChunkGrid& chunk_grid_;
    Style style_;

    // Of the latest time that it was collected.
    Version frame_ = 0;
    TileView view_;
    double seconds_ = 0;
    std::uint32_t slot_ = 0;
    bool far_ = false;
    std::vector<Shown> shown_;
    std::vector<const TileContent*> covering_;

    Aabb bounds_;
    std::pair<Version, Version> bounds_made_for_;
};

/// Chunks come and go only between frames, for a frame borrows their quads.
void TileContent::begin_frame(Version frame) {
    if (std::exchange(frame_, frame) != frame) {
        layer_->visit += 1;
        layer_->drop_unwanted();
        layer_->collect_finished(pictures_a_frame);
    }
}

bool TileContent::fits_a_picture(const TileView& view) {
    if (layer_->cells.endless() || layer_->level_of_detail) {
        return false;
    }
    Aabb seen;
    if (const Aabb& bounds = own_bounds(); !bounds.empty()) {
        seen.add(view.to_view, bounds.low, bounds.high);
    }
    return std::max(seen.high.x - seen.low.x, seen.high.y - seen.low.y) <= limits::cache_side;
}

void TileContent::collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) {
    const TileView view{collector, placement};
    if (!view.sees()) {
        return;
    }
    if (collector.setup.unbounded && !fits_a_picture(view)) {
        collector.needs_a_view = true;
        return;
    }
    TileLayerState& layer = *layer_;
    begin_frame(collector.setup.frame);
    layer.showing += 1;
    view_ = view;
    seconds_ = collector.setup.seconds;
    slot_ = slot;

    const Aabb& reach = layer.reach();
    const double threshold = fewest_cell_pixels / std::sqrt(static_cast<double>(area_of(chunk_grid_.grid.cell_size)));
    far_ = layer.level_of_detail && view.scale < threshold;
    shown_.clear();
    const ChunkRange drawn = layer.cells.endless() ? want_chunks(reach) : chunk_grid_.range_of(view.area, reach);
    // The first pictures are asked for a little early, so that zooming out leaves no gap.
    if (layer.level_of_detail && view.scale < 1.5 * threshold) {
        layer.pictures.want(view, std::min(view.scale, threshold), reach, layer.visit, layer.worker);
    }
    layer.worker.start();
    layer.cells.for_each_in(far_ ? ChunkRange{} : drawn, [&](glm::ivec2 chunk, const TileCells::Chunk& cells) {
        if (chunk_grid_.bounds_of(chunk, reach).overlaps(view.area)) {
            ChunkQuads& quads = layer.built[chunk];
            quads.wanted = layer.visit;
            quads.showing = layer.showing;
            quads.update(cells, recipe());
            shown_.push_back({chunk, &quads});
        }
    });
    collector.stack(*this);
}

/// Returns the chunks that may be drawn.
ChunkRange TileContent::want_chunks(const Aabb& reach) {
    TileLayerState& layer = *layer_;
    const glm::ivec2 middle = chunk_of(chunk_grid_.grid.cell_at(view_.center));
    const auto want = [&](glm::ivec2 chunk) {
        const Aabb bounds = chunk_grid_.bounds_of(chunk, reach);
        layer.cells.want(chunk, layer.visit, glm::distance((bounds.low + bounds.high) / 2.0, view_.center),
                         layer.worker);
    };
    const ChunkRange close = layer.draw_distance ? ChunkRange::around(middle, *layer.draw_distance) : ChunkRange{};
    close.for_each(want);
    if (far_ || (layer.draw_distance && !layer.level_of_detail)) {
        return close;
    }
    // With a margin, so that chunks are in before they are seen.
    const glm::dvec2 margin = chunk_grid_.grid.cell_size * (chunk_side / 2);
    const Aabb ahead{view_.area.low - margin, view_.area.high + margin};
    const ChunkRange in_view = chunk_grid_.range_of(ahead, reach) & ChunkRange::around(middle, most_draw_distance);
    in_view.for_each([&](glm::ivec2 chunk) {
        if (chunk_grid_.bounds_of(chunk, reach).overlaps(ahead)) {
            want(chunk);
        }
    });
    return in_view;
}

bool TileContent::may_be_covered_by(const TileContent& other) const {
    const GroupTransform& own = view_.transform;
    const GroupTransform& over = other.view_.transform;
    return !other.far_ && over.color.a == 1 && over.clip == own.clip && over.rotated_clip == own.rotated_clip &&
           other.view_.to_view == view_.to_view && other.chunk_grid_.grid.cell_size == chunk_grid_.grid.cell_size &&
           other.chunk_grid_.grid.shape == chunk_grid_.grid.shape;
}

void TileContent::add_to(SpanCollector& collector, std::span<Stacked* const> above) {
    covering_.clear();
    // A chunk keeps one set of uncovered quads, and that is the main view's.
    for (const Stacked* stacked : collector.in_main_view() ? above : above.first(0)) {
        if (const auto* other = dynamic_cast<const TileContent*>(stacked);
            other != nullptr && may_be_covered_by(*other)) {
            covering_.push_back(other);
        }
    }
    for (Shown& shown : shown_) {
        CellMask covered{};
        for (const TileContent* other : covering_) {
            if (const auto over = other->layer_->built.find(shown.chunk);
                over != other->layer_->built.end() && over->second.showing == other->layer_->showing) {
                std::ranges::transform(covered, over->second.covers(), covered.begin(), std::bit_or{});
            }
        }
        shown.uncovered = covered != CellMask{} ? &shown.quads->lines_not_under(covered) : nullptr;
        shown.transform = view_.transform_at(chunk_grid_.origin_of(shown.chunk));
    }

    const auto add_lines = [&](Shown& shown, int first, int end) {
        const auto add = [&](const ChunkQuads::Lines& lines, Conditions conditions) {
            collector.add(lines.quads, lines.starts[first], lines.starts[end], shown.transform,
                          {.owner = slot_, .conditions = conditions});
        };
        add(shown.quads->lines(), shown.uncovered != nullptr ? condition::without_occlusion : 0);
        if (shown.uncovered != nullptr) {
            add(*shown.uncovered, condition::with_occlusion);
        }
    };
    collector.open_retained(RetainedGroup::Kind::tiles, slot_);
    if (far_) {
        layer_->pictures.add_to(collector, view_, style_, layer_->visit, slot_);
    } else if (std::ranges::all_of(shown_, &ChunkQuads::stays_in_cells, &Shown::quads)) {
        std::ranges::sort(shown_, {}, [](const Shown& shown) { return std::pair{shown.chunk.y, shown.chunk.x}; });
        for (Shown& shown : shown_) {
            add_lines(shown, 0, ChunkGrid::most_lines);
        }
    } else {
        chunk_grid_.for_each_line(shown_, [&](Shown& shown, int line) { add_lines(shown, line, line + 1); });
    }
    collector.close_retained();
}

const Aabb& TileContent::own_bounds() {
    TileKinds& kinds = *layer_->kinds;
    kinds.update();
    if (const std::pair now{layer_->cells.version(), kinds.reshaped}; std::exchange(bounds_made_for_, now) == now) {
        return bounds_;
    }
    bounds_ = {};
    for (const auto& [chunk, cells] : layer_->cells.chunks()) {
        for (int level = 0; level < chunk_grid_.grid.levels; ++level) {
            const glm::dvec2 origin =
                chunk_grid_.origin_of(chunk) - glm::dvec2{0, level * chunk_grid_.grid.level_height};
            for (const ChunkGrid::Stop& stop : chunk_grid_.stops()) {
                const Tile tile = (*cells.tiles)[level * chunk_area + stop.index];
                if (const TileKind* kind = kinds.find(tile);
                    kind != nullptr && contains(Access::impl(kinds.images)->entries(), kind->frames.front())) {
                    const glm::vec2 size = Access::impl(kinds.images)->shapes()[kind->frames.front().index].size;
                    const Box box = TilePose{chunk_grid_.grid, kind->options, size, tile}.box_of({0, 0, size});
                    bounds_.add(origin + glm::dvec2{stop.corner + box.at});
                    bounds_.add(origin + glm::dvec2{stop.corner + box.end()});
                }
            }
        }
    }
    return bounds_;
}

void TileContent::add_bounds(const Transform& to_world, Aabb& bounds) {
    if (const Aabb& own = own_bounds(); !own.empty()) {
        bounds.add(to_world, own.low, own.high);
    }
}

bool TileContent::shows_at(glm::dvec2 local, Picking picking) {
    bool shows = false;
    layer_->cells.for_each_in(chunk_grid_.range_of({local, local}, layer_->reach()),
                              [&](glm::ivec2 chunk, const TileCells::Chunk& cells) {
                                  ChunkQuads passing;
                                  ChunkQuads& quads = layer_->built.contains(chunk) ? layer_->built.at(chunk) : passing;
                                  quads.update(cells, recipe());
                                  const QuadList& list = quads.lines().quads;
                                  for (std::uint32_t i = 0; i < list.size() && !shows; ++i) {
                                      shows = quad_shows_at(list[i], *Access::impl(layer_->kinds->images),
                                                            local - chunk_grid_.origin_of(chunk), picking);
                                  }
                              });
    return shows;
}

}  // namespace

Node add_tiles(Scene& scene, Node parent, const TileLayer& layer, const NodeOptions& options) {
    if (Access::impl(Access::impl(layer)->kinds->images) != Access::impl(scene.images())) {
        fail("the layer's tiles were made with other Images than the scene");
    }
    if (Access::impl(layer)->has_node) {
        fail("another node shows this tile layer; remove it first");
    }
    return Access::impl(scene)->add(parent, std::make_unique<TileContent>(Access::impl(layer)), options);
}

}  // namespace batchwork
