#include "analysis/advice/changed_areas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <map>

#include "analysis/explain/footprints.hpp"
#include "analysis/explain/phrases.hpp"

namespace batchwork::analysis {
namespace {

constexpr std::size_t most_passing_tests = 1 << 22;
constexpr std::size_t most_shown_areas = 256;

ViewArea area_between(glm::ivec2 first, glm::ivec2 last) {
    return {first, last - first + 1};
}

/// An area of no size stands for none.
void extend(ViewArea& area, const ViewArea& more) {
    area = area.size.x == 0
               ? more
               : area_between(glm::min(area.at, more.at), glm::max(area.at + area.size, more.at + more.size) - 1);
}

}  // namespace

void ChangedAreas::add(const ChangedAreas& more) {
    areas.insert(areas.end(), more.areas.begin(), more.areas.end());
    tested = tested && more.tested;
}

std::size_t ChangedAreas::size() const {
    std::size_t pixels = 0;
    for (const ViewArea& area : areas) {
        pixels += area_of(area.size);
    }
    return pixels;
}

std::string ChangedAreas::caveat() const {
    if (areas.empty()) {
        return "This frame's picture stays the same.";
    }
    ViewArea all;
    for (const ViewArea& area : areas) {
        extend(all, area);
    }
    return fmt::format("The picture may change in {}, between ({}, {}) and ({}, {}).", counted(areas.size(), "place"),
                       all.at.x, all.at.y, all.at.x + all.size.x, all.at.y + all.size.y);
}

std::vector<ViewArea> ChangedAreas::merged() const {
    std::vector<ViewArea> few = areas;
    for (int shift = 5; few.size() > most_shown_areas; ++shift) {
        std::map<std::pair<int, int>, ViewArea> by_cell;
        for (const ViewArea& area : few) {
            extend(by_cell[{area.at.y >> shift, area.at.x >> shift}], area);
        }
        few.clear();
        for (const auto& [cell, area] : by_cell) {
            few.push_back(area);
        }
    }
    return few;
}

ChangedAreas areas_of(std::span<const PixelBox> boxes, std::span<const std::uint32_t> quads) {
    ChangedAreas changed{{}, false};
    for (const std::uint32_t quad : quads) {
        changed.areas.push_back(area_between(first_pixel(boxes[quad]), last_pixel(boxes[quad])));
    }
    return changed;
}

ChangedAreas areas_passed(std::span<const PixelBox> boxes, std::span<const std::uint32_t> lifted,
                          std::span<const std::uint32_t> passed) {
    if (lifted.size() * passed.size() > most_passing_tests) {
        return areas_of(boxes, lifted);
    }
    ChangedAreas changed;
    for (const std::uint32_t quad : lifted) {
        const PixelBox box = boxes[quad];
        ViewArea area;
        for (auto other = std::ranges::upper_bound(passed, quad); other != passed.end(); ++other) {
            if (box.overlaps(boxes[*other])) {
                extend(area, area_between(glm::max(first_pixel(box), first_pixel(boxes[*other])),
                                          glm::min(last_pixel(box), last_pixel(boxes[*other]))));
            }
        }
        if (area.size.x != 0) {
            changed.areas.push_back(area);
        }
    }
    return changed;
}

}  // namespace batchwork::analysis
