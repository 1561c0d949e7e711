#include "batch/batcher.hpp"

#include <algorithm>

#include "base/check.hpp"

namespace batchwork {
namespace {

/// The flags that any quad of the span has, of those in `wanted`.
std::uint32_t flags_among(const QuadSpan& span, std::uint32_t wanted) {
    const std::uint32_t possible = span.block->summary.any_flags & wanted;
    if (span.count == span.block->size) {
        return possible;
    }
    std::uint32_t found = 0;
    for (std::uint32_t i = span.first; i < span.end() && found != possible; ++i) {
        found |= span.block->styles[i].flags & wanted;
    }
    return found;
}

Features features_of(const Pass& pass, const QuadSpan& span) {
    constexpr std::uint32_t shapes = quad_flags::solid | quad_flags::triangle | quad_flags::disc;
    const std::uint32_t flags = flags_among(span, shapes | quad_flags::has_uv_rect | quad_flags::wraps);
    const GroupTransform& transform = pass.transforms[span.transform];
    const glm::vec4 viewport{pass.viewport.at, pass.viewport.at + pass.viewport.size};
    return ((flags & shapes) != 0 ? feature::shapes : 0) |
           ((flags & quad_flags::has_uv_rect) != 0 ? feature::uv_rects : 0) |
           ((flags & quad_flags::wraps) != 0 ? feature::wraps : 0) |
           (transform.clip != viewport || transform.rotated_clip != 0 ? feature::clips : 0) |
           (transform.snaps != 0 ? feature::snapping : 0);
}

}  // namespace

Batcher::Batcher(DrawPlan& plan) : rules_{plan.rules}, plan_{plan} {
    bound_.fill(no_index);
    plan.spans.clear();
    plan.retained.clear();
    plan.retained_spans.clear();
    plan.batches.clear();
    plan.calls.clear();
    plan.textures.clear();
    plan.most_textures = 0;
    plan.counts = {};
}

void Batcher::add(const MaterialKey& key, std::uint32_t count) {
    while (count > 0) {
        if (const std::optional<Reason> reason = obstacle(key)) {
            open(key, *reason);
        }
        if (!holds(key.texture)) {
            take_slot(key.texture);
        }
        Batch& batch = plan_.batches.back();
        const std::uint32_t room = retained_ == no_index ? rules_.capacity - batch.count : count;
        const std::uint32_t taken = rules_.switches.merge ? std::min(count, room) : 1;
        batch.count += taken;
        plan_.counts.quads += taken;
        next_in_group_ += taken;
        count -= taken;
    }
}

void Batcher::draw_from(std::uint32_t retained, std::uint32_t first) {
    retained_ = retained;
    next_in_group_ = first;
    starts_retained_run_ = retained != no_index;
}

void Batcher::call(const QuadSpan& callback) {
    plan_.calls.push_back({static_cast<std::uint32_t>(plan_.batches.size()), callback.callback, callback.transform});
    bound_.fill(no_index);
    after_callback_ = true;
}

void Batcher::finish(const Pass& pass) {
    BATCHWORK_ASSERT(quad_count(plan_.spans) == plan_.counts.quads);
    SpanCursor cursor{plan_.spans};
    const Batch* before = nullptr;
    for (Batch& batch : plan_.batches) {
        batch.features = batch.shader != 0 ? feature::materials : 0;
        cursor.take(batch.count, [&](const QuadSpan& span) { batch.features |= features_of(pass, span); });
        batch.sets_shader = before == nullptr || batch.reason == Reason::callback || before->shader != batch.shader ||
                            before->features != batch.features;
        plan_.counts.shader_changes += batch.sets_shader ? 1 : 0;
        before = &batch;
    }
}

std::optional<Reason> Batcher::obstacle(const MaterialKey& key) const {
    if (plan_.batches.empty()) {
        return Reason::first;
    }
    const Batch& batch = plan_.batches.back();
    if (after_callback_) {
        return Reason::callback;
    }
    if (batch.retained != retained_ || starts_retained_run_) {
        return Reason::buffer;
    }
    if (batch.shader != key.shader) {
        return Reason::shader;
    }
    if (batch.texture_count == rules_.slots_with(batch.shader) && !holds(key.texture)) {
        return Reason::texture;
    }
    if (batch.blend != key.blend) {
        return Reason::blend;
    }
    if (batch.values != key.values) {
        return Reason::values;
    }
    if (!rules_.switches.merge) {
        return Reason::unbatched;
    }
    return retained_ == no_index && batch.count == rules_.capacity ? std::optional{Reason::capacity} : std::nullopt;
}

bool Batcher::holds(std::uint32_t texture) const {
    const std::span<const std::uint32_t> held = plan_.textures_of(plan_.batches.back());
    return texture == no_index || std::ranges::find(held, texture) != held.end();
}

void Batcher::open(const MaterialKey& key, Reason reason) {
    const bool sets_blend = plan_.batches.empty() || after_callback_ || plan_.batches.back().blend != key.blend;
    plan_.batches.push_back({.first = static_cast<std::uint32_t>(plan_.counts.quads),
                             .retained = retained_,
                             .first_in_group = next_in_group_,
                             .shader = key.shader,
                             .values = key.values,
                             .first_texture = static_cast<std::uint32_t>(plan_.textures.size()),
                             .blend = key.blend,
                             .sets_blend = sets_blend,
                             .reason = reason});
    plan_.counts.draw_calls += 1;
    plan_.counts.blend_changes += sets_blend ? 1 : 0;
    after_callback_ = starts_retained_run_ = false;
    for (const std::uint32_t texture : rules_.pinned) {
        take_slot(texture);
    }
}

void Batcher::take_slot(std::uint32_t texture) {
    Batch& batch = plan_.batches.back();
    const std::uint32_t slot = batch.texture_count++;
    plan_.textures.push_back(texture);
    plan_.most_textures = std::max(plan_.most_textures, batch.texture_count);
    if (bound_[slot] != texture) {
        bound_[slot] = texture;
        batch.binds |= 1U << slot;
        plan_.counts.texture_binds += 1;
    }
}

}  // namespace batchwork
