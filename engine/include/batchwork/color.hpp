#pragma once

#include <cstdint>
#include <string_view>

#include "batchwork/api.hpp"

namespace batchwork {

/// Eight bits a channel, with straight alpha unless something says otherwise.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    /// Opaque, from 0xRRGGBB.
    static constexpr Color hex(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }
    /// With its alpha multiplied by `opacity`, which is first held between 0 and 1.
    constexpr Color faded(double opacity) const {
        const double held = opacity > 0 ? (opacity < 1 ? opacity : 1) : 0;
        return {r, g, b, static_cast<std::uint8_t>((static_cast<int>(2 * a * held) + 1) / 2)};
    }

    bool operator==(const Color&) const = default;
};

inline constexpr Color transparent{0, 0, 0, 0};

/// With premultiplied source s and destination d: s + d(1-sa), s + d, sd + d(1-sa) and s + d(1-s).
/// `add` and `multiply` keep the destination's alpha.
enum class Blend : std::uint8_t { normal, add, multiply, screen };

BATCHWORK_API std::string_view name_of(Blend blend);

}  // namespace batchwork
