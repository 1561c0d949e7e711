#include "scene/traverse/traverser.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

/// The part of a group's coordinates that a transform may show, with a margin for snapping and rounding.
CullRect visible_rect(const Transform& to_pixels, glm::vec4 clip) {
    constexpr double margin_in_pixels = 2;
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Transform to_local = to_pixels.inverse();
    if (!std::isfinite(to_local.origin.x + to_local.origin.y)) {
        return {glm::vec2{-infinity}, glm::vec2{infinity}};
    }
    Aabb bounds;
    bounds.add(to_local, glm::dvec2{clip.x, clip.y} - margin_in_pixels, glm::dvec2{clip.z, clip.w} + margin_in_pixels);
    const glm::dvec2 rounding = (glm::abs(bounds.low) + glm::abs(bounds.high)) * 0x1p-20;
    return {bounds.low - rounding, bounds.high + rounding};
}

/// Whether enough of a list was in view, when it was last written, that culling its nodes would spare little.
bool is_largely_in_view(const CommandList& list, const CullRect& view) {
    constexpr float least_share = 0.3F;
    return std::ranges::all_of(list.quads.blocks(), [&](const QuadBlock& block) {
        const glm::vec2 low = block.summary.least_corner + block.summary.least_reach;
        const glm::vec2 high = block.summary.greatest_corner + block.summary.greatest_reach;
        const glm::vec2 share = glm::max(glm::min(high, view.high) - glm::max(low, view.low), 0.0F) / (high - low);
        return share.x * share.y >= least_share;
    });
}

/// Whether the content of a node may show within the view of the transform group that it is in.
bool may_show(const NodeStore& nodes, const CommandList::EmbeddedNode& node, const CullRect& view) {
    const Axes& axes = node.parent.axes;
    const glm::vec2 scale = glm::abs(nodes.records[node.slot].scale);
    const glm::vec2 stretch = glm::abs(axes.x_axis()) + glm::abs(axes.y_axis());
    return view.may_meet(to_point(node.parent.origin + axes * to_float4(nodes.positions[node.slot])),
                         nodes.records[node.slot].reach * std::max(scale.x, scale.y) * std::max(stretch.x, stretch.y));
}

GroupPlacement place_node(const NodeStore& nodes, std::uint32_t slot, const GroupPlacement& parent) {
    return parent.below(nodes.local_transform(slot), normalized_color(unpack(nodes.records[slot].color)));
}

}  // namespace

CacheWays cache_ways_for(const Switches& switches) {
    // Where buffers are retained or tiles covered, a picture between two of them decides whether they are joined.
    const bool pictures_matter = switches.static_buffers || switches.instancing || switches.occlude;
    return switches.caches ? CacheWays::picture : pictures_matter ? CacheWays::both : CacheWays::plain;
}

void Traverser::release_frame() {
    frame_.passes.clear();
    for (Traverser* level = this; level != nullptr; level = level->inner_.get()) {
        level->collector_.offscreen_passes.clear();
        level->collector_.pass()->materials.reset();
        level->collector_.pass()->opaque_rects.reset();
    }
}

const Frame& Traverser::traverse(SceneGraph& scene, const View& view, CacheWays ways) {
    const ViewTransform view_transform = ViewTransform::of(view);
    release_frame();
    ways_ = ways;
    scene.update();

    // A snapping view moves a content as a whole, so its quads must keep a transform of their own.
    inlines_ = !view.snap_to_pixels && std::ranges::none_of(view.insets, &View::snap_to_pixels);
    view_key_ = {view_transform.viewport()};
    begin(scene, {.view = view_transform, .seconds = scene.animator.seconds(), .frame = close_version()});
    add_view();
    frame_.inset_starts.clear();
    for (const View& inset : view.insets) {
        frame_.inset_starts.push_back(collector_.flush().transforms.size());
        add_inset(inset, view);
    }

    Pass& pass = finish();
    pass.opaque_rects = scene.image_store.opaque_rects();
    pass.size = view.size;
    pass.viewport = view_transform.viewport();
    pass.background = view.background;
    pass.bars = view.bars;
    frame_.passes = collector_.offscreen_passes;
    frame_.passes.push_back(collector_.pass());
    return frame_;
}

void Traverser::begin(SceneGraph& scene, const SpanCollector::Setup& setup) {
    scene_ = &scene;
    collector_.begin(setup);
    // These hold something only if the last frame threw.
    open_.clear();
    lists_.clear();
    placed_.clear();
    cache_scopes_.clear();
    runs_.clear();
}

Pass& Traverser::finish() {
    Pass& pass = collector_.flush();
    pass.materials = scene_->material_table.table();
    return pass;
}

void Traverser::add_inset(const View& inset, const View& outer) {
    const ViewTransform view = ViewTransform::of(inset, outer);
    view_key_ = {view.viewport(), view_key_.inset + 1};
    collector_.begin_inset(view);
    if (inset.background && inset.background->a != 0) {
        const QuadCommand square{{0, 0}, {1, 0}, {0, 1}, {packed_white, quad_flags::of(no_index, Blend::normal)}};
        unit_square_.assign(std::array{square}, nullptr);
        const Viewport area = view.viewport();
        SpanCollector::LazyTransform transform{{.axes = {area.size.x, 0, 0, area.size.y},
                                                .origin = area.at,
                                                .color = normalized_color(*inset.background),
                                                .clip = view.area}};
        collector_.add(unit_square_, transform, {.owner = 0});
    }
    add_view();
}

