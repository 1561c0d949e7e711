#include "atlas/pack/free_space.hpp"

#include <algorithm>
#include <cstdint>
#include <glm/common.hpp>
#include <limits>
#include <tuple>

namespace batchwork {
namespace {

/// Scores a spot; lower is better. `slack` is the room that the free rectangle has to spare.
std::int64_t spot_score(Fit fit, glm::ivec2 at, glm::ivec2 size, glm::ivec2 slack) {
    if (fit == Fit::lowest) {
        return at.y + size.y;
    }
    return (std::int64_t{std::min(slack.x, slack.y)} << 32) + std::max(slack.x, slack.y);
}

}  // namespace

FreeSpace::FreeSpace(glm::ivec2 page_size) : free_{{{0, 0}, page_size}} {}

void FreeSpace::occupy(glm::ivec2 at, glm::ivec2 size) {
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    const glm::ivec2 end = at + size;
    const Box taken{at, end};
    const auto is_near = [taken](const Box& box) { return box.overlap(taken) >= 0; };
    for (auto next = free_.begin(); (next = std::find_if(next, free_.end(), is_near)) != free_.end();) {
        const Box box = *next;
        const bool cut = box.overlap(taken) > 0;
        const auto offer = [&](Side& side, const Box& piece, int thickness, bool ends_here) {
            if (cut && thickness >= thinnest_) {
                side.pieces.push_back(piece);
            } else if (ends_here) {
                side.neighbours.push_back(box);
            }
        };
        offer(sides_[0], {box.low, {at.x, box.high.y}}, at.x - box.low.x, box.high.x == at.x);
        offer(sides_[1], {box.low, {box.high.x, at.y}}, at.y - box.low.y, box.high.y == at.y);
        offer(sides_[2], {{end.x, box.low.y}, box.high}, box.high.x - end.x, box.low.x == end.x);
        offer(sides_[3], {{box.low.x, end.y}, box.high}, box.high.y - end.y, box.low.y == end.y);
        if (cut) {
            const auto index = next - free_.begin();
            *next = free_.back();
            free_.pop_back();
            next = free_.begin() + index;
        } else {
            ++next;
        }
    }
    for (Side& side : sides_) {
        keep_maximal(side);
    }
}

void FreeSpace::release(glm::ivec2 at, glm::ivec2 size) {
    const Box freed{at, at + size};
    // Every new maximal rectangle overlaps the freed one, and comes from joining neighbours to it one at a time.
    std::vector<Box> found{freed};
    std::vector<Box> unjoined{freed};
    const auto is_covered = [&](const Box& box) {
        return std::ranges::any_of(found, [&](const Box& other) { return other.contains(box); });
    };
    const auto offer = [&](const Box& joined) {
        if (joined.overlap(freed) > 0 &&
            std::min(joined.high.x - joined.low.x, joined.high.y - joined.low.y) >= thinnest_ && !is_covered(joined)) {
            const auto is_within = [&](const Box& box) { return joined.contains(box); };
            std::erase_if(found, is_within);
            std::erase_if(unjoined, is_within);
            found.push_back(joined);
            unjoined.push_back(joined);
        }
    };
    while (!unjoined.empty()) {
        const Box box = unjoined.back();
        unjoined.pop_back();
        for (const Box& neighbour : free_) {
            if (box.overlap(neighbour) >= 0) {
                const Box outer{glm::min(box.low, neighbour.low), glm::max(box.high, neighbour.high)};
                const Box inner{glm::max(box.low, neighbour.low), glm::min(box.high, neighbour.high)};
                offer({{outer.low.x, inner.low.y}, {outer.high.x, inner.high.y}});
                offer({{inner.low.x, outer.low.y}, {inner.high.x, outer.high.y}});
            }
        }
    }
    std::erase_if(free_, [&](const Box& box) { return box.overlap(freed) >= 0 && is_covered(box); });
    free_.insert(free_.end(), found.begin(), found.end());
}

void FreeSpace::keep_maximal(Side& side) {
    while (!side.pieces.empty()) {
        const Box piece = side.pieces.back();
        side.pieces.pop_back();
        const auto holds_piece = [&piece](const Box& box) { return box.contains(piece); };
        if (std::ranges::none_of(side.pieces, holds_piece) && std::ranges::none_of(side.neighbours, holds_piece)) {
            side.neighbours.push_back(piece);
            free_.push_back(piece);
        }
    }
    side.neighbours.clear();
}

std::optional<Spot> FreeSpace::best_spot(glm::ivec2 size, bool rotate, Fit fit, const auto& far_corner) const {
    constexpr std::int64_t none = std::numeric_limits<std::int64_t>::max();
    std::tuple best{none, 0, 0, false};
    const auto consider = [&](glm::ivec2 taken, bool rotated) {
        for (const Box& box : free_) {
            const glm::ivec2 slack = far_corner(box) - box.low - taken;
            if ((slack.x | slack.y) >= 0) {
                best = std::min(best, {spot_score(fit, box.low, taken, slack), box.low.y, box.low.x, rotated});
            }
        }
    };
    consider(size, false);
    if (rotate && size.x != size.y) {
        consider({size.y, size.x}, true);
    }
    const auto [score, y, x, rotated] = best;
    return score == none ? std::nullopt : std::optional{Spot{{x, y}, rotated}};
}

std::optional<Spot> FreeSpace::find(glm::ivec2 size, bool rotate, Fit fit) const {
    return best_spot(size, rotate, fit, [](const Box& box) { return box.high; });
}

std::optional<Spot> FreeSpace::find_within(glm::ivec2 extent, glm::ivec2 size, bool rotate) const {
    return best_spot(size, rotate, Fit::best_short_side,
                     [extent](const Box& box) { return glm::min(box.high, extent); });
}

}  // namespace batchwork
