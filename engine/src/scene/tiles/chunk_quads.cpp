#include "scene/tiles/chunk_quads.hpp"

#include <utility>

#include "base/access.hpp"
#include "frame/summary.hpp"

namespace batchwork {
namespace {

constexpr std::uint16_t stays_in_cell = 1U << 14;
constexpr std::uint16_t fills_cell = 1U << 15;

}  // namespace

/// A tile's quad, wherever its cell is.
struct ChunkQuads::Shape {
    glm::vec2 offset{};
    glm::vec4 axes{};
    std::uint32_t look = look::blank;
    std::uint16_t flags = stays_in_cell;
};

void ChunkQuads::update(const TileCells::Chunk& cells, const Recipe& recipe) {
    if (cells_seen_ != cells.changed || kinds_seen_ != recipe.kinds.reshaped || style_ != recipe.style) {
        cells_seen_ = cells.changed;
        kinds_seen_ = recipe.kinds.reshaped;
        style_ = recipe.style;
        build(*cells.tiles, recipe);
    } else if (!still_.holds(recipe.seconds)) {
        animate(recipe);
    }
}

ChunkQuads::Shape ChunkQuads::shape_of(Tile tile, Image image, const Recipe& recipe) {
    const ImageStore& store = *Access::impl(recipe.kinds.images);
    if (!contains(store.entries(), image)) {
        return {};
    }
    const TileGrid& grid = recipe.lattice.grid;
    const ImageShape& shape = store.shapes()[image.index];
    const glm::vec4 quad = recipe.style.material != 0 ? glm::vec4{0, 0, shape.size} : shape.quad;
    const TilePose pose{grid, recipe.kinds.find(tile)->options, shape.size, tile};
    Shape made{pose.origin + pose.axes * glm::vec2{quad},
               {pose.axes[0] * quad.z, pose.axes[1] * quad.w},
               look::of(image.index, recipe.style.blend),
               0};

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

void ChunkQuads::write(std::uint32_t row, const Shape& shape) {
    quads_.offset[row] = shape.offset;
    quads_.axes[row] = shape.axes;
    quads_.look[row] = shape.look;
    cells_[row] = cells_[row] % chunk_area | shape.flags;
}

void ChunkQuads::build(const ChunkTiles& tiles, const Recipe& recipe) {
    const TileGrid& grid = recipe.lattice.grid;
    const std::size_t most = tiles.size() - std::ranges::count(tiles, Tile{0});
    quads_.resize(most);
    quads_.material.assign(style_.material != 0 ? quads_.size() : 0, style_.material);
    cells_.resize(most);
    animated_.clear();
    still_ = {};

    // A chunk holds few different tiles.
    struct Known {
        Tile tile = 0;
        Image image;
        Shape shape;
        bool animated = false;
    };
    std::array<Known, 64> known;
    std::uint32_t row = 0;
    for (int line = 0; line < Lattice::most_lines; ++line) {
        for (const Lattice::Stop& stop : recipe.lattice.stops_of(line)) {
            for (int level = 0; level < grid.levels; ++level) {
                const Tile tile = tiles[level * chunk_area + stop.index];
                const TileKind* kind = recipe.kinds.find(tile);
                if (kind == nullptr) {
                    continue;
                }
                Known& memo = known[(tile ^ tile >> 26) % known.size()];
                if (memo.tile != tile) {
                    const Image image = kind->frame_at(recipe.seconds, still_);
                    memo = {tile, image, shape_of(tile, image, recipe), kind->animated()};
                }
                if (memo.animated) {
                    animated_.push_back({row, tile, memo.image});
                }
                quads_.position[row] = stop.corner - glm::vec2{0, level * grid.level_height};
                cells_[row] = stop.index;
                write(row++, memo.shape);
            }
        }
        line_starts_[line + 1] = row;
    }
    cells_.resize(row);
    std::fill(quads_.look.begin() + row, quads_.look.end(), look::blank);
    summarise_all(quads_, Access::impl(recipe.kinds.images)->tick());
    survey();
}

void ChunkQuads::animate(const Recipe& recipe) {
    const Stamp now = Access::impl(recipe.kinds.images)->tick();
    still_ = {};
    Tile last = 0;
    Image image;
    Shape shape;
    for (Animated& cell : animated_) {
        if (std::exchange(last, cell.tile) != cell.tile) {
            image = recipe.kinds.find(cell.tile)->frame_at(recipe.seconds, still_);
            shape = shape_of(cell.tile, image, recipe);
        }
        if (std::exchange(cell.shown, image) != image) {
            write(cell.row, shape);
            quads_.lines[cell.row / line_rows] = {now, now};
            quads_.blocks[cell.row / block_rows].changed = now;
        }
    }
    for (std::uint32_t block = 0; block < quads_.blocks.size(); ++block) {
        if (quads_.blocks[block].changed == now) {
            summarise_shapes(quads_, block);
            summarise_positions(quads_, block);
        }
    }
    survey();
}

void ChunkQuads::survey() {
    covers_ = {};
    covered_.reset();
    tidy_ = true;
    for (const std::uint32_t cell : cells_) {
        covers_[cell / chunk_side % chunk_side] |= cell / fills_cell << cell % chunk_side;
        tidy_ &= (cell & stays_in_cell) != 0;
    }
}

std::span<const RowMask> ChunkQuads::rows_not_under(const CellMask& covered) {
    if (covered_ != covered) {
        covered_ = covered;
        uncovered_.resize(quads_.blocks.size());
        std::ranges::transform(quads_.blocks, uncovered_.begin(), &Block::drawn);
        for (std::uint32_t row = 0; covered != CellMask{} && row < cells_.size(); ++row) {
            if (const std::uint32_t cell = cells_[row];
                (cell & stays_in_cell) != 0 &&
                (covered[cell / chunk_side % chunk_side] >> cell % chunk_side & 1) != 0) {
                uncovered_[row / block_rows].remove(row % block_rows);
            }
        }
    }
    return uncovered_;
}

std::size_t ChunkQuads::bytes() const {
    constexpr std::size_t of_a_row =
        2 * sizeof(glm::vec2) + sizeof(glm::vec4) + sizeof(Color) + sizeof(std::uint32_t) + sizeof(std::uint16_t);
    return sizeof *this + quads_.size() * of_a_row + animated_.size() * sizeof(Animated);
}

}  // namespace batchwork
