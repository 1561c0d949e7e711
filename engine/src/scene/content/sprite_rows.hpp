#pragma once

#include <array>
#include <cstring>

#include "frame/summary.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// Quads that follow from an image and a transform. Edits only mark their line, and `settle` does the work.
struct SpriteRows : Quads {
    std::vector<float> rotation;
    std::vector<glm::vec2> scale;
    std::vector<glm::vec2> anchor;
    std::vector<detail::Mark> moved;  ///< By line, for whole blocks.
    std::vector<detail::Mark> reshaped;
    std::vector<Bits> turned_lines;  ///< By block: those in which a move changes the offsets too.

    /// Rounds up to whole lines. New rows are blank.
    void resize(std::size_t rows);
    void mark_moved(std::uint32_t row) { moved[row / line_rows] = detail::Mark::dirty; }
    void mark_reshaped(std::uint32_t row) { reshaped[row / line_rows] = detail::Mark::dirty; }

    /// What a row covers of its image. With a material that is all of it, since a shader may paint anywhere.
    /// With no image it is a unit square.
    ImageShape image_shape(std::uint32_t row, const ImageShape* shapes) const {
        ImageShape shape =
            look::image(look[row]) == no_index ? ImageShape{{0, 0, 1, 1}, {1, 1}} : shapes[look::image(look[row])];
        if (material_of(row) != 0) {
            shape.quad = {0, 0, shape.size};
        }
        return shape;
    }

    /// Brings the marked lines up to date. `shape_of(row)` gives an `ImageShape`, and `finish(line)` may change a
    /// line's quads before they are summarised.
    template <class ShapeOf, class Finish>
    void settle(Stamp now, const ShapeOf& shape_of, const Finish& finish) {
        for (std::uint32_t block = 0; block < blocks.size(); ++block) {
            const Bits moved_lines = take_marks(moved, block);
            const Bits lines_to_shape = take_marks(reshaped, block) | (moved_lines & turned_lines[block]);
            if (lines_to_shape != 0) {
                Shapes shapes;
                for_each_bit(lines_to_shape, [&](std::uint32_t line) {
                    for (std::uint32_t row = line * line_rows; row < (line + 1) * line_rows; ++row) {
                        const ImageShape shape = shape_of(block * block_rows + row);
                        shapes.quad[row] = shape.quad;
                        shapes.size[row] = shape.size;
                    }
                });
                shape_lines(block, lines_to_shape, shapes);
                for_each_bit(lines_to_shape, [&](std::uint32_t line) { finish(block * block_lines + line); });
            }
            if ((moved_lines | lines_to_shape) != 0) {
                close_block(block, moved_lines, lines_to_shape, now);
            }
        }
    }
    /// For rows that show images and have no parents.
    void settle(ImageStore& images);

    /// Whole shapes are copied here row by row, which is quicker than gathering each of their fields.
    struct Shapes {
        std::array<glm::vec4, block_rows> quad;
        std::array<glm::vec2, block_rows> size;
    };

private:
    static Bits take_marks(std::vector<detail::Mark>& marks, std::uint32_t block) {
        std::array<std::uint64_t, 2> bytes;
        std::memcpy(bytes.data(), &marks[block * block_lines], sizeof bytes);
        if ((bytes[0] | bytes[1]) == 0) {
            return 0;
        }
        std::memset(&marks[block * block_lines], 0, sizeof bytes);
        constexpr std::uint64_t gather_low_bits = 0x0102040810204080;
        return static_cast<Bits>(bytes[0] * gather_low_bits >> 56 | bytes[1] * gather_low_bits >> 56 << 8);
    }
    void shape_lines(std::uint32_t block, Bits which, const Shapes& shapes);
    void close_block(std::uint32_t block, Bits moved_lines, Bits shaped_lines, Stamp now);
};

}  // namespace batchwork
