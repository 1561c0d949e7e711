#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "batchwork/figures.hpp"
#include "batchwork/node.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/view.hpp"
#include "frame/group_transform.hpp"
#include "frame/material_table.hpp"
#include "frame/quad_block.hpp"

namespace batchwork {

/// A frame is the same for every batching mode. Where a switch offers another way to the same picture, the frame
/// holds both ways, and each says under which state of the switch it is drawn.
using Conditions = std::uint8_t;
namespace condition {

inline constexpr Conditions with_caches = 1;
inline constexpr Conditions without_caches = 2;
inline constexpr Conditions with_occlusion = 4;
inline constexpr Conditions without_occlusion = 8;
inline constexpr Conditions all = 15;

constexpr Conditions met_by(const Switches& switches) {
    return (switches.caches ? with_caches : without_caches) | (switches.occlude ? with_occlusion : without_occlusion);
}
constexpr bool hold(Conditions required, Conditions met) {
    return (required & ~met) == 0;
}

}  // namespace condition

/// Names the quads of a span, and stays safe to compare after their block is gone.
struct SpanIdentity {
    std::uint64_t block_id = 0;
    std::uint16_t first = 0;
    std::uint16_t count = 0;
    std::uint32_t transform = 0;

    bool operator==(const SpanIdentity&) const = default;
};

/// Neighbouring quad commands of one block that share a transform, or else a user's callback.
struct QuadSpan {
    const QuadBlock* block = nullptr;
    std::uint16_t first = 0;
    std::uint16_t count = 0;
    std::uint32_t transform = 0;        ///< An index into `Pass::transforms`.
    std::uint32_t retained = no_index;  ///< An index into `Pass::retained`, if it belongs to such a group.
    std::uint32_t owner = no_index;     ///< The slot of its node, unless `QuadBlock::owners` has one for each quad.
    std::uint32_t callback = no_index;  ///< An index into `Pass::callbacks`.
    Conditions conditions = 0;
    bool skipped = false;  ///< It is out of view, and is listed only because its retained group holds it.

    bool is_callback() const { return callback != no_index; }
    std::uint32_t end() const { return first + count; }
    SpanIdentity identity() const { return {block != nullptr ? block->id : 0, first, count, transform}; }
    /// The same span, cut down to the quads of its block from `from` up to `to`.
    QuadSpan slice(std::uint32_t from, std::uint32_t to) const {
        QuadSpan part = *this;
        part.first = static_cast<std::uint16_t>(from);
        part.count = static_cast<std::uint16_t>(to - from);
        return part;
    }
};

/// Quads that may stay in a vertex buffer of their own, in view or not. Its spans follow one another in the pass.
struct RetainedGroup {
    enum class Kind : std::uint8_t { static_group, tiles, instances };

    Kind kind = Kind::static_group;
    std::uint64_t id = 0;  ///< The same from frame to frame.
};

/// All that is drawn into one framebuffer. A pass that traversal has just made borrows the scene's blocks, and lasts
/// until the scene is next edited or traversed. `copy_pass` makes one that owns its quads.
struct Pass {
    Image target;  ///< The image that it draws. With none, it draws into the bound framebuffer.
    /// The picture of a cached group stays among the images for as long as some pass holds this.
    std::shared_ptr<const void> target_lease;
    Conditions conditions = 0;        ///< Under which the pass is needed.
    std::uint32_t nested_passes = 0;  ///< So many of the passes just before it draw pictures that it may show.
    glm::ivec2 size{};                ///< Of the framebuffer.
    Viewport viewport;
    std::optional<Color> background = transparent;
    std::optional<Color> bars;

    std::vector<QuadSpan> spans;  ///< In drawing order.
    std::vector<GroupTransform> transforms;
    std::vector<RetainedGroup> retained;
    std::vector<std::shared_ptr<const Callback>> callbacks;
    std::shared_ptr<const MaterialTable> materials;
    /// By image, the part of its quad that is opaque: left, top, right and bottom, from 0 to 1. Without it, no quad
    /// is dropped as hidden.
    std::shared_ptr<const std::vector<glm::vec4>> opaque_rects;
    bool culled_exactly = true;  ///< False if a block that is mostly in view was taken whole.

    // Only a pass that owns its quads has these.
    std::shared_ptr<const QuadList> quads;  ///< In drawing order. An index into it is a quad's number.
    std::vector<Node> nodes;                ///< By quad.
    std::vector<std::uint32_t> span_ends;   ///< By span: the number of the quad after its last.
    std::vector<Image> images;              ///< Each image that the quads show, once, by rising index.

    /// O(log spans).
    const QuadSpan& span_of(std::uint32_t quad) const {
        return spans[std::ranges::upper_bound(span_ends, quad) - span_ends.begin()];
    }
    const GroupTransform& transform_of(std::uint32_t quad) const { return transforms[span_of(quad).transform]; }
};

using PassList = std::vector<std::shared_ptr<const Pass>>;

/// What one view shows of a scene.
struct Frame {
    /// The pictures of cached groups and post effects come before the passes that show them. The view's is last.
    PassList passes;
    /// By inset, the index of its first transform in the main pass. Each view's transforms follow those of the last.
    std::vector<std::uint32_t> inset_starts;

    const Pass& main_pass() const { return *passes.back(); }
    std::span<const std::shared_ptr<const Pass>> offscreen_passes() const { return {passes.begin(), passes.end() - 1}; }
};

/// Reads `Pass::opaque_rects`, which may end before the images that have no opaque part.
inline glm::vec4 opaque_rect_of(const std::vector<glm::vec4>& table, std::uint32_t image) {
    return image < table.size() ? table[image] : glm::vec4{};
}

inline std::size_t quad_count(std::span<const QuadSpan> spans) {
    std::size_t count = 0;
    for (const QuadSpan& span : spans) {
        count += span.count;
    }
    return count;
}

}  // namespace batchwork
