#include "atlas/layout/binding.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

namespace batchwork {
namespace {

/// The minimum that OpenGL 3.3 guarantees.
constexpr std::size_t layers_per_array = 256;
constexpr std::size_t default_page_area = std::size_t{2048} * 2048;
/// So little padding, 16 MiB, is always worth a draw call.
constexpr std::size_t negligible_area = default_page_area;
/// An array of this size, 48 MiB, can be allocated and copied within a frame.
constexpr std::size_t quickly_copied_area = 3 * default_page_area;
/// Drivers may refuse a single allocation that is much larger than this, 1 GiB.
constexpr std::size_t largest_array_area = 64 * default_page_area;

/// The pages of an array, without its free layers.
struct ArrayContents {
    glm::ivec2 size{};
    std::size_t layers = 0;
    std::size_t page_area = 0;

    ArrayContents() = default;
    ArrayContents(std::span<const Page> pages, std::span<const std::uint32_t> members) {
        for (const std::uint32_t page : members) {
            if (page != no_index) {
                add(pages[page].size);
            }
        }
    }

    void add(glm::ivec2 page_size) {
        size = glm::max(size, page_size);
        layers += 1;
        page_area += area_of(page_size);
    }
    std::size_t padded_area() const { return layers * area_of(size); }
    bool wastes_little(std::size_t free_padding) const {
        return padded_area() <= std::max(free_padding, 2 * page_area);
    }
};

/// Splits the pages into few groups, whose arrays together take at most twice the area of the pages.
std::vector<std::vector<std::uint32_t>> group_by_size(std::span<const Page> pages, std::vector<std::uint32_t> members) {
    const ArrayContents all{pages, members};
    if (all.wastes_little(negligible_area)) {
        return {std::move(members)};
    }
    struct Group {
        ArrayContents contents;
        std::vector<std::uint32_t> pages;
    };
    // Within a class, each side varies by less than the square root of two.
    std::map<std::pair<int, int>, Group> classes;
    for (const std::uint32_t page : members) {
        const glm::uvec2 squares = pages[page].size * pages[page].size;
        Group& group = classes[{std::bit_width(squares.x), std::bit_width(squares.y)}];
        group.contents.add(pages[page].size);
        group.pages.push_back(page);
    }
    std::vector<Group> groups;
    std::size_t area = 0;
    for (auto& [size_class, group] : classes) {
        area += group.contents.padded_area();
        groups.push_back(std::move(group));
    }
    // The two groups that add the least padding are joined, for as long as there is room.
    while (groups.size() > 1) {
        std::tuple<std::size_t, std::size_t, std::size_t> cheapest{SIZE_MAX, 0, 0};
        for (std::size_t b = 0; b < groups.size(); ++b) {
            for (std::size_t a = 0; a < b; ++a) {
                const ArrayContents& first = groups[a].contents;
                const ArrayContents& second = groups[b].contents;
                const std::size_t joined = (first.layers + second.layers) * area_of(glm::max(first.size, second.size));
                cheapest = std::min(cheapest, {joined - first.padded_area() - second.padded_area(), a, b});
            }
        }
        const auto [padding, a, b] = cheapest;
        area += padding;
        if (area > 2 * all.page_area) {
            break;
        }
        groups[a].pages.insert(groups[a].pages.end(), groups[b].pages.begin(), groups[b].pages.end());
        groups[a].contents = {pages, groups[a].pages};
        groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(b));
    }
    std::vector<std::vector<std::uint32_t>> grouped(groups.size());
    std::ranges::transform(groups, grouped.begin(), &Group::pages);
    return grouped;
}

}  // namespace

Binding::Binding(std::span<const Page> pages, Arrays arrays) : of_page(pages.size()), arrays_{arrays} {
    std::vector<std::uint32_t> for_arrays;
    for (std::uint32_t page = 0; page < pages.size(); ++page) {
        if (pages[page].in_use() && (pages[page].own || arrays == Arrays::none)) {
            put_in(add_texture(!pages[page].own), pages[page], page);
        } else if (pages[page].in_use()) {
            for_arrays.push_back(page);
        }
    }
    for (const auto& group : arrays == Arrays::one ? std::vector<std::vector<std::uint32_t>>{for_arrays}
                                                   : group_by_size(pages, for_arrays)) {
        const std::size_t layer_area = area_of(ArrayContents{pages, group}.size);
        std::uint32_t array = no_index;
        for (const std::uint32_t page : group) {
            const std::size_t layers = array != no_index ? textures[array].pages.size() : layers_per_array;
            if (layers == layers_per_array || (layers + 1) * layer_area > largest_array_area) {
                array = add_texture(true);
            }
            put_in(array, pages[page], page);
        }
    }
    choose_filters(pages);
}