void Traverser::add_view() {
    constexpr std::uint32_t root = 0;
    if (!scene_->has(root, node_flags::hidden)) {
        enter_group(*scene_->groups[root], place_node(*scene_, root, {.world = {}, .clip = collector_.setup.view.area}),
                    {.layer = scene_->has(root, node_flags::has_layer) ? scene_->layers[root] : 0});
        add_open_groups();
    }
}

void Traverser::add_open_groups() {
    while (!open_.empty()) {
        OpenGroup& open = open_.back();
        if (open.next_list == lists_.size()) {
            lists_.resize(open.first_list);
            open_.pop_back();
        } else if (const VisibleList list = lists_[open.next_list]; open.next_item == list.commands->items.size()) {
            open.next_list += 1;
            open.next_item = 0;
        } else {
            visit_item(open, list, list.commands->items[open.next_item++]);
        }
    }
    collect_runs();
}

/// It may open a group, after which `open` is no longer valid.
void Traverser::visit_item(const OpenGroup& open, const VisibleList& list, const CommandList::Item& item) {
    const CommandList::EmbeddedNode* node = item.node != no_index ? &list.commands->nodes[item.node] : nullptr;
    const auto placement_of_node = [&] {
        const GroupPlacement& group = placed_[open.placed].placement;
        const Inherited& parent = node->parent;
        return node->slot == open.slot
                   ? group
                   : place_node(*scene_, node->slot,
                                group.below({{parent.axes.x_axis(), parent.axes.y_axis()}, to_point(parent.origin)},
                                            std::bit_cast<glm::vec4>(parent.color)));
    };
    if (node != nullptr && node->is_group) {
        return enter_group(
            *scene_->groups[node->slot], placement_of_node(),
            {item.layer, open.scope.static_group, open.scope.cache, open.scope.cache_depth, open.scope.effect_depth});
    }
    const std::optional<Conditions> conditions = conditions_in(open.scope, item.layer);
    if (!conditions) {
        return;
    }
    Run run{
        .layer = item.layer, .placed = open.placed, .static_group = open.scope.static_group, .conditions = *conditions};
    if (node == nullptr) {
        run.may_skip_culling = list.may_skip_culling;
        run.quads = &list.commands->quads;
        run.first = item.first;
        run.end = item.end;
        runs_.push_back(run);
    } else if (run.static_group != no_index || may_show(*scene_, *node, open.view)) {
        GroupPlacement placement = placement_of_node();
        placement.world = placement.world * scene_->content_anchoring(node->slot);
        placement.snap_point = placement.world.origin;
        run.placed = placed_.size();
        run.owner = node->slot;
        placed_.push_back({placement, {}});
        runs_.push_back(run);
    }
}

void Traverser::enter_group(TransformGroup& group, GroupPlacement placement, Scope scope) {
    if (collector_.setup.unbounded && group.scroll.factor != glm::vec2{1}) {
        collector_.needs_a_view = true;
    }
    if (!apply_group_options(placement, group, collector_.setup.view, collector_.pass()->transforms)) {
        return;
    }
    if (group.is_static && scope.static_group == no_index && collector_.in_main_view()) {
        scope.static_group = group.slot;
    }
    const bool is_effect = group.cache && scene_->has(group.slot, node_flags::has_material);
    std::int16_t& depth = is_effect ? scope.effect_depth : scope.cache_depth;
    const bool may_have_picture = group.cache && depth < limits::cache_nesting;
    depth += may_have_picture ? 1 : 0;
    if (may_have_picture && add_cached_picture(group, placement, scope)) {
        // In a static group, the plain way's quads decide which gaps are drawn.
        const bool is_only_way = is_effect || (ways_ == CacheWays::picture && scope.static_group == no_index);
        if (is_only_way && !scene_->has_layers()) {
            return;
        }
        cache_scopes_.push_back({scope.layer, is_only_way, scope.cache});
        scope.cache = cache_scopes_.size() - 1;
    }
    open_group(group, placement, scope);
}

void Traverser::open_group(TransformGroup& group, const GroupPlacement& placement, Scope scope) {
    const ViewTransform& view = collector_.setup.view;
    Placed& placed = placed_.emplace_back(Placed{placement, collector_.transform_of(placement)});
    placed.transform.value.snaps = view.snaps ? 1 : 0;
    const CullRect rect = visible_rect(view.to_pixels(placement), placement.clip);
    open_.push_back(
        {group.slot, static_cast<std::uint32_t>(placed_.size() - 1), scope, rect, lists_.size(), lists_.size()});
    list_visible_children(group, rect, scope);
}

