#include "batch/materials.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace batchwork {
namespace {

MaterialKey key_of_look(std::uint32_t shown, const TextureMap& textures, const BatchRules& rules) {
    const std::uint32_t texture = look::image(shown) == no_index ? no_index : textures.of_image[look::image(shown)];
    const bool pinned = std::ranges::find(rules.pinned, texture) != rules.pinned.end();
    return {.texture = pinned ? no_index : texture, .blend = blend_state(look::blend(shown), rules.switches)};
}

bool share_one_material(std::span<const Piece> pieces, const TextureMap& textures, const Switches& switches) {
    std::uint32_t blends = 0;
    Features features = 0;
    for (const Piece& piece : pieces) {
        blends |= piece.blends;
        features |= piece.features;
    }
    std::uint32_t states = 0;
    for_each_bit(blends, [&](std::uint32_t blend) {
        states |= 1U << static_cast<unsigned>(blend_state(static_cast<Blend>(blend), switches));
    });
    return textures.textures == 1 && std::has_single_bit(states) &&
           (features & (feature::shapes | feature::materials)) == 0;
}

}  // namespace

void KeyTable::clear() {
    keys_.clear();
    buckets_.assign(32, no_index);
}

std::uint32_t& KeyTable::bucket_of(const MaterialKey& key) {
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    const std::uint64_t hash = ((std::uint64_t{key.texture} * golden + key.values) * golden +
                                key.shader * look::blend_count + static_cast<unsigned>(key.blend)) *
                               golden;
    for (std::size_t at = hash >> 32;; ++at) {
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

void Materials::assign(const Frame& frame, std::span<const Piece> pieces, const TextureMap& textures,
                       const BatchRules& rules) {
    keys_.clear();
    if (share_one_material(pieces, textures, rules.switches)) {
        const Piece& piece = *std::ranges::find(pieces, false, &Piece::is_callback);
        const std::uint32_t line = std::countr_zero(piece.rows.lines());
        keys_.intern(key_of_look(
            piece.quads->look[piece.first_row() + line * line_rows + std::countr_zero(piece.rows.line(line))], textures,
            rules));
        of_quad_.clear();
    } else {
        assign_each_quad(frame, pieces, textures, rules);
    }
    states_.clear();
    state_of_.clear();
    for (const MaterialKey& key : keys()) {
        state_of_.push_back(states_.intern(key.state()));
    }
}

void Materials::assign_each_quad(const Frame& frame, std::span<const Piece> pieces, const TextureMap& textures,
                                 const BatchRules& rules) {
    of_look_.resize(std::max(of_look_.size(), (textures.of_image.size() + 1) * look::blend_count), no_index);
    of_quad_.resize(quad_count(pieces));
    std::uint32_t* known = of_look_.data();
    std::uint32_t* out = of_quad_.data();
    for (const Piece& piece : pieces) {
        const bool shaded = (piece.features & feature::materials) != 0;
        piece.for_each_row([&](std::uint32_t row) {
            const std::uint32_t shown = piece.quads->look[row] & look::key;
            if (shaded && piece.quads->material_of(row) != 0) {
                const MaterialTable::Entry& entry = frame.materials->entries[piece.quads->material[row]];
                MaterialKey key = key_of_look(shown, textures, rules);
                key.shader = entry.shader;
                key.values = rules.switches.share_values ? 0 : entry.alike;
                *out++ = keys_.intern(key);
                return;
            }
            if (known[shown] == no_index) [[unlikely]] {
                known[shown] = keys_.intern(key_of_look(shown, textures, rules));
                looks_seen_.push_back(shown);
            }
            *out++ = known[shown];
        });
    }
    for (const std::uint32_t shown : looks_seen_) {
        known[shown] = no_index;
    }
    looks_seen_.clear();
}

bool Materials::worth_sorting(std::uint32_t free_slots) const {
    const std::size_t textured = keys().size() - std::ranges::count(keys(), no_index, &MaterialKey::texture);
    if (states() <= 1 && textured <= free_slots) {
        return false;
    }
    // Materials are numbered as they first appear, so they rise exactly when each is one run already.
    return free_slots > 1 || (textured != keys().size() && states() > 1) || !std::ranges::is_sorted(of_quad_);
}

}  // namespace batchwork
