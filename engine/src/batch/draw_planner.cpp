#include "batch/draw_planner.hpp"

#include <algorithm>
#include <utility>

namespace batchwork {
namespace {

bool is_drawn(const QuadSpan& span, Conditions met) {
    return !span.skipped && condition::hold(span.conditions, met);
}

bool draws_rotated_clips(const Pass& pass, Conditions met) {
    const auto has_one = [](const GroupTransform& transform) { return transform.rotated_clip != 0; };
    return std::ranges::any_of(pass.transforms, has_one) && std::ranges::any_of(pass.spans, [&](const QuadSpan& span) {
               return is_drawn(span, met) && has_one(pass.transforms[span.transform]);
           });
}

/// Reuses the memory of `rules`.
void set_rules(BatchRules& rules, const Pass& pass, const Settings& settings, const ImageList& images,
               const TextureMap& textures) {
    rules.switches = settings.batching;
    rules.capacity = settings.capacity;
    rules.rotated_clips = draws_rotated_clips(pass, condition::met_by(settings.batching));
    // Counts must not depend on the device, so they assume the smallest one that takes these settings.
    constexpr int samplers_of_a_material = 3;
    const int samplers =
        (settings.textures <= limits::guaranteed_textures ? limits::guaranteed_textures : limits::textures_per_draw) -
        (rules.rotated_clips ? 1 : 0);
    rules.slots = std::min(settings.textures, samplers);
    rules.material_slots = std::min(settings.textures, samplers - samplers_of_a_material);
    rules.mipmaps = settings.atlas.mipmaps > 0;
    rules.pinned.clear();
    for (const Image image : settings.pinned) {
        if (rules.pinned.size() + 1 < (pass.materials ? rules.material_slots : rules.slots) &&
            contains(images, image) && std::ranges::count(rules.pinned, textures.of_image[image.index]) == 0) {
            rules.pinned.push_back(textures.of_image[image.index]);
        }
    }
}

/// Gives the batcher `count` quads, whose keys are those that `key_of_quad` lists from `first` on.
void add_quads(Batcher& batcher, std::span<const MaterialKey> keys, std::span<const std::uint32_t> key_of_quad,
               std::size_t first, std::size_t count) {
    if (keys.size() == 1) {
        return batcher.add(keys.front(), count);
    }
    const std::span<const std::uint32_t> quads = key_of_quad.subspan(first, count);
    for (auto run = quads.begin(); run != quads.end();) {
        const auto end = std::find_if(run, quads.end(), [&](std::uint32_t next) { return next != *run; });
        batcher.add(keys[*run], end - run);
        run = end;
    }
}

}  // namespace

const DrawPlan& DrawPlanner::plan(const Pass& pass, const Settings& settings, const ImageList& images,
                                  const TextureMap& textures, std::span<const PixelBox> boxes) {
    set_rules(plan_.rules, pass, settings, images, textures);
    Job job{pass, textures, boxes, condition::met_by(settings.batching), Batcher{plan_}};
    streamed_.clear();
    for (auto span = pass.spans.begin(); span != pass.spans.end();) {
        if (span->retained != no_index) {
            const std::span<const QuadSpan> group{span, std::find_if(span, pass.spans.end(), [&](const QuadSpan& next) {
                                                      return next.retained != span->retained;
                                                  })};
            if (!plan_retained(job, group)) {
                std::ranges::for_each(group, [&](const QuadSpan& member) { stream(job, member); });
            }
            span += std::ssize(group);
        } else if (span->is_callback() && is_drawn(*span, job.met)) {
            plan_streamed(job);
            job.batcher.call(*span++);
        } else {
            stream(job, *span++);
        }
    }
    plan_streamed(job);
    job.batcher.finish(pass);
    return plan_;
}

bool DrawPlanner::plan_retained(Job& job, std::span<const QuadSpan> spans) {
    const Switches& switches = plan_.rules.switches;
    const std::uint32_t group = spans.front().retained;
    const bool instances = job.pass.retained[group].kind == RetainedGroup::Kind::instances;
    if (!(instances ? switches.instancing : switches.static_buffers)) {
        return false;
    }
    drawn_.clear();
    std::ranges::copy_if(spans, std::back_inserter(drawn_), [&](const QuadSpan& it) { return is_drawn(it, job.met); });
    if (drawn_.empty()) {
        return true;
    }
    retained_keys_.assign(job.pass, drawn_, job.textures, plan_.rules);
    if (switches.reorder && retained_keys_.worth_sorting(plan_.rules.free_slots())) {
        return false;
    }
    plan_streamed(job);

    const auto first_span = static_cast<std::uint32_t>(plan_.retained_spans.size());
    std::uint32_t quads_in_buffer = 0;
    std::size_t quads_drawn = 0;
    bool after_gap = true;
    for (const QuadSpan& span : spans) {
        after_gap = after_gap || span.skipped;
        if (span.count == 0 || !condition::hold(span.conditions, job.met)) {
            continue;
        }
        if (!span.skipped) {
            if (std::exchange(after_gap, false)) {
                job.batcher.draw_from(plan_.retained.size(), quads_in_buffer);
            }
            add_quads(job.batcher, retained_keys_.keys(), retained_keys_.of_quad(), quads_drawn, span.count);
            quads_drawn += span.count;
        }
        plan_.retained_spans.push_back(span);
        quads_in_buffer += span.count;
    }
    job.batcher.draw_from(no_index, 0);
    plan_.retained.push_back({group, first_span, static_cast<std::uint32_t>(plan_.retained_spans.size())});
    plan_.spans.insert(plan_.spans.end(), drawn_.begin(), drawn_.end());
    return true;
}

void DrawPlanner::stream(const Job& job, const QuadSpan& span) {
    if (!is_drawn(span, job.met)) {
        return;
    }
    // Traversal leaves some quads that are out of view in their spans, so that a buffer need not be uploaded again.
    // They are culled here if the span has no buffer of its own after all, or if everything is uploaded anyway.
    const bool culls = span.retained != no_index || !plan_.rules.switches.skip_unchanged;
    const GroupTransform& transform = job.pass.transforms[span.transform];
    if (culls && coverage_of(*span.block, transform) != Coverage::all) {
        append_visible(span, transform, streamed_);
    } else {
        streamed_.push_back(span);
    }
}

void DrawPlanner::plan_streamed(Job& job) {
    const BatchRules& rules = plan_.rules;
    if (rules.switches.occlude && !rules.mipmaps && job.pass.opaque_rects && !streamed_.empty()) {
        occluder_.drop_hidden(job.pass, streamed_);
    }
    if (streamed_.empty()) {
        return;
    }
    keys_.assign(job.pass, streamed_, job.textures, rules);
    if (rules.switches.reorder && keys_.worth_sorting(rules.free_slots())) {
        plan_sorted(job);
    } else {
        add_quads(job.batcher, keys_.keys(), keys_.of_quad(), 0, quad_count(streamed_));
        plan_.spans.insert(plan_.spans.end(), streamed_.begin(), streamed_.end());
    }
    streamed_.clear();
}

void DrawPlanner::plan_sorted(Job& job) {
    const std::span<const std::uint32_t> key_of_quad = keys_.of_quad();
    std::span<const PixelBox> boxes = job.boxes;
    if (boxes.size() != key_of_quad.size()) {  // They were not given, or these are not all the quads of the pass.
        pixel_boxes(job.pass, streamed_, boxes_);
        boxes = boxes_;
    }
    const std::span<const std::uint32_t> order = sorter_.sort(boxes, job.pass.size, keys_, plan_.rules.free_slots());

    span_of_quad_.clear();
    first_of_span_.clear();
    for (const QuadSpan& span : streamed_) {
        first_of_span_.push_back(span_of_quad_.size());
        span_of_quad_.insert(span_of_quad_.end(), span.count, first_of_span_.size() - 1);
    }
    sorted_keys_.resize(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::uint32_t quad = order[i];
        const std::uint32_t span = span_of_quad_[quad];
        const std::uint32_t within_span = quad - first_of_span_[span];
        if (i != 0 && quad == order[i - 1] + 1 && within_span != 0) {
            plan_.spans.back().count += 1;
        } else {
            QuadSpan& added = plan_.spans.emplace_back(streamed_[span]);
            added.first += within_span;
            added.count = 1;
        }
        sorted_keys_[i] = key_of_quad[quad];
    }
    add_quads(job.batcher, keys_.keys(), sorted_keys_, 0, order.size());
}

}  // namespace batchwork