/// Appends to `lists_` the commands of the group's children that may be in view, in drawing order.
void Traverser::list_visible_children(TransformGroup& group, const CullRect& view, Scope scope) {
    ChildList& children = group.children;
    const CommandList::Context context{scope.layer, inlines_};
    // A static group's buffer, and a cached group's picture, also hold what is out of view.
    const bool keeps_all = scope.static_group != no_index || collector_.setup.unbounded;
    // This reads the dirty flags that setters have left. It applies plain moves to the commands that chunks have
    // stored, and marks a chunk as stale for any other edit.
    children.update(*scene_, sorter_, collector_.setup.frame, group.weight, keeps_all);
    children.find_candidates(view);
    survivors_.clear();

    if (!children.in_drawing_order()) {  // Cull, then sort, then walk.
        for (ChildChunk& chunk : children.chunks()) {
            children.cull(*scene_, chunk, view, survivors_);
        }
        sorter_.sort(*scene_, group.slot, survivors_);
        return write_survivors(group, context);
    }

    // No sorting is needed, so each chunk may keep its commands from frame to frame.
    const bool may_skip_culling = children.added_in_order() && scene_->size() >= SpanCollector::many_quads;
    for (ChildChunk& chunk : children.chunks()) {
        if (chunk.stale || chunk.commands.context != context) {
            const bool was_stored = chunk.state == ChildChunk::State::stored;
            const bool skips_cull = keeps_all || (was_stored && is_largely_in_view(chunk.commands, view));
            if (!skips_cull && children.cull(*scene_, chunk, view, survivors_) == CullResult::appended_survivors) {
                continue;
            }
            store_chunk(group, chunk, context);
        }
        write_survivors(group, context);  // Those of the culled chunks before this one.
        lists_.push_back({&chunk.commands, may_skip_culling && chunk.mostly_passed});
    }
    write_survivors(group, context);
}

/// Walks all of a chunk's children, and keeps their commands for later frames.
void Traverser::store_chunk(TransformGroup& group, ChildChunk& chunk, CommandList::Context context) {
    // Preparing to apply moves in place is wasted on a chunk that other edits make stale in every frame.
    const bool tracks_moves = chunk.state != ChildChunk::State::stored || chunk.busy_frames == 0;
    chunk.state = ChildChunk::State::stored;
    chunk.stale = false;
    writer_.write(*scene_, group.slot, group.children.entries_of(chunk), context, chunk.commands,
                  tracks_moves ? chunk.dirty_flags : no_index);
}

/// Writes the children that have passed the cull into lists that last for this frame only.
void Traverser::write_survivors(TransformGroup& group, CommandList::Context context) {
    // A chunk's worth at a time stays in the processor's nearest cache.
    const std::size_t step = group.children.chunk_capacity();
    for (std::size_t first = 0; first < survivors_.size(); first += step) {
        CommandList& list = group.children.next_temporary_list();
        writer_.write(*scene_, group.slot,
                      std::span{survivors_}.subspan(first, std::min(step, survivors_.size() - first)), context, list);
        lists_.push_back({&list, false});
    }
    survivors_.clear();
}

std::optional<Conditions> Traverser::conditions_in(Scope scope, int layer) const {
    if (!collector_.setup.view.shows(layer)) {
        return std::nullopt;
    }
    Conditions conditions = 0;
    for (std::uint32_t index = scope.cache; index != no_index; index = cache_scopes_[index].outer) {
        if (const CacheScope& cache = cache_scopes_[index]; cache.layer == layer) {
            if (cache.is_only_way) {
                return std::nullopt;
            }
            conditions = condition::without_caches;
        }
    }
    return conditions;
}

void Traverser::collect_runs() {
    run_order_.clear();
    for (std::uint32_t i = 0; i < runs_.size(); ++i) {
        run_order_.push_back({sort_key(runs_[i].layer), i});
    }
    radix_sort(run_order_, sort_scratch_);

    // The runs of a static group that are in one layer follow one another, and share a vertex buffer.
    std::optional<std::uint64_t> open_id;
    for (const SortItem order : run_order_) {
        const Run& run = runs_[order.value];
        const std::optional<std::uint64_t> id =
            run.static_group == no_index
                ? std::nullopt
                : std::optional{static_cast<std::uint64_t>(run.layer) << 32 | run.static_group};
        if (id != open_id) {
            if (open_id) {
                collector_.close_retained();
            }
            if (id) {
                collector_.open_retained(RetainedGroup::Kind::static_group, *id);
            }
            open_id = id;
        }
        collect_run(run);
    }
    if (open_id) {
        collector_.close_retained();
    }
    collector_.set_conditions(0);
    runs_.clear();
    placed_.clear();
    cache_scopes_.clear();
}

void Traverser::collect_run(const Run& run) {
    Placed& placed = placed_[run.placed];
    collector_.set_conditions(run.conditions);
    if (run.quads == nullptr) {
        return scene_->contents[run.owner]->collect(collector_, placed.placement, run.owner);
    }
    collector_.add(*run.quads, run.first, run.end, placed.transform,
                   {.owner = run.owner, .may_skip_culling = run.may_skip_culling});
    if (run.picture != nullptr && placed.transform.index != no_index) {
        std::ranges::copy(run.picture->passes(), std::back_inserter(collector_.offscreen_passes));
    }
}

}  // namespace batchwork
