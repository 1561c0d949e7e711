#pragma once

#include <span>
#include <vector>

#include "batch/draw_plan.hpp"
#include "frame/frame.hpp"

namespace batchwork {

/// The state that a quad needs: its texture, shader and blend. Tint, opacity and clips are not part of it.
struct MaterialKey {
    std::uint32_t texture = 0;  ///< `no_index` for a pinned texture or none, which every batch can take.
    std::uint32_t shader = 0;   ///< 0 is the sprite shader.
    std::uint32_t values = 0;   ///< 0 where all values share a draw.
    Blend blend = Blend::normal;

    /// The key without its texture: what all the quads of one draw have in common.
    MaterialKey state() const { return {no_index, shader, values, blend}; }
    bool operator==(const MaterialKey&) const = default;
};

/// The blend state that a quad is drawn with.
inline Blend blend_state(Blend blend, const Switches& switches) {
    return blend == Blend::add && switches.fold_additive ? Blend::normal : blend;
}

/// Quads with different hashes cannot share a draw call, unless it has several texture slots.
std::uint64_t material_hash(const MaterialKey& key);

/// Numbers keys from 0. A key is found by its material hash and compared in full, so a collision cannot merge two.
class KeyTable {
public:
    void clear();
    std::uint32_t intern(const MaterialKey& key);
    std::span<const MaterialKey> keys() const { return keys_; }

private:
    std::uint32_t& bucket_of(const MaterialKey& key);

    std::vector<MaterialKey> keys_;
    std::vector<std::uint32_t> buckets_;  ///< Open addressing; at most half full.
};

/// The material key of each quad in some spans.
class MaterialKeys {
public:
    /// O(quads), however many images there are; O(spans) where the blocks' summaries show that all share one material.
    void assign(const Pass& pass, std::span<const QuadSpan> spans, const TextureMap& textures, const BatchRules& rules);
    void assign(const Pass& pass, const TextureMap& textures, const BatchRules& rules) {
        assign(pass, pass.spans, textures, rules);
    }

    std::span<const MaterialKey> keys() const { return keys_.keys(); }
    /// An index into `keys` for each quad. It may be empty if there is only one.
    std::span<const std::uint32_t> of_quad() const { return of_quad_; }
    /// How many different `MaterialKey::state`s there are, and the number of each key's.
    std::size_t states() const { return states_.keys().size(); }
    std::uint32_t state_of(std::uint32_t material) const { return state_of_[material]; }

    /// False where no other order could take fewer draws.
    bool worth_sorting(std::uint32_t free_slots) const;

private:
    void assign_each_quad(const Pass& pass, std::span<const QuadSpan> spans, const TextureMap& textures,
                          const BatchRules& rules);

    KeyTable keys_;
    KeyTable states_;
    std::vector<std::uint32_t> state_of_;
    std::vector<std::uint32_t> of_quad_;
    std::vector<std::uint32_t> of_flags_;  ///< By image and blend. All `no_index` between calls.
    std::vector<std::uint32_t> flags_seen_;
};

}  // namespace batchwork
