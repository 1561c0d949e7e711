#include "analysis/explain/overlaps.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>
#include <utility>

#include "analysis/explain/footprints.hpp"

namespace batchwork::analysis {
namespace {

/// Shared out among the quads of a frame, though each gets the least.
constexpr std::size_t box_tests = 1 << 22;
constexpr std::size_t least_tests = 12;  ///< In each cell.
constexpr std::size_t kept_pairs = 1 << 18;
constexpr std::size_t least_pairs = 6;

/// Cells as wide as the root mean square of the boxes' sides, so that all the boxes touch a few cells each on average
/// however their sizes differ, and no more cells than boxes.
int overlap_cell_shift(std::span<const PixelBox> boxes, glm::ivec2 view) {
    std::size_t squares = area_of(view);
    for (const PixelBox box : boxes) {
        const glm::ivec2 size = last_pixel(box) - first_pixel(box) + 1;
        squares += area_of(glm::ivec2{std::max(size.x, size.y)});
    }
    return std::max(2, static_cast<int>(std::bit_width(squares / boxes.size())) / 2);
}

}  // namespace

Overlaps::Overlaps(const Pass& frame, std::span<const PixelBox> boxes) {
    if (boxes.empty()) {
        return;
    }
    struct Entry {
        PixelBox box;
        std::uint32_t quad;
    };
    const int shift = overlap_cell_shift(boxes, frame.size);
    const glm::ivec2 grid = (frame.size >> shift) + 1;
    const std::size_t depth = std::max(least_tests, box_tests / 4 / boxes.size());
    const std::size_t most_under = std::max(least_pairs, kept_pairs / boxes.size());
    std::vector<std::vector<Entry>> cells(area_of(grid));
    std::vector<Footprint> footprints;
    footprints.reserve(boxes.size());
    std::vector<std::uint32_t> last_met_by(boxes.size(), no_index);
    std::vector<std::uint32_t> met;
    for (std::uint32_t quad = 0; quad < boxes.size(); ++quad) {
        const PixelBox box = boxes[quad];
        const glm::ivec2 first = first_pixel(box) >> shift;
        const glm::ivec2 last = last_pixel(box) >> shift;
        met.clear();
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                std::vector<Entry>& cell = cells[y * grid.x + x];
                for (const Entry& entry : std::span{cell}.last(std::min(depth, cell.size()))) {
                    if (entry.box.overlaps(box) && std::exchange(last_met_by[entry.quad], quad) != quad) {
                        met.push_back(entry.quad);
                    }
                }
                cell.push_back({box, quad});
            }
        }
        if (met.size() > most_under) {
            std::ranges::nth_element(met, met.begin() + most_under, std::greater{});
            met.resize(most_under);
        }
        const Footprint& footprint = footprints.emplace_back(footprint_of(frame, quad));
        std::ranges::copy_if(met, std::back_inserter(under_),
                             [&](std::uint32_t other) { return intersect(footprints[other], footprint); });
        starts_.push_back(under_.size());
    }
}

}  // namespace batchwork::analysis
