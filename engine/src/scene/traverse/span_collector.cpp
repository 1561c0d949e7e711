#include "scene/traverse/span_collector.hpp"

#include <algorithm>
#include <utility>

#include "batchwork/limits.hpp"
#include "frame/culling.hpp"

namespace batchwork {
namespace {

/// Fewer quads than this between two visible parts of a static group cost less to draw than a second draw call does.
constexpr std::size_t widest_drawn_gap = 4096;

}  // namespace

void SpanCollector::begin(const Setup& wanted) {
    setup = wanted;
    needs_a_view = false;
    offscreen_passes.clear();
    pass_->spans.clear();
    pass_->transforms.clear();
    pass_->retained.clear();
    pass_->callbacks.clear();
    pass_->culled_exactly = true;
    stack_.clear();
    adding_stack_ = in_inset_ = false;
    conditions_ = 0;
    retained_depth_ = 0;
    first_retained_span_ = no_index;
}

void SpanCollector::begin_inset(const ViewTransform& view) {
    flush();
    setup.view = view;
    in_inset_ = true;
}

Pass& SpanCollector::flush() {
    add_stack();
    end_retained();
    return *pass_;
}

SpanCollector::LazyTransform SpanCollector::transform_of(const GroupPlacement& placement) const {
    const Transform to_pixels = setup.view.to_pixels(placement);
    return {{.axes = glm::vec4{to_pixels.axes[0], to_pixels.axes[1]},
             .origin = to_pixels.origin,
             .color = placement.color,
             .clip = placement.clip,
             .rotated_clip = static_cast<float>(placement.rotated_clip)}};
}

std::uint32_t SpanCollector::index_of(LazyTransform& transform) {
    if (transform.index == no_index) {
        transform.index = pass_->transforms.size();
        pass_->transforms.push_back(transform.value);
    }
    return transform.index;
}

void SpanCollector::add(const QuadBlock& block, std::uint32_t first, std::uint32_t end, LazyTransform& transform,
                        Source source) {
    QuadSpan span = QuadSpan{.block = &block,
                             .owner = source.owner,
                             .conditions = static_cast<Conditions>(conditions_ | source.conditions)}
                        .slice(first, end);
    const Coverage coverage = coverage_of(block, transform.value);
    if (retained_depth_ != 0) {
        add_stack();
        if (first_retained_span_ == no_index) {  // Something has interrupted the group, so the rest is a new one.
            // An id holds a slot in its low bits, so this step gives one that no node has.
            start_retained({pass_->retained.back().kind, pass_->retained.back().id + limits::nodes});
        }
        span.transform = index_of(transform);
        span.retained = pass_->retained.size() - 1;
        span.skipped = coverage == Coverage::none;
        pass_->spans.push_back(span);
        return;
    }
    if (coverage == Coverage::none) {
        return;
    }

    const bool taken_whole = coverage == Coverage::all || (coverage == Coverage::most && source.may_skip_culling);
    const std::size_t first_visible = visible_.size();  // Not 0 if `flush` has led back here.
    taken_whole ? visible_.push_back(span) : append_visible(span, transform.value, visible_);
    if (visible_.size() != first_visible) {
        flush();
        pass_->culled_exactly &= !taken_whole || coverage == Coverage::all;
        const std::uint32_t index = index_of(transform);
        for (const QuadSpan& visible : std::span{visible_}.subspan(first_visible)) {
            pass_->spans.emplace_back(visible).transform = index;
        }
        visible_.resize(first_visible);
    }
}

void SpanCollector::add(const QuadList& quads, std::uint32_t first, std::uint32_t end, LazyTransform& transform,
                        Source source) {
    while (first < end) {
        const std::uint32_t from = first % quads_per_block;
        const std::uint32_t count = std::min(end - first, quads_per_block - from);
        add(quads.blocks()[first / quads_per_block], from, from + count, transform, source);
        first += count;
    }
}

void SpanCollector::add(const std::shared_ptr<const Callback>& callback, LazyTransform& transform) {
    flush();
    pass_->spans.push_back({.transform = index_of(transform),
                            .callback = static_cast<std::uint32_t>(pass_->callbacks.size()),
                            .conditions = conditions_});
    pass_->callbacks.push_back(callback);
}

void SpanCollector::set_conditions(Conditions conditions) {
    if (conditions != conditions_) {
        add_stack();
        conditions_ = conditions;
    }
}

void SpanCollector::open_retained(RetainedGroup::Kind kind, std::uint64_t id) {
    add_stack();
    if (!in_main_view() || retained_depth_++ != 0) {
        return;
    }
    const bool follows_tiles =
        first_retained_span_ != no_index && kind == RetainedGroup::Kind::tiles && pass_->retained.back().kind == kind;
    if (!follows_tiles) {
        end_retained();
        start_retained({kind, id});
    }
}

void SpanCollector::close_retained() {
    add_stack();
    retained_depth_ -= in_main_view() ? 1 : 0;
}

void SpanCollector::add_stack() {
    if (stack_.empty() || std::exchange(adding_stack_, true)) {
        return;
    }
    for (auto layer = stack_.begin(); layer != stack_.end(); ++layer) {
        (*layer)->add_to(*this, {layer + 1, stack_.end()});
    }
    stack_.clear();
    adding_stack_ = false;
}

void SpanCollector::start_retained(RetainedGroup group) {
    pass_->retained.push_back(group);
    first_retained_span_ = pass_->spans.size();
}

/// Has the gaps between the group's visible spans drawn too, where that spares a draw call at little cost.
void SpanCollector::end_retained() {
    if (first_retained_span_ == no_index) {
        return;
    }
    std::vector<QuadSpan>& spans = pass_->spans;
    const auto first = spans.begin() + std::exchange(first_retained_span_, no_index);
    const bool is_static = pass_->retained.back().kind == RetainedGroup::Kind::static_group;
    const auto next_with = [&](auto from, bool skipped) {
        return std::ranges::find(from, spans.end(), skipped, &QuadSpan::skipped);
    };
    auto visible = next_with(first, false);
    if (visible == spans.end()) {
        spans.erase(first, spans.end());
        return;
    }
    while (true) {
        const auto gap = next_with(visible, true);
        visible = next_with(gap, false);
        if (visible == spans.end()) {
            return;
        }
        if (!is_static || quad_count({gap, visible}) < widest_drawn_gap) {
            std::for_each(gap, visible, [](QuadSpan& span) { span.skipped = false; });
        }
    }
}

}  // namespace batchwork
