#include "atlas/layout/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <unordered_map>

namespace batchwork {
namespace {

int round_up(int value, int step) {
    return (value + step - 1) / step * step;
}

/// The gutter on an image's left and top. With mipmaps it is at least a texel of the smallest level.
int leading_gutter(const AtlasOptions& options) {
    return options.mipmaps == 0 ? options.gutter / 2
                                : round_up(std::max(1, (options.gutter + 1) / 2), 1 << options.mipmaps);
}

}  // namespace

std::string page_group_of(const ImageOptions& image, const Strategy& strategy, const AtlasOptions& options) {
    std::string page_group;
    for (const auto& [tag, value] : image.tags) {
        const auto holds_apart = [&, &name = tag, &its_value = value](std::string_view rule) {
            const std::size_t equals = rule.find('=');
            return rule.substr(0, equals) == name &&
                   (equals == std::string_view::npos || rule.substr(equals + 1) == its_value);
        };
        if ((strategy.kind == Strategy::Kind::tag && tag == strategy.tag) ||
            std::ranges::any_of(options.apart, holds_apart)) {
            page_group += fmt::format("{}={}\n", tag, value);
        }
    }
    return page_group;
}

bool is_oversize(const Pixels& pixels, const AtlasOptions& options) {
    return std::max(pixels.trim.size.x, pixels.trim.size.y) > options.page_size;
}

bool needs_own_page(const Pixels& pixels, const Strategy& strategy, const AtlasOptions& options) {
    return strategy.kind == Strategy::Kind::none || is_oversize(pixels, options);
}

bool can_lie_rotated(const Pixels& pixels, const AtlasOptions& options) {
    return options.rotate && !pixels.is_gpu_drawn();
}

bool can_rotate(const Pixels& pixels, const AtlasOptions& options) {
    return can_lie_rotated(pixels, options) && pack_rules(options).rotate;
}

glm::ivec2 cell_size(const Pixels& pixels, const AtlasOptions& options) {
    const int gutters = options.mipmaps == 0 ? options.gutter : 2 * leading_gutter(options);
    const auto side = [&](int pixels_along) {
        return std::min(round_up(pixels_along + gutters, 1 << options.mipmaps), options.page_size);
    };
    return {side(pixels.trim.size.x), side(pixels.trim.size.y)};
}

Placement place_cell(const Pixels& pixels, const AtlasOptions& options, std::uint32_t page, glm::ivec2 at,
                     bool rotated) {
    const glm::ivec2 size = rotated_if(rotated, cell_size(pixels, options));
    const glm::ivec2 spare = size - rotated_if(rotated, pixels.trim.size);
    return {page, {at, size}, at + glm::min(spare / 2, leading_gutter(options)), rotated};
}

Placement place_on_own_page(const Pixels& pixels, std::uint32_t page) {
    return {page, {{0, 0}, pixels.bitmap.size}, pixels.trim.at};
}

PackRules pack_rules(const AtlasOptions& options) {
    return {.max_side = options.page_size,
            .rotate = options.rotate && options.mipmaps == 0,
            .power_of_two = options.power_of_two};
}

std::vector<std::vector<std::uint32_t>> duplicate_sets(const ImageList& images,
                                                       std::span<const std::uint32_t> members) {
    std::vector<std::vector<std::uint32_t>> sets;
    std::unordered_map<std::uint64_t, std::size_t> set_of_hash;
    for (const std::uint32_t image : members) {
        const Pixels& pixels = *images[image].pixels;
        const auto [found, is_new] = set_of_hash.emplace(pixels.hash, sets.size());
        if (!is_new && pixels.can_share_cell(*images[sets[found->second].front()].pixels)) {
            sets[found->second].push_back(image);
        } else {
            sets.push_back({image});
        }
    }
    return sets;
}

}  // namespace batchwork
