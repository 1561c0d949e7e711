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
            const auto size_run = static_cast<std::uint32_t>(size_runs_.size());
            size_runs_.push_back({rect, rect, rect, {}});
            orientations_.push_back({size, size_run, false});
            if (rotate && size.x != size.y) {
                orientations_.push_back({rotated_if(true, size), size_run, true});
            }
        }
        ++size_runs_.back().end;
    }
    std::ranges::sort(orientations_, std::greater{}, [](const Orientation& orientation) {
        return (std::int64_t{orientation.size.x} << 32) + orientation.size.y;
    });
    // The unrotated orientation is the wider one, so it comes first.
    for (std::uint32_t index = 0; index < orientations_.size(); ++index) {
        auto& twins = size_runs_[orientations_[index].size_run].orientations;
        twins = {orientations_[index].rotated ? twins[0] : index, index};
    }
    reset_remaining();
}

void SkylinePacker::reset_remaining() {
    for (SizeRun& size_run : size_runs_) {
        size_run.next = size_run.begin;
    }
    const std::size_t leaves = std::bit_ceil(orientations_.size() + 1);
    lowest_.assign(2 * leaves, out_of_reach);
    std::ranges::transform(orientations_, &lowest_[leaves],
                           [](const Orientation& orientation) { return orientation.size.y; });
    for (std::size_t node = leaves - 1; node > 0; --node) {
        lowest_[node] = std::min(lowest_[2 * node], lowest_[2 * node + 1]);
    }
}

const SkylinePacker::Orientation* SkylinePacker::widest_within(glm::ivec2 room) const {
    const std::size_t leaves = lowest_.size() / 2;
    const auto too_wide = [room](const Orientation& orientation) { return orientation.size.x > room.x; };
    std::size_t node = leaves + (std::ranges::partition_point(orientations_, too_wide) - orientations_.begin());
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
    return &orientations_[node - leaves];
}

std::uint32_t SkylinePacker::take(const Orientation& orientation) {
    SizeRun& size_run = size_runs_[orientation.size_run];
    if (size_run.next + 1 == size_run.end) {
        for (const std::uint32_t index : size_run.orientations) {
            std::size_t node = lowest_.size() / 2 + index;
            for (int height = out_of_reach; node > 0 && lowest_[node] != height; node /= 2) {
                lowest_[node] = height;
                height = std::min(height, lowest_[node ^ 1]);
            }
        }
    }
    return size_run.next++;
}

PageLayout SkylinePacker::fill(glm::ivec2 page) {
    PageLayout layout;
    std::vector<Step> skyline{{0, page.y}, {0, 0}, {page.x, page.y}};  // The first and last steps are the walls.
    while (lowest_[1] != out_of_reach && skyline.size() > 1) {
        auto gap = std::ranges::min_element(skyline, {}, &Step::y);
        const auto [left, floor] = *gap;
        const int right = gap[1].x;
        if (const Orientation* orientation = widest_within({right - left, page.y - floor})) {
            // Placing it against the taller neighbour lets the rest of the gap merge with the lower one later.
            const bool on_left = gap[-1].y >= gap[1].y;
            const int x = on_left ? left : right - orientation->size.x;
            layout.place(take(*orientation), rotated_if(orientation->rotated, orientation->size),
                         {{x, floor}, orientation->rotated});
            if (orientation->size.x < right - left) {
                gap = skyline.insert(gap + 1, {on_left ? x + orientation->size.x : x, floor}) - (on_left ? 1 : 0);
            }
            gap->y += orientation->size.y;
        } else {
            gap->y = std::min(gap[-1].y, gap[1].y);
        }
        const auto level = [](Step a, Step b) { return a.y == b.y; };
        skyline.erase(std::unique(gap - 1, gap + 2, level), gap + 2);
    }
    return layout;
}

}  // namespace batchwork::packing
