#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <span>

#include "batchwork/api.hpp"
#include "batchwork/scene.hpp"

namespace batchwork {

/// What a cell holds: a number from a `TileSet`, with any of the flips below. 0 is an empty cell.
using Tile = std::uint32_t;

/// The diagonal flip, which swaps x and y, comes first: with `x` it turns a tile 90 degrees clockwise.
namespace flip {
inline constexpr Tile x = 1U << 31;
inline constexpr Tile y = 1U << 30;
inline constexpr Tile diagonal = 1U << 29;  ///< On a hexagonal grid it is a turn of 60 degrees clockwise instead.
inline constexpr Tile turn_120 = 1U << 28;  ///< On a hexagonal grid only.
inline constexpr Tile all = x | y | diagonal | turn_120;
}  // namespace flip

/// A tile's image stands on the bottom left corner of its cell's box, so a larger one grows up and to the right.
struct TileOptions {
    glm::vec2 offset{0, 0};
    std::optional<glm::vec2> size{};  ///< Stretches the image.
};

class TileKinds;

/// Numbers images and animations, from 1 up. A copy is another handle to the same set, and layers may share one.
class BATCHWORK_API TileSet {
public:
    explicit TileSet(const Images& images);

    /// With no image, the tile draws nothing.
    Tile add(Image image, const TileOptions& options = {});
    /// All the cells that hold it play in step, on the clock that `Scene::advance` moves.
    Tile add(const Animation& animation, const TileOptions& options = {});
    std::size_t size() const;

private:
    friend struct Access;
    std::shared_ptr<TileKinds> impl_;
};

/// Where cells lie in a layer, and the order in which they are drawn.
struct BATCHWORK_API TileGrid {
    enum class Shape : std::uint8_t {
        orthogonal,
        isometric,  ///< Diamonds. The top corner of cell 0, 0 is the origin; x runs down right and y down left.
        staggered,  ///< Diamonds in rows, of which every other one is moved by half a cell.
        hexagonal,
    };
    enum class Order : std::uint8_t { right_down, right_up, left_down, left_up };

    Shape shape = Shape::orthogonal;
    glm::ivec2 cell_size{32, 32};     ///< Of the box around a cell.
    Order order = Order::right_down;  ///< Of an orthogonal grid. The others are drawn from the back.
    int hex_side = 0;                 ///< The length of the sides that lie along the staggered axis.
    bool stagger_columns = false;     ///< Columns are moved down, in place of rows being moved right.
    bool stagger_even = false;        ///< The even ones are moved, in place of the odd ones.
    int levels = 1;                   ///< How many tiles a cell can stack.
    int level_height = 0;             ///< How far each is drawn above the one below.

    /// The top left of the cell's box.
    glm::dvec2 corner_of(glm::ivec2 cell, int level = 0) const;
    glm::dvec2 center_of(glm::ivec2 cell, int level = 0) const;
    glm::ivec2 cell_at(glm::dvec2 position, int level = 0) const;

    bool operator==(const TileGrid&) const = default;
};

/// A square of cells for an endless world's function to fill. It starts empty.
struct TileChunk {
    static constexpr int side = 32;

    glm::ivec2 first_cell{};  ///< A multiple of `side`.
    std::span<Tile> tiles;    ///< Row by row, then level by level.

    /// From `first_cell`.
    Tile& at(int x, int y, int level = 0) const { return tiles[static_cast<unsigned>((level * side + y) * side + x)]; }
};

struct TileLayerOptions {
    TileGrid grid{};
    /// Makes the layer endless. It is called on any thread, one chunk at a time and nearest first, and again whenever a
    /// chunk comes back into reach, so it should give the same tiles each time. What it throws is reported as an
    /// `Error` by the next frame or `settle`, and that chunk is left empty.
    std::function<void(const TileChunk&)> fill{};
    /// How many chunks around the view's centre an endless layer loads and draws. Unset, it is all that is in view.
    std::optional<int> draw_distance = 3;
    /// Draws small pictures of the tiles when cells are only a few pixels wide. The layer then fills the view,
    /// whatever the draw distance.
    bool level_of_detail = false;
};

class TileLayerState;

/// Cells, in chunks. Only the chunks in view have quads. A copy is another handle to the same layer.
class BATCHWORK_API TileLayer {
public:
    struct Stats {
        std::size_t chunks = 0;    ///< Whose cells are in memory.
        std::size_t built = 0;     ///< Chunks that have quads.
        std::size_t pictures = 0;  ///< Held for level of detail.
        std::size_t waiting = 0;   ///< Chunks and pictures that were asked for and are not in yet.
        std::size_t loaded = 0;    ///< Chunks brought in so far.
        std::size_t bytes = 0;     ///< Of cells, edits, quads and pictures.
    };

    explicit TileLayer(const TileSet& tiles, TileLayerOptions options = {});

    const TileGrid& grid() const;
    void set_draw_distance(std::optional<int> chunks);
    void set_level_of_detail(bool wanted);

    /// In an endless layer, a cell that is neither loaded nor edited reads as 0.
    Tile at(glm::ivec2 cell, int level = 0) const;
    bool loaded(glm::ivec2 cell) const;
    /// Cells may be negative. An endless layer keeps its edits when their chunk is unloaded.
    void set(glm::ivec2 cell, Tile tile, int level = 0);
    /// Sets rows of `width` cells.
    void set(glm::ivec2 first_cell, int width, std::span<const Tile> tiles, int level = 0);

    /// Waits for the chunks and pictures that recent frames asked for, so that the next frame of those views is whole.
    void settle();
    Stats stats() const;

private:
    friend struct Access;
    std::shared_ptr<TileLayerState> impl_;
};

/// Adds a node that shows the layer. Only one node may show a layer at a time. `anchor` does not apply.
BATCHWORK_API Node add_tiles(Scene& scene, Node parent, const TileLayer& layer, const NodeOptions& options = {});

}  // namespace batchwork
