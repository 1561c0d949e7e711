// All that analysis knows of how frames and plans are stored.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <vector>

#include "base/transform.hpp"
#include "batch/frame_planner.hpp"
#include "frame/recorded_frame.hpp"
#include "image/image_store.hpp"

namespace batchwork::analysis {

/// A quad in pixels of the view: its points are corner + [0, 1] across + [0, 1] down.
struct Footprint {
    glm::vec2 corner;
    glm::vec2 across;
    glm::vec2 down;
    bool triangle = false;  ///< Only the half nearest to `corner`.

    glm::vec2 at(glm::vec2 along) const { return corner + across * along.x + down * along.y; }
    std::array<glm::vec2, 4> corners() const { return {corner, at({1, 0}), at({triangle ? 0 : 1, 1}), at({0, 1})}; }
};

/// What a quad is filled with.
struct Fill {
    Footprint part;  ///< In pixels of its untrimmed image.
    glm::vec4 tint;  ///< Straight alpha, from 0 to 1.
    Blend blend;
    bool disc;
};

Footprint footprint_of(const RecordedFrame& frame, std::uint32_t quad);
Fill fill_of(const RecordedFrame& frame, std::uint32_t quad, const ImageList& images);
/// The upright clips and the viewport together: left, top, right and bottom.
glm::vec4 clip_of(const RecordedFrame& frame, std::uint32_t quad);
/// From the unit square to the innermost turned clip. All zero if there is none.
Transform turned_clip_of(const RecordedFrame& frame, std::uint32_t quad);
/// Turned clips count too.
bool passes_clips(const RecordedFrame& frame, std::uint32_t quad, glm::vec2 point);
/// An index into the images, or `no_index` for a quad that has none.
std::uint32_t image_of(const RecordedFrame& frame, std::uint32_t quad);
/// By quad, an index into the keys of `materials`, which it assigns.
std::vector<std::uint32_t> number_materials(const RecordedFrame& frame, const TextureMap& textures,
                                            const BatchRules& rules, Materials& materials);

/// The quads of a recorded frame's plan, in the order drawn. A batch's `first` and `count` index them.
std::vector<std::uint32_t> drawn_quads(const DrawPlan& plan);

/// Whether `reordered` and `reblended` give what editing the scene would. An edit may also redraw a cache, regroup
/// buffers or move a callback, and a recording cannot tell how.
bool edits_are_predictable(const RecordedFrame& plain, const Switches& switches);
/// How many hidden quads the planner finds depends on how they fall into blocks, which an edit changes. This has it
/// look for none, or for all.
void set_search_for_hidden(Frame& frame, bool thorough);

/// The same quads, painted in `order`. It borrows from `frame`.
Frame reordered(const RecordedFrame& frame, std::span<const std::uint32_t> order);
/// A copy in which `quads` have another blend.
std::unique_ptr<RecordedFrame> reblended(const RecordedFrame& frame, std::span<const std::uint32_t> quads, Blend blend);

}  // namespace batchwork::analysis
