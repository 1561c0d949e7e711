#include "atlas/pack/pack_skyline.hpp"

#include <bit>
#include <functional>
#include <limits>

namespace batchwork::packing {
namespace {

constexpr int out_of_reach = std::numeric_limits<int>::max();

/// A level stretch of the skyline, which ends where the next begins.
struct Step {
    int x, y;
};

}  // namespace

SkylinePacker::SkylinePacker(Sizes sizes, bool rotate) {
    for (std::uint32_t rect = 0; rect < sizes.size(); ++rect) {
        const glm::ivec2 size = sizes[rect];
        if (rect == 0 || size != sizes[rect - 1]) {
            const auto pile = static_cast<std::uint32_t>(piles_.size());
            piles_.push_back({rect, rect, rect, {}});
            shapes_.push_back({size, pile, false});
            if (rotate && size.x != size.y) {
                shapes_.push_back({turned_if(true, size), pile, true});
            }
        }
        ++piles_.back().end;
    }
    std::ranges::sort(shapes_, std::greater{},
                      [](const Shape& shape) { return (std::int64_t{shape.size.x} << 32) + shape.size.y; });
    // A flat shape is wider than its turned twin, so it comes first.
    for (std::uint32_t index = 0; index < shapes_.size(); ++index) {
        auto& twins = piles_[shapes_[index].pile].shapes;
        twins = {shapes_[index].turned ? twins[0] : index, index};
    }
    restock();
}

void SkylinePacker::restock() {
    for (Pile& pile : piles_) {
        pile.next = pile.begin;
    }
    const std::size_t leaves = std::bit_ceil(shapes_.size() + 1);
    lowest_.assign(2 * leaves, out_of_reach);
    std::ranges::transform(shapes_, &lowest_[leaves], [](const Shape& shape) { return shape.size.y; });
    for (std::size_t node = leaves - 1; node > 0; --node) {
        lowest_[node] = std::min(lowest_[2 * node], lowest_[2 * node + 1]);
    }
}

const SkylinePacker::Shape* SkylinePacker::widest_within(glm::ivec2 room) const {
    const std::size_t leaves = lowest_.size() / 2;
    const auto too_wide = [room](const Shape& shape) { return shape.size.x > room.x; };
    std::size_t node = leaves + (std::ranges::partition_point(shapes_, too_wide) - shapes_.begin());
    while (lowest_[node] > room.y) {
        ++node;
        node >>= std::countr_zero(node);  // The largest subtree that starts where the last one ended.
        if (node == 1) {
            return nullptr;
        }
    }
    while (node < leaves) {
        node = 2 * node + (lowest_[2 * node] > room.y ? 1 : 0);
    }
    return &shapes_[node - leaves];
}

std::uint32_t SkylinePacker::take(const Shape& shape) {
    Pile& pile = piles_[shape.pile];
    if (pile.next + 1 == pile.end) {
        for (const std::uint32_t index : pile.shapes) {
            std::size_t node = lowest_.size() / 2 + index;
            for (int height = out_of_reach; node > 0 && lowest_[node] != height; node /= 2) {
                lowest_[node] = height;
                height = std::min(height, lowest_[node ^ 1]);
            }
        }
    }
    return pile.next++;
}

Sheet SkylinePacker::fill(glm::ivec2 page) {
    Sheet sheet;
    std::vector<Step> skyline{{0, page.y}, {0, 0}, {page.x, page.y}};  // The first and last steps are the walls.
    while (lowest_[1] != out_of_reach && skyline.size() > 1) {
        auto gap = std::ranges::min_element(skyline, {}, &Step::y);
        const auto [left, floor] = *gap;
        const int right = gap[1].x;
        if (const Shape* shape = widest_within({right - left, page.y - floor})) {
            // Against the taller neighbour, what is left of the gap can later join the lower one.
            const bool on_left = gap[-1].y >= gap[1].y;
            const int x = on_left ? left : right - shape->size.x;
            sheet.place(take(*shape), turned_if(shape->turned, shape->size), {{x, floor}, shape->turned});
            if (shape->size.x < right - left) {
                gap = skyline.insert(gap + 1, {on_left ? x + shape->size.x : x, floor}) - (on_left ? 1 : 0);
            }
            gap->y += shape->size.y;
        } else {
            gap->y = std::min(gap[-1].y, gap[1].y);
        }
        const auto level = [](Step a, Step b) { return a.y == b.y; };
        skyline.erase(std::unique(gap - 1, gap + 2, level), gap + 2);
    }
    return sheet;
}

}  // namespace batchwork::packing
