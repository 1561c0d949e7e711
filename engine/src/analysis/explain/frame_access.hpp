// Questions about the quads of a recorded pass, which are named by their numbers.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <vector>

#include "base/transform.hpp"
#include "batch/draw_planner.hpp"
#include "frame/pass_copy.hpp"
#include "frame/recording_state.hpp"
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

Footprint footprint_of(const Pass& pass, std::uint32_t quad);
Fill fill_of(const Pass& pass, std::uint32_t quad, const ImageList& images);
/// From the unit square to the innermost rotated clip. All zero if there is none.
Transform rotated_clip_of(const Pass& pass, std::uint32_t quad);
/// An index into the images, or `no_index` for a quad that has none.
inline std::uint32_t image_of(const Pass& pass, std::uint32_t quad) {
    return (*pass.quads)[quad].image();
}
/// By quad, an index into the keys of `materials`, which it assigns.
std::vector<std::uint32_t> number_materials(const Pass& pass, const TextureMap& textures, const BatchRules& rules,
                                            MaterialKeys& materials);

/// Whether `with_quads` and `with_blend` give what editing a scene of so many nodes would, as far as the frame can
/// tell. An edit may also redraw a cache, regroup buffers, cover tiles, change what is culled or move a callback, and
/// a recording does not say how.
bool edits_are_predictable(const RecordingState& recording, const Switches& switches, std::size_t nodes);

/// A copy in which `quads` have another blend.
Pass with_blend(const Pass& pass, std::span<const std::uint32_t> quads, Blend blend);

}  // namespace batchwork::analysis
