#pragma once

#include <bit>
#include <cmath>

#include "systems/atlas.hpp"

namespace bench {

/// The unit vector at an angle.
inline glm::vec2 direction_of(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

/// A frame's vertices, written by hand for SDL2. Positions are on the screen, and tints are premultiplied.
class QuadBatch {
public:
    /// Laid out as `SDL_Vertex`.
    struct Vertex {
        glm::vec2 position;
        std::uint32_t tint;
        glm::vec2 uv;
    };

    /// With premultiplied blending, an alpha of 0 adds, so additive quads need no draw call of their own.
    static constexpr Color additive{255, 255, 255, 0};

    explicit QuadBatch(const Atlas& atlas) : regions_{atlas.regions} {}

    void add(std::size_t picture, glm::vec2 middle, glm::vec2 scale = {1, 1}, Color tint = {}) {
        const Region& region = regions_[picture];
        write_upright(region, middle, region.half_size * scale, tint);
    }
    void add(std::span<const Patch> patches, glm::vec2 origin, Color tint = {}) {
        for (const Patch& patch : patches) {
            write_upright(patch.region, origin + patch.middle, patch.region.half_size, tint);
        }
    }
    void add_rotated(std::size_t picture, glm::vec2 middle, glm::vec2 direction, Color tint = {}) {
        const Region& region = regions_[picture];
        const glm::vec2 across = direction * region.half_size.x;
        const glm::vec2 down = glm::vec2{-direction.y, direction.x} * region.half_size.y;
        write(region, middle - across - down, middle + across - down, middle - across + down, middle + across + down,
              tint);
    }

    void clear() { next_ = vertices_.data(); }
    /// Four for each quad: top left, top right, bottom left and bottom right.
    std::span<const Vertex> vertices() const { return {vertices_.data(), next_}; }

private:
    void write_upright(const Region& region, glm::vec2 middle, glm::vec2 half_size, Color tint) {
        const glm::vec2 low = middle - half_size;
        const glm::vec2 high = middle + half_size;
        write(region, low, {high.x, low.y}, {low.x, high.y}, high, tint);
    }
    void write(Region region, glm::vec2 top_left, glm::vec2 top_right, glm::vec2 bottom_left, glm::vec2 bottom_right,
               Color tint) {
        if (next_ == vertices_.data() + vertices_.size()) [[unlikely]] {
            grow();
        }
        const auto packed = std::bit_cast<std::uint32_t>(tint);
        *next_++ = {top_left, packed, region.uv_min};
        *next_++ = {top_right, packed, {region.uv_max.x, region.uv_min.y}};
        *next_++ = {bottom_left, packed, {region.uv_min.x, region.uv_max.y}};
        *next_++ = {bottom_right, packed, region.uv_max};
    }
    void grow();

    std::vector<Region> regions_;
    std::vector<Vertex> vertices_;
    Vertex* next_ = nullptr;
};

/// Culls, sorts and writes one frame of a world.
using Paint = std::function<void(const World&, QuadBatch&)>;

}  // namespace bench
