#pragma once

#include <functional>
#include <memory>
#include <span>

#include "batchwork/figures.hpp"
#include "batchwork/view.hpp"
#include "frame/material_table.hpp"
#include "frame/picture.hpp"
#include "frame/quads.hpp"

namespace batchwork {

/// From a group's coordinates to pixels of the framebuffer, laid out as the shaders read it:
/// pixel = axes * (local + shift) + origin.
///
/// A turned clip is a record of this kind too: from pixels to its unit square, with a link to the next.
struct Space {
    glm::vec4 axes{1, 0, 0, 1};
    glm::vec2 origin{};
    glm::vec2 shift{};  ///< Whole numbers. Chunks that differ only in this have no cracks between them.
    glm::vec4 color{1};
    glm::vec4 clip{};       ///< Left, top, right and bottom, on whole pixels.
    float turned_clip = 0;  ///< One more than the index of the innermost, or 0.
    float snaps = 0;        ///< 1 if each quad is moved to whole pixels.
    glm::vec2 unused{};

    glm::vec2 turn(glm::vec2 local) const {
        return glm::vec2{axes.x, axes.y} * local.x + glm::vec2{axes.z, axes.w} * local.y;
    }
    glm::vec2 apply(glm::vec2 local) const { return turn(local + shift) + origin; }
    bool operator==(const Space&) const = default;
};

/// Some rows of one block, in one space; or a callback. All that is drawn reaches the planner as pieces.
struct Piece {
    const Quads* quads = nullptr;  ///< Null for a callback.
    RowMask rows;
    std::uint32_t block = 0;  ///< For a callback, its index in the frame.
    std::uint32_t space = 0;
    std::uint32_t keep = no_index;
    std::uint32_t place = 0;         ///< Of its first quad in a vertex buffer.
    std::uint32_t owner = no_index;  ///< The slot of the node whose content it is.
    std::uint32_t area = 0;          ///< About how many pixels each quad covers.
    std::uint16_t count = 0;
    std::uint8_t blends = 0;  ///< A bit for each that it may hold.
    Features features = 0;
    bool untested = false;  ///< Some of it may be out of view: leaving that in can spare an upload.

    bool is_callback() const { return quads == nullptr; }
    std::uint32_t first_row() const { return block * block_rows; }
    /// Calls `visit` with each of its rows of `quads`.
    template <class Visit>
    void for_each_row(const Visit& visit) const {
        rows.for_each([&, first = first_row()](std::uint32_t row) { visit(first + row); });
    }
    void narrow_to(const RowMask& kept) {
        rows = kept;
        count = static_cast<std::uint16_t>(kept.count());
    }
    /// Whether the two put the same rows in the same place, as far as a vertex buffer can tell.
    /// This one's spaces are numbered `renumbered` higher.
    bool holds_the_same(const Piece& other, std::uint32_t renumbered = 0) const {
        return quads == other.quads && block == other.block && space - renumbered == other.space &&
               place == other.place && rows == other.rows;
    }
};

/// Quads that may stay in a vertex buffer of their own, out of view or not.
struct Keep {
    enum class Kind : std::uint8_t { still, tiles, instances };

    Kind kind = Kind::still;
    std::uint64_t id = 0;           ///< The same from frame to frame.
    std::uint32_t first_space = 0;  ///< Its buffer counts spaces from here, so that other nodes leave it alone.
    std::uint32_t first_piece = 0;  ///< Into `Frame::kept`.
    std::uint32_t end_piece = 0;
};

/// What one view shows of a scene. It borrows the scene's quads, so it lasts until the scene is next edited.
struct Frame {
    std::vector<Piece> pieces;  ///< In painting order.
    std::vector<Space> spaces;
    std::vector<Keep> keeps;
    std::vector<Piece> kept;  ///< All that the keeps hold, by place.
    std::vector<std::shared_ptr<const Callback>> callbacks;
    std::vector<Picture> pictures;  ///< To be drawn before this frame, unless they are as before.
    std::shared_ptr<const MaterialTable> materials;
    /// By image, the part of its quad that is opaque: left, top, right and bottom, from 0 to 1.
    std::shared_ptr<const std::vector<glm::vec4>> opaque;
    glm::ivec2 size{};  ///< Of the framebuffer.
    Viewport viewport;
    const void* source = nullptr;  ///< The scene, for a renderer to know it again; null in a recording.
    Stamp stamp = 0;               ///< No earlier than any change to its quads.
};

/// From `Frame::opaque`, which may end before the images that have no such part.
inline glm::vec4 opaque_of(const std::vector<glm::vec4>& table, std::uint32_t image) {
    return image < table.size() ? table[image] : glm::vec4{};
}

/// The lines of a piece that have changed.
struct Changes {
    Bits moved = 0;
    Bits reshaped = 0;

    bool any() const { return (moved | reshaped) != 0; }
};

Changes changes_since(const Piece& piece, Stamp then);

std::size_t quad_count(std::span<const Piece> pieces);
/// The rows of the pieces, in order. For a recording and its plans, those are the numbers of its quads.
std::vector<std::uint32_t> rows_of(std::span<const Piece> pieces);

}  // namespace batchwork
