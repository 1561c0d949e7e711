#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/content/sprite_geometry.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {

/// Walks children of a transform group depth first, and writes a quad command for each sprite that it meets.
/// It keeps its memory, so a warm frame allocates nothing.
class CommandWriter {
public:
    /// Fills `list` from `entries`, which are some of a group's `ChildList`, in drawing order.
    ///
    /// With `dirty_flags`, the first flag of a retained chunk's set, the list tracks moves: each node that is met is
    /// given the flag that its edits must set.
    void write(SceneGraph& scene, std::uint32_t group, std::span<const std::uint32_t> entries,
               CommandList::Context context, CommandList& list, std::uint32_t dirty_flags = no_index);

private:
    template <bool TracksMoves>
    void write_entries(std::span<const std::uint32_t> entries);
    template <bool TracksMoves>
    void write_node(std::uint32_t slot, const Inherited& parent);
    template <bool TracksMoves>
    void write_subtree(std::uint32_t slot, const Inherited& parent);
    template <bool TracksMoves>
    void write_picture(std::uint32_t slot, const Inherited& parent, const Inherited& own);
    template <bool TracksMoves>
    void write_sprite(std::uint32_t slot, const Inherited& parent);
    template <bool TracksMoves>
    void write_quad(std::uint32_t slot, const SpriteGeometry& geometry, std::uint32_t flags, const Inherited& parent);

    /// Writes the picture of the group itself, whose transform and colour its `GroupTransform` applies.
    void write_group_picture(const Inherited& top);
    void write_content(std::uint32_t slot, const Inherited& parent, const Inherited& own);
    /// Appends a quad that cannot follow a move without a new walk.
    void append_fixed(std::uint32_t slot, const Quad& quad);
    void embed(std::uint32_t slot, const Inherited& parent, int layer);
    /// Says which layer the next quads are in.
    void begin_item(int layer);
    void end_item();
    void grow();

    void sort_by_layer();
    void store();
    void assign_dirty_flags();

    SceneGraph* scene_ = nullptr;
    CommandList* list_ = nullptr;
    std::uint32_t group_ = 0;
    std::uint32_t dirty_flags_ = no_index;

    /// The quads written so far, as parallel arrays that are all at least `count_` long.
    struct Quads {
        std::vector<QuadCommand> commands;
        std::vector<QuadDetail> details;
        std::vector<std::uint32_t> owners;
        std::vector<glm::vec2> offsets;  ///< As in `CommandList`. Written only when moves are tracked.

        void resize(std::size_t size);
    };
    Quads quads_;
    Quads sorted_quads_;
    std::size_t count_ = 0;
    std::size_t capacity_ = 0;
    CommandList::Item open_item_;

    SiblingSorter sorter_;
    std::vector<std::uint32_t> sorted_children_;  ///< A stack, with a part for each sorted parent that is being walked.
    std::vector<SortItem> item_order_;
    std::vector<SortItem> sort_scratch_;
    std::vector<CommandList::Item> unsorted_items_;
};

}  // namespace batchwork
