#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

#include "base/rect.hpp"
#include "batchwork/scene.hpp"
#include "frame/recording_state.hpp"

namespace batchwork::analysis {

/// What it takes to predict an edit of a scene, copied so that another thread can read it. It has an entry for each
/// node that a frame shows, for each frozen node, and for all above those.
struct Outline {
    struct Entry {
        Node node;
        std::uint32_t parent;  ///< An earlier entry, or `no_index`.
        std::uint32_t image;   ///< Its index, or `no_index`.
        std::uint32_t id;      ///< Into `ids`, or `no_index`.
        int layer;             ///< Its own or the inherited one.
        bool inherits_layer;
        Blend blend;
        /// The frame does not tell what editing it would do. It is part of a picture or a vertex buffer that the edit
        /// would rebuild, perhaps bringing it into view, or it is a captured frame.
        bool frozen;
    };

    /// The main view or an inset. Its quads are sorted by layer, and leave out an inset's background.
    struct ShownView {
        std::uint32_t first_quad;
        std::uint32_t end_quad;
        glm::ivec2 layers;  ///< As in `View`.
    };

    std::vector<Entry> entries;
    std::vector<std::uint32_t> entry_of_quad;  ///< `no_index` for an inset's background.
    std::vector<std::string> ids;
    std::vector<ShownView> views;
    std::vector<int> layers_in_use;  ///< Of the whole scene, rising.

    Outline() = default;
    /// Empty if no edit is predictable under these switches, if the scene has lost a node of the frame, or if it has
    /// its layers in another order by now. O(nodes of the scene).
    Outline(const Scene& scene, const RecordingState& recording, const Switches& switches);

    /// The quad must be one of a `ShownView`.
    int layer_of(std::uint32_t quad) const { return entries[entry_of_quad[quad]].layer; }

    /// Whether `lift` can make room above `layer`, without moving a frozen node to do so, and without carrying any
    /// layer into or out of the range that a view draws.
    bool can_lift_from(int layer) const;
};

}  // namespace batchwork::analysis