std::vector<std::uint32_t> Binding::update(std::span<const Page> pages, std::span<const std::uint32_t> changed,
                                           std::size_t new_area) {
    const Allowance allowance{std::clamp(4 * new_area, quickly_copied_area, largest_array_area),
                              shared_.size() <= 1 ? negligible_area : 0};
    of_page.resize(pages.size());
    std::vector<std::uint32_t> unassigned;
    for (const std::uint32_t page : changed) {
        const std::uint32_t texture = of_page[page].texture;
        const bool is_shared = std::ranges::count(shared_, texture) != 0;
        const bool stays =
            texture != no_index && pages[page].in_use() &&
            (pages[page].own ? !is_shared : is_shared && fits_in(pages[page].size, textures[texture].size));
        if (stays && !is_shared) {
            textures[texture].size = pages[page].size;
            textures[texture].nearest = pages[page].counts.linear == 0;
        }
        if (!stays && texture != no_index) {
            remove_page(page);
        }
        if (!stays && pages[page].in_use()) {
            unassigned.push_back(page);
        }
    }
    // An array then starts with its largest page, which sets the size of its layers.
    sort_highest_first(unassigned, [&](std::uint32_t page) { return area_of(pages[page].size); });
    for (const std::uint32_t page : unassigned) {
        const std::uint32_t array = pages[page].own ? no_index : array_with_room(pages, pages[page].size, allowance);
        put_in(array != no_index ? array : add_texture(!pages[page].own), pages[page], page);
    }
    for (const std::uint32_t texture : shared_) {
        shrink_array(pages, textures[texture], allowance);
    }
    choose_filters(pages);
    return unassigned;
}

void Binding::put_in(std::uint32_t number, const Page& added, std::uint32_t page) {
    Texture& texture = textures[number];
    const std::uint32_t layer = std::ranges::find(texture.pages, no_index) - texture.pages.begin();
    (layer < texture.pages.size() ? texture.pages[layer] : texture.pages.emplace_back()) = page;
    texture.size = glm::max(texture.size, added.size);
    texture.nearest = added.counts.linear == 0;
    of_page[page] = {number, layer};
}

void Binding::remove_page(std::uint32_t page) {
    const auto [number, layer] = std::exchange(of_page[page], {});
    Texture& texture = textures[number];
    texture.pages[layer] = no_index;
    if (std::ranges::count(texture.pages, no_index) == std::ssize(texture.pages)) {
        texture = {};
        std::erase(shared_, number);
        unused_textures_.push_back(number);
        textures_in_use -= 1;
    }
}

std::uint32_t Binding::array_with_room(std::span<const Page> pages, glm::ivec2 size, Allowance allowance) const {
    const auto has_room = [&](std::uint32_t number) {
        const Texture& texture = textures[number];
        ArrayContents contents{pages, texture.pages};
        contents.add(size);
        if (contents.layers <= texture.pages.size() && fits_in(size, texture.size)) {
            return true;
        }
        const std::size_t grown_area =
            std::max(contents.layers, texture.pages.size()) * area_of(glm::max(size, texture.size));
        return contents.layers <= layers_per_array &&
               (arrays_ == Arrays::one || (grown_area <= allowance.array && contents.wastes_little(allowance.padding)));
    };
    const auto found = arrays_ == Arrays::none ? shared_.end() : std::ranges::find_if(shared_, has_room);
    return found != shared_.end() ? *found : no_index;
}

std::uint32_t Binding::add_texture(bool is_shared) {
    if (unused_textures_.empty()) {
        unused_textures_.push_back(textures.size());
        textures.emplace_back();
    }
    const std::uint32_t number = unused_textures_.back();
    unused_textures_.pop_back();
    textures_in_use += 1;
    if (is_shared) {
        shared_.push_back(number);
    }
    return number;
}

/// Gives up the free layers and the needless padding, if what is left is quickly copied or is only a small part.
void Binding::shrink_array(std::span<const Page> pages, Texture& texture, Allowance allowance) {
    const ArrayContents contents{pages, texture.pages};
    const std::size_t present_area = texture.pages.size() * area_of(texture.size);
    if (contents.padded_area() == present_area ||
        contents.padded_area() > std::max(allowance.array, present_area / 4)) {
        return;
    }
    std::erase(texture.pages, no_index);
    texture.size = contents.size;
    for (std::uint32_t layer = 0; layer < texture.pages.size(); ++layer) {
        of_page[texture.pages[layer]].layer = layer;
    }
}

void Binding::choose_filters(std::span<const Page> pages) {
    layered = clamps_in_shader = false;
    for (const std::uint32_t number : shared_) {
        Texture& texture = textures[number];
        Page::Counts all;
        for (const std::uint32_t page : texture.pages) {
            const Page::Counts counts = page != no_index ? pages[page].counts : Page::Counts{};
            all = {all.linear + counts.linear, all.nearest + counts.nearest,
                   all.without_gutter + counts.without_gutter};
        }
        texture.nearest = all.linear == 0;
        layered = layered || texture.pages.size() > 1;
        clamps_in_shader = clamps_in_shader || all.without_gutter != 0 || (all.linear != 0 && all.nearest != 0);
    }
}

}  // namespace batchwork
