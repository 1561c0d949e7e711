#include "scene/tiles/chunk_quads.hpp"

#include <utility>

#include "base/access.hpp"
#include "scene/content/sprite_geometry.hpp"

namespace batchwork {
namespace {

constexpr std::uint16_t stays_in_cell = 1U << 14;
constexpr std::uint16_t fills_cell = 1U << 15;

}  // namespace

/// A tile's quad, wherever its cell is.
struct ChunkQuads::Shape {
    std::optional<Quad> quad;  ///< Measured from the corner of the cell. There is none if the image was removed.
    std::uint16_t flags = 0;
};

void ChunkQuads::update(const TileCells::Chunk& cells, const Recipe& recipe) {
    if (cells_seen_ != cells.changed || kinds_seen_ != recipe.kinds.reshaped || style_ != recipe.style ||
        !unchanged_during_.holds(recipe.seconds)) {
        cells_seen_ = cells.changed;
        kinds_seen_ = recipe.kinds.reshaped;
        style_ = recipe.style;
        build(*cells.tiles, recipe);
    }
}

ChunkQuads::Shape ChunkQuads::shape_of(Tile tile, Image image, const Recipe& recipe) {
    const ImageStore& store = *Access::impl(recipe.kinds.images);
    if (!contains(store.entries(), image)) {
        return {};
    }
    const TileGrid& grid = recipe.chunk_grid.grid;
    const ImageShape& shape = store.shapes()[image.index];
    const glm::vec4 quad = covered_part(shape, recipe.style.material);
    const TilePose pose{grid, recipe.kinds.find(tile)->options, shape.size, tile};
    Shape made{Quad{{pose.origin + pose.axes * glm::vec2{quad},
                     pose.axes[0] * quad.z,
                     pose.axes[1] * quad.w,
                     {packed_white, quad_flags::of(image.index, recipe.style.blend)}}}};
    made.quad->set_material(recipe.style.material);

    const Box cell{{0, 0}, grid.cell_size};
    const Box box = pose.box_of(quad);
    if (grid.shape == TileGrid::Shape::orthogonal && grid.level_height == 0 && box.at.x >= 0 && box.at.y >= 0 &&
        box.end().x <= cell.size.x && box.end().y <= cell.size.y) {
        const bool opaque = store.entries()[image.index].pixels->opaque == glm::vec4{0, 0, 1, 1} &&
                            recipe.style.blend == Blend::normal && recipe.style.material == 0;
        made.flags = stays_in_cell | (opaque && box == cell ? fills_cell : 0);
    }
    return made;
}

void ChunkQuads::build(const ChunkTiles& tiles, const Recipe& recipe) {
    const TileGrid& grid = recipe.chunk_grid.grid;
    thread_local QuadScratch scratch;
    scratch.clear();
    cells_.clear();
    unchanged_during_ = {};

    std::array<std::pair<Tile, Shape>, 64> known;  // A chunk holds few different tiles.
    for (int line = 0; line < ChunkGrid::most_lines; ++line) {
        for (const ChunkGrid::Stop& stop : recipe.chunk_grid.stops_of(line)) {
            for (int level = 0; level < grid.levels; ++level) {
                const Tile tile = tiles[level * chunk_area + stop.index];
                const TileKind* kind = recipe.kinds.find(tile);
                if (kind == nullptr) {
                    continue;
                }
                auto& [known_tile, shape] = known[(tile ^ tile >> 26) % known.size()];
                if (std::exchange(known_tile, tile) != tile) {
                    shape = shape_of(tile, kind->frame_at(recipe.seconds, unchanged_during_), recipe);
                }
                if (shape.quad) {
                    scratch.add(*shape.quad);
                    scratch.commands.back().corner += stop.corner - glm::vec2{0, level * grid.level_height};
                    cells_.push_back(stop.index | shape.flags);
                }
            }
        }
        all_.starts[line + 1] = cells_.size();
    }
    all_.quads.assign(scratch);

    covers_ = {};
    covered_.reset();
    stays_in_cells_ = true;
    for (const std::uint32_t cell : cells_) {
        covers_[cell / chunk_side % chunk_side] |= cell / fills_cell << cell % chunk_side;
        stays_in_cells_ &= (cell & stays_in_cell) != 0;
    }
}

const ChunkQuads::Lines& ChunkQuads::lines_not_under(const CellMask& covered) {
    if (std::exchange(covered_, covered) == covered) {
        return uncovered_;
    }
    thread_local QuadScratch scratch;
    scratch.clear();
    for (int line = 0; line < ChunkGrid::most_lines; ++line) {
        for (std::uint32_t quad = all_.starts[line]; quad < all_.starts[line + 1]; ++quad) {
            const std::uint32_t cell = cells_[quad];
            if ((cell & stays_in_cell) == 0 ||
                (covered[cell / chunk_side % chunk_side] >> cell % chunk_side & 1) == 0) {
                scratch.add(all_.quads[quad]);
            }
        }
        uncovered_.starts[line + 1] = scratch.commands.size();
    }
    uncovered_.quads.assign(scratch);
    return uncovered_;
}

std::size_t ChunkQuads::bytes() const {
    return sizeof *this + (all_.quads.size() + uncovered_.quads.size()) * sizeof(QuadCommand) +
           cells_.size() * sizeof(std::uint16_t);
}

}  // namespace batchwork
