#include "atlas/layout/source_pages.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <map>
#include <optional>

namespace batchwork {
namespace {

/// Tracks which pixels of a page are occupied.
class PageOccupancy {
public:
    explicit PageOccupancy(glm::ivec2 size) : size_{size}, taken_(area_of(size)) {}

    bool claim(const Rect& rect) {
        if (glm::any(glm::greaterThan(rect.end(), size_))) {
            return false;
        }
        for (int y = rect.at.y; y < rect.end().y; ++y) {
            const std::span row{&taken_[static_cast<std::size_t>(y) * size_.x + rect.at.x],
                                static_cast<std::size_t>(rect.size.x)};
            if (std::ranges::count(row, 1) != 0) {
                return false;
            }
            std::ranges::fill(row, 1);
        }
        return true;
    }

    std::optional<glm::ivec2> free_pixel() const {
        const auto index = std::ranges::find(taken_, 0) - taken_.begin();
        return index < std::ssize(taken_) ? std::optional{glm::ivec2{index % size_.x, index / size_.x}} : std::nullopt;
    }

private:
    glm::ivec2 size_;
    std::vector<char> taken_;
};

bool is_clear(const Pixels& pixels) {
    const Color kept = pixels.bitmap.at(pixels.trim.at.x, pixels.trim.at.y);
    return area_of(pixels.trim.size) == 1 && (pixels.bitmap.premultiplied ? kept == transparent : kept.a == 0);
}

}  // namespace

bool stays_on_source_page(const Pixels& pixels, const Strategy& strategy) {
    return strategy.kind == Strategy::Kind::none && pixels.source.page != 0;
}

bool has_fixed_place(const Pixels& pixels, const Strategy& strategy) {
    return stays_on_source_page(pixels, strategy) && pixels.source.page_size.x != 0;
}

std::string source_page_group(const Pixels& pixels) {
    return "home " + std::to_string(pixels.source.page);
}

std::vector<std::vector<std::uint32_t>> split_by_source_page(const Layout& layout,
                                                             std::span<const std::uint32_t> images) {
    std::map<std::uint64_t, std::vector<std::uint32_t>> source_pages;
    for (const std::uint32_t image : images) {
        source_pages[layout.images[image].pixels->source.page].push_back(image);
    }
    std::vector<std::vector<std::uint32_t>> gathered;
    for (auto& [page, members] : source_pages) {
        std::ranges::sort(gathered.emplace_back(std::move(members)));
    }
    std::ranges::sort(gathered);  // By image, so that the order of pages does not depend on where the files lie.
    return gathered;
}

std::vector<Placement> placements_on_source_page(const Layout& layout, std::span<const std::uint32_t> members) {
    const glm::ivec2 size = layout.images[members.front()].pixels->source.page_size;
    if (size.x == 0 || layout.options.mipmaps != 0) {
        return {};
    }
    PageOccupancy occupancy{size};
    std::map<std::pair<int, int>, const Pixels*> occupants;
    std::vector<Placement> places;
    std::vector<std::size_t> clear;
    for (const std::uint32_t image : members) {
        const Pixels& pixels = *layout.images[image].pixels;
        const SourcePlace& source = pixels.source;
        if (source.rotated && !layout.options.rotate) {
            return {};
        }
        places.push_back(
            {no_index, {source.at, rotated_if(source.rotated, pixels.trim.size)}, source.at, source.rotated});
        if (is_clear(pixels)) {
            clear.push_back(places.size() - 1);
            continue;
        }
        const auto [occupant, is_new] = occupants.try_emplace({source.at.x, source.at.y}, &pixels);
        if (is_new ? !occupancy.claim(places.back().cell)
                   : occupant->second->source != source || !pixels.same_trimmed_pixels(*occupant->second)) {
            return {};
        }
    }
    // A transparent image may have no rectangle of its own. All such images can share any unused pixel.
    if (!clear.empty()) {
        const std::optional<glm::ivec2> unused = occupancy.free_pixel();
        if (!unused) {
            return {};
        }
        for (const std::size_t i : clear) {
            places[i] = {no_index, {*unused, {1, 1}}, *unused};
        }
    }
    return places;
}

}  // namespace batchwork
