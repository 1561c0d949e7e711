#include "batchwork/settings.hpp"

#include <bit>

#include "base/fail.hpp"
#include "batchwork/stats.hpp"

namespace batchwork {
namespace {

void check_range(std::string_view what, int value, int least, int most) {
    if (value < least || value > most) {
        fail("{} is {}; it must be from {} to {}", what, value, least, most);
    }
}

template <class Enum>
std::string_view pick(Enum value, std::initializer_list<std::string_view> names) {
    return names.begin()[static_cast<std::size_t>(value)];
}

}  // namespace

std::string_view name_of(Batching mode) {
    return pick(mode, {"off", "adjacent", "reorder", "full"});
}

std::string_view name_of(Blend blend) {
    return pick(blend, {"normal", "add", "multiply", "screen"});
}

std::string_view name_of(Reason reason) {
    return pick(reason, {"first", "texture", "blend", "capacity", "unbatched", "shader", "values", "buffer", "callback",
                         "refresh"});
}

std::string_view name_of(const Switches& switches) {
    return switches.mode() ? name_of(*switches.mode()) : "custom";
}

std::optional<Batching> Switches::mode() const {
    for (const Batching preset : batching_modes) {
        if (*this == Switches{preset}) {
            return preset;
        }
    }
    return std::nullopt;
}

void validate(const Settings& settings) {
    const AtlasOptions& atlas = settings.atlas;
    check_range("the number of textures in a draw", settings.textures, 1, limits::textures_per_draw);
    check_range("the capacity", settings.capacity, 1, limits::quads_per_flush);
    check_range("the page size", atlas.page_size, limits::smallest_page, limits::side);
    check_range("the gutter", atlas.gutter, 0, limits::gutter);
    check_range("the number of mipmap levels", atlas.mipmaps, 0, limits::mipmaps);
    if (atlas.power_of_two && !std::has_single_bit(static_cast<unsigned>(atlas.page_size))) {
        fail("the page size is {}; for power-of-two pages it must be a power of two", atlas.page_size);
    }
    if (atlas.page_size % (1 << atlas.mipmaps) != 0) {
        fail("the page size is {}; with {} mipmap levels it must be a multiple of {}", atlas.page_size, atlas.mipmaps,
             1 << atlas.mipmaps);
    }
}

std::string format_bytes(std::size_t bytes) {
    if (bytes < 1 << 10) {
        return fmt::format("{} B", bytes);
    }
    return bytes < 1 << 20 ? fmt::format("{:.0f} KiB", bytes / 0x1p10) : fmt::format("{:.1f} MiB", bytes / 0x1p20);
}

}  // namespace batchwork
