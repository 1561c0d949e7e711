// All that analysis knows of how frames and plans are stored.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <vector>

#include "batch/frame_planner.hpp"
#include "core/recorded_frame.hpp"
#include "image/image_store.hpp"

namespace batchwork::analysis {

/// A quad in pixels of the view: its points are corner + [0, 1] across + [0, 1] down.
struct Footprint {
    glm::vec2 corner;
    glm::vec2 across;
    glm::vec2 down;

    std::array<glm::vec2, 4> corners() const {
        return {corner, corner + across, corner + across + down, corner + down};
    }
};

/// What a quad is filled with.
struct Fill {
    glm::vec4 part;  ///< Of its image: x, y, width, height.
    glm::vec4 tint;  ///< Straight alpha, from 0 to 1.
    Blend blend;
};

Footprint footprint_of(const RecordedFrame& frame, std::uint32_t quad);
Fill fill_of(const RecordedFrame& frame, std::uint32_t quad, const ImageList& images);
/// An index into the images, or `no_index` for a quad that has none.
std::uint32_t image_of(const RecordedFrame& frame, std::uint32_t quad);
/// By quad, an index into the keys of `materials`, which it assigns.
std::vector<std::uint32_t> number_materials(const RecordedFrame& frame, const TextureMap& textures,
                                            const BatchRules& rules, Materials& materials);

/// The quads of a recorded frame's plan, in the order drawn. A batch's `first` and `count` index them.
std::vector<std::uint32_t> drawn_quads(const DrawPlan& plan);

/// The same quads, painted in `order`. It borrows from `frame`.
Frame reordered(const RecordedFrame& frame, std::span<const std::uint32_t> order);
/// A copy in which `quads` have another blend.
std::unique_ptr<RecordedFrame> reblended(const RecordedFrame& frame, std::span<const std::uint32_t> quads, Blend blend);

}  // namespace batchwork::analysis
