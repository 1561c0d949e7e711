#include "batch/batcher.hpp"

#include <algorithm>

namespace batchwork {

Batcher::Batcher(const BatchRules& rules, DrawPlan& plan) : rules_{rules}, plan_{plan} {
    bound_.fill(no_index);
    plan.pieces.clear();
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
        const std::uint32_t room = keep_ == no_index ? rules_.capacity - batch.count : count;
        const std::uint32_t taken = rules_.switches.merge ? std::min(count, room) : 1;
        batch.count += taken;
        plan_.counts.quads += taken;
        place_ += taken;
        count -= taken;
    }
}

void Batcher::draw_from(std::uint32_t keep, std::uint32_t place) {
    keep_ = keep;
    place_ = place;
}

void Batcher::call(const Piece& callback) {
    plan_.calls.push_back({static_cast<std::uint32_t>(plan_.batches.size()), callback.block, callback.space});
    bound_.fill(no_index);
    after_callback_ = true;
}

void Batcher::finish() {
    auto piece = plan_.pieces.begin();
    std::uint32_t piece_first = 0;
    const Batch* before = nullptr;
    for (Batch& batch : plan_.batches) {
        for (; piece_first < batch.first + batch.count; piece_first += piece++->count) {
            batch.features |= piece->features;
            if (piece_first + piece->count > batch.first + batch.count) {
                break;
            }
        }
        batch.features =
            (batch.features & ~(feature::materials | feature::tints)) | (batch.shader != 0 ? feature::materials : 0);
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
    if (batch.keep != keep_ || (keep_ != no_index && batch.place + batch.count != place_)) {
        return Reason::buffer;
    }
    if (batch.shader != key.shader) {
        return Reason::shader;
    }
    if (batch.texture_count == rules_.slots && !holds(key.texture)) {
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
    return keep_ == no_index && batch.count == rules_.capacity ? std::optional{Reason::capacity} : std::nullopt;
}

bool Batcher::holds(std::uint32_t texture) const {
    const std::span<const std::uint32_t> held = plan_.textures_of(plan_.batches.back());
    return texture == no_index || std::ranges::find(held, texture) != held.end();
}

void Batcher::open(const MaterialKey& key, Reason reason) {
    const bool sets_blend = plan_.batches.empty() || after_callback_ || plan_.batches.back().blend != key.blend;
    plan_.batches.push_back({.first = static_cast<std::uint32_t>(plan_.counts.quads),
                             .keep = keep_,
                             .place = place_,
                             .shader = key.shader,
                             .values = key.values,
                             .first_texture = static_cast<std::uint32_t>(plan_.textures.size()),
                             .blend = key.blend,
                             .sets_blend = sets_blend,
                             .reason = reason});
    plan_.counts.draw_calls += 1;
    plan_.counts.blend_changes += sets_blend ? 1 : 0;
    after_callback_ = false;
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
