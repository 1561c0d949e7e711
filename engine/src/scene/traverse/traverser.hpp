#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "scene/traverse/command_writer.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork {

/// Which ways of drawing a plain cached group a frame holds.
enum class CacheWays : std::uint8_t { both, picture, plain };

/// The least that a frame needs in order to be drawn under these switches, with the counts that a recording gives.
CacheWays cache_ways_for(const Switches& switches);

/// Turns a scene into a frame. For each transform group it culls the children, sorts those that are left, and has a
/// `CommandWriter` walk them. Children whose commands are still right from an earlier frame skip all three steps.
///
/// It keeps its memory, so a warm frame allocates nothing.
class Traverser {
public:
    /// The frame lasts until the next call, or until the scene or its images are edited, or it is traversed again.
    const Frame& traverse(SceneGraph& scene, const View& view, CacheWays ways = CacheWays::both);
    /// Ends the frame early. While it lasts, changing an image or a material copies the table that it shares.
    void release_frame();

private:
    /// A transform group, a content or a cached picture, as the current view sees it.
    struct Placed {
        GroupPlacement placement;
        SpanCollector::LazyTransform transform;
    };
    /// Quads of one layer that share a transform. With no quads, it stands for the content of the node `owner`.
    struct Run {
        int layer = 0;
        std::uint32_t placed = 0;
        std::uint32_t static_group = no_index;  ///< The slot of the outermost one around it.
        Conditions conditions = 0;
        bool may_skip_culling = false;
        const QuadList* quads = nullptr;
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::uint32_t owner = no_index;
        const CachedPicture* picture = nullptr;  ///< If the run shows one.
    };
    /// A cached group whose picture takes the place of the runs in its own layer.
    struct CacheScope {
        int layer;
        bool is_only_way;  ///< Those runs are left out, and not kept for when caches are off.
        std::uint32_t outer;
    };
    /// What a transform group takes from those around it.
    struct Scope {
        int layer = 0;
        std::uint32_t static_group = no_index;
        std::uint32_t cache = no_index;  ///< An index into `cache_scopes_`.
        /// How many plain cached groups are around it, with or without a picture, and how many post effects.
        std::int16_t cache_depth = 0;
        std::int16_t effect_depth = 0;
    };
    /// A command list that the current view may show.
    struct VisibleList {
        const CommandList* commands;
        bool may_skip_culling;
    };
    /// A transform group that is being visited. Its lists are those of `lists_` from `first_list` on.
    struct OpenGroup {
        std::uint32_t slot;
        std::uint32_t placed;
        Scope scope;
        CullRect view;
        std::size_t first_list;
        std::size_t next_list;
        std::size_t next_item = 0;
    };

    void begin(SceneGraph& scene, const SpanCollector::Setup& setup);
    Pass& finish();
    void add_inset(const View& inset, const View& outer);
    void add_view();

    /// Turns the open groups, and all below them, into runs, and hands those to the collector layer by layer.
    void add_open_groups();
    void visit_item(const OpenGroup& open, const VisibleList& list, const CommandList::Item& item);
    void enter_group(TransformGroup& group, GroupPlacement placement, Scope scope);
    void open_group(TransformGroup& group, const GroupPlacement& placement, Scope scope);
    void list_visible_children(TransformGroup& group, const CullRect& view, Scope scope);
    void store_chunk(TransformGroup& group, ChildChunk& chunk, CommandList::Context context);
    void write_survivors(TransformGroup& group, CommandList::Context context);
    /// Nothing if the layer is not drawn here.
    std::optional<Conditions> conditions_in(Scope scope, int layer) const;
    void collect_runs();
    void collect_run(const Run& run);

    // In scene/cache/caching.cpp.
    class PictureUpdate;
    /// Adds a run for the group's picture. Returns false if the group can only be drawn plainly.
    bool add_cached_picture(TransformGroup& group, const GroupPlacement& placement, Scope scope);
    /// Has the inner traverser collect the part of the group that is in the group's own layer.
    Pass& collect_picture(TransformGroup& group, GroupPlacement placement, Scope scope, ViewTransform view,
                          bool unbounded);

    SceneGraph* scene_ = nullptr;
    bool inlines_ = true;          ///< As in `CommandList::Context`.
    bool in_plain_cache_ = false;  ///< It collects the picture of a cached group that has no material.
    CacheWays ways_ = CacheWays::both;
    ViewKey view_key_;
    Frame frame_;
    SpanCollector collector_;
    CommandWriter writer_;
    SiblingSorter sorter_;
    QuadList unit_square_;
    std::unique_ptr<Traverser> inner_;  ///< For the pictures of cached groups.

    std::vector<OpenGroup> open_;
    std::vector<VisibleList> lists_;
    std::vector<Placed> placed_;
    std::vector<CacheScope> cache_scopes_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> survivors_;
    std::vector<SortItem> run_order_;
    std::vector<SortItem> sort_scratch_;
};

}  // namespace batchwork
