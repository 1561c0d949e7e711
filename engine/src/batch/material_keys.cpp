#include "batch/material_keys.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace batchwork {
namespace {

/// The key of a quad, but for its material.
MaterialKey key_of_flags(std::uint32_t flags, const TextureMap& textures, const BatchRules& rules) {
    const std::uint32_t image = quad_flags::image(flags);
    const std::uint32_t texture = image == no_index ? no_index : textures.of_image[image];
    const bool pinned = std::ranges::find(rules.pinned, texture) != rules.pinned.end();
    return {.texture = pinned ? no_index : texture, .blend = blend_state(quad_flags::blend(flags), rules.switches)};
}

/// Whether the blocks' summaries alone show that the quads can share a draw in any order.
bool share_one_key(std::span<const QuadSpan> spans, const TextureMap& textures, const Switches& switches) {
    std::uint32_t any_flags = 0;
    std::uint32_t all_flags = UINT32_MAX;
    for (const QuadSpan& span : spans) {
        if (span.count != 0) {
            any_flags |= span.block->summary.any_flags;
            all_flags &= span.block->summary.all_flags;
        }
    }
    static_assert(static_cast<int>(Blend::normal) == 0 && static_cast<int>(Blend::add) == 1);
    const bool one_blend = quad_flags::blend(any_flags) == quad_flags::blend(all_flags) ||
                           blend_state(quad_flags::blend(any_flags), switches) == Blend::normal;
    return textures.textures == 1 && one_blend && (any_flags & (quad_flags::solid | quad_flags::has_material)) == 0;
}

}  // namespace

void KeyTable::clear() {
    keys_.clear();
    buckets_.assign(32, no_index);
}

std::uint64_t material_hash(const MaterialKey& key) {
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    const std::uint64_t shader_and_blend = key.shader * quad_flags::blend_count + static_cast<unsigned>(key.blend);
    return ((key.texture * golden + key.values) * golden + shader_and_blend) * golden;
}

std::uint32_t& KeyTable::bucket_of(const MaterialKey& key) {
    for (std::size_t at = material_hash(key) >> 32;; ++at) {
        std::uint32_t& bucket = buckets_[at & (buckets_.size() - 1)];
        if (bucket == no_index || keys_[bucket] == key) {
            return bucket;
        }
    }
}

std::uint32_t KeyTable::intern(const MaterialKey& key) {
    if (2 * keys_.size() == buckets_.size()) {
        buckets_.assign(4 * buckets_.size(), no_index);
        for (std::uint32_t number = 0; number < keys_.size(); ++number) {
            bucket_of(keys_[number]) = number;
        }
    }
    std::uint32_t& bucket = bucket_of(key);
    if (bucket == no_index) {
        bucket = static_cast<std::uint32_t>(keys_.size());
        keys_.push_back(key);
    }
    return bucket;
}

void MaterialKeys::assign(const Pass& pass, std::span<const QuadSpan> spans, const TextureMap& textures,
                          const BatchRules& rules) {
    keys_.clear();
    if (share_one_key(spans, textures, rules.switches)) {
        const QuadSpan& first = *std::ranges::find_if(spans, [](const QuadSpan& span) { return span.count != 0; });
        keys_.intern(key_of_flags(first.block->styles[first.first].flags, textures, rules));
        of_quad_.clear();
    } else {
        assign_each_quad(pass, spans, textures, rules);
    }
    states_.clear();
    state_of_.clear();
    for (const MaterialKey& key : keys()) {
        state_of_.push_back(states_.intern(key.state()));
    }
}

void MaterialKeys::assign_each_quad(const Pass& pass, std::span<const QuadSpan> spans, const TextureMap& textures,
                                    const BatchRules& rules) {
    of_flags_.resize(std::max(of_flags_.size(), (textures.of_image.size() + 1) * quad_flags::blend_count), no_index);
    of_quad_.resize(quad_count(spans));
    std::uint32_t* const known = of_flags_.data();
    std::uint32_t* out = of_quad_.data();
    for (const QuadSpan& span : spans) {
        const QuadStyle* const styles = span.count != 0 ? span.block->styles.data() : nullptr;
        for (std::uint32_t i = span.first, end = span.end(); i < end; ++i) {
            const std::uint32_t flags = styles[i].flags & quad_flags::image_and_blend;
            if ((styles[i].flags & quad_flags::has_material) != 0) {
                const MaterialTable::Entry& entry = pass.materials->entries[span.block->details[i].material];
                MaterialKey key = key_of_flags(flags, textures, rules);
                key.shader = entry.shader;
                key.values = rules.switches.share_values ? 0 : entry.alike;
                *out++ = keys_.intern(key);
                continue;
            }
            if (known[flags] == no_index) [[unlikely]] {
                known[flags] = keys_.intern(key_of_flags(flags, textures, rules));
                flags_seen_.push_back(flags);
            }
            *out++ = known[flags];
        }
    }
    for (const std::uint32_t flags : flags_seen_) {
        known[flags] = no_index;
    }
    flags_seen_.clear();
}

bool MaterialKeys::worth_sorting(std::uint32_t free_slots) const {
    const std::size_t textured = keys().size() - std::ranges::count(keys(), no_index, &MaterialKey::texture);
    if (states() <= 1 && textured <= free_slots) {
        return false;
    }
    // With one texture in a draw, sorting cannot help if the quads of each key are side by side already. Keys are
    // numbered as they first appear, so that is when the numbers never fall. Quads that need no texture are an
    // exception, because they can join any draw of their state.
    const bool untextured_may_join = textured != keys().size() && states() > 1;
    return free_slots > 1 || untextured_may_join || !std::ranges::is_sorted(of_quad_);
}

}  // namespace batchwork
