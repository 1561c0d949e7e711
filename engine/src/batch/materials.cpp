#include "batch/materials.hpp"

#include <algorithm>
#include <bit>

#include "core/hash.hpp"

namespace batchwork {
namespace {

std::uint64_t hash_of(const MaterialKey& key) {
    const std::uint64_t bits = std::uint64_t{key.texture} << 32 | key.shader << 8 | static_cast<unsigned>(key.blend);
    return hash_bytes(&bits, sizeof bits);
}

}  // namespace

MaterialKey material_key(std::uint32_t look, const TextureMap& textures, const BatchRules& rules) {
    const std::uint32_t texture = textures.of_image[look::image(look)];
    const bool pinned = std::ranges::find(rules.pinned, texture) != rules.pinned.end();
    return {.texture = pinned ? no_index : texture, .blend = blend_state(look::blend(look), rules.switches)};
}

void Materials::assign(const Frame& frame, const TextureMap& textures, const BatchRules& rules) {
    const std::size_t most_keys = std::min(frame.rows.size(), textures.textures * look::blend_count);
    keys_.clear();
    buckets_.assign(std::bit_ceil(2 * most_keys + 1), no_index);
    of_look_.resize(std::max(of_look_.size(), textures.of_image.size() * look::blend_count), no_index);
    of_quad_.resize(frame.rows.size());

    const std::uint32_t* looks = frame.quads->look.data();
    std::uint32_t* known = of_look_.data();
    std::uint32_t* out = of_quad_.data();
    for (const std::uint32_t row : frame.rows) {
        const std::uint32_t look = looks[row];
        if (known[look] == no_index) [[unlikely]] {
            known[look] = intern(material_key(look, textures, rules));
            looks_seen_.push_back(look);
        }
        *out++ = known[look];
    }
    for (const std::uint32_t look : looks_seen_) {
        known[look] = no_index;
    }
    looks_seen_.clear();
}

std::uint32_t Materials::intern(const MaterialKey& key) {
    for (std::size_t at = hash_of(key);; ++at) {
        std::uint32_t& material = buckets_[at & (buckets_.size() - 1)];
        if (material == no_index) {
            material = static_cast<std::uint32_t>(keys_.size());
            keys_.push_back(key);
        }
        if (keys_[material] == key) {
            return material;
        }
    }
}

}  // namespace batchwork
