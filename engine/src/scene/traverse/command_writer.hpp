#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/command_buffer.hpp"

namespace batchwork {

/// Walks children of a transform group depth first, and writes a quad command for each sprite that it meets.
/// It keeps its memory, so a warm frame allocates nothing.
class CommandWriter {
public:
    /// Fills `list` from `entries`, which are at most 512 of a group's `ChildList`, in drawing order.
    ///
    /// With `dirty_flags`, the first flag of a stored chunk's set, the list tracks moves: each node that is met is
    /// given the flag that its edits must set.
    void write(SceneGraph& scene, std::uint32_t group, std::span<const std::uint32_t> entries,
               CommandList::Context context, CommandList& list, std::uint32_t dirty_flags = no_index);

private:
    template <bool TracksMoves>
    class Walk;

    CommandBuffer buffer_;
    SiblingSorter sorter_;
    std::vector<std::uint32_t> sorted_children_;  ///< A stack, with a part for each sorted parent that is being walked.
};

}  // namespace batchwork
