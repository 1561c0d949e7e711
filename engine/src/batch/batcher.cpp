#include "batch/batcher.hpp"

#include <algorithm>

#include "batch/emit.hpp"

namespace batchwork {

Batcher::Batcher(const BatchRules& rules, DrawPlan& plan) : rules_{rules}, plan_{plan} {
    bound_.fill(no_index);
    plan.batches.clear();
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
        const std::uint32_t taken = rules_.switches.merge ? std::min(count, rules_.capacity - batch.count) : 1;
        batch.count += taken;
        plan_.counts.quads += taken;
        plan_.counts.uploaded_bytes += taken * QuadColumns::bytes_per_quad;
        count -= taken;
    }
}

std::optional<Reason> Batcher::obstacle(const MaterialKey& key) const {
    if (plan_.batches.empty()) {
        return Reason::first;
    }
    const Batch& batch = plan_.batches.back();
    if (batch.texture_count == rules_.slots && !holds(key.texture)) {
        return Reason::texture;
    }
    if (batch.blend != key.blend) {
        return Reason::blend;
    }
    if (!rules_.switches.merge) {
        return Reason::unbatched;
    }
    return batch.count == rules_.capacity ? std::optional{Reason::capacity} : std::nullopt;
}

bool Batcher::holds(std::uint32_t texture) const {
    const std::span<const std::uint32_t> held = plan_.textures_of(plan_.batches.back());
    return texture == no_index || std::ranges::find(held, texture) != held.end();
}

void Batcher::open(const MaterialKey& key, Reason reason) {
    const bool sets_blend = plan_.batches.empty() || plan_.batches.back().blend != key.blend;
    plan_.batches.push_back({.first = static_cast<std::uint32_t>(plan_.counts.quads),
                             .first_texture = static_cast<std::uint32_t>(plan_.textures.size()),
                             .blend = key.blend,
                             .sets_blend = sets_blend,
                             .reason = reason});
    plan_.counts.draw_calls += 1;
    plan_.counts.blend_changes += sets_blend ? 1 : 0;
    plan_.counts.shader_changes = 1;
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
