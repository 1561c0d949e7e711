#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "batch/draw_plan.hpp"
#include "core/frame.hpp"
#include "core/rect.hpp"
#include "core/texture_map.hpp"

namespace batchwork {

/// The state that a quad needs. Tint and opacity are not part of it.
struct MaterialKey {
    std::uint32_t texture = 0;  ///< `no_index` for any pinned texture.
    std::uint16_t shader = 0;   ///< 0 is the sprite shader.
    Blend blend = Blend::normal;

    bool operator==(const MaterialKey&) const = default;
};

/// The blend state that a quad is drawn with.
inline Blend blend_state(Blend blend, const Switches& switches) {
    return blend == Blend::add && switches.fold_additive ? Blend::normal : blend;
}

MaterialKey material_key(std::uint32_t look, const TextureMap& textures, const BatchRules& rules);

/// Numbers the materials of one frame from 0. A key is hashed once and compared in full, so a collision cannot merge
/// two materials.
class Materials {
public:
    /// O(quads), however many images there are.
    void assign(const Frame& frame, const TextureMap& textures, const BatchRules& rules);

    std::span<const MaterialKey> keys() const { return keys_; }
    /// A material for each of the frame's rows.
    std::span<const std::uint32_t> of_quad() const { return of_quad_; }

private:
    std::uint32_t intern(const MaterialKey& key);

    std::vector<MaterialKey> keys_;
    std::vector<std::uint32_t> of_quad_;
    std::vector<std::uint32_t> buckets_;  ///< Open addressing; at most half full.
    std::vector<std::uint32_t> of_look_;  ///< All `no_index` between frames.
    std::vector<std::uint32_t> looks_seen_;
};

}  // namespace batchwork
