#include "atlas/pack/pack_search.hpp"

#include <bit>
#include <limits>
#include <utility>

namespace batchwork::packing {
namespace {

/// Work is counted in the units of `Trial::work`; the other weights in this file are measured against it.
constexpr std::int64_t full_work = 220'000'000;
constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
/// With more rectangles than this, hill climbing gains almost nothing over the skyline.
constexpr std::size_t climb_limit = 10'000;
/// A climber reorders this many rectangles, times a power of two.
constexpr std::size_t fewest_loose = 10;
constexpr std::size_t most_racers = 64;

/// SplitMix64, since the standard distributions differ between libraries.
class Random {
public:
    std::size_t below(std::size_t limit) {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return (bits ^ (bits >> 31)) % limit;
    }

private:
    std::uint64_t state_ = 0;
};

/// A hill climb that tries to fit everything on a page slightly smaller than the best so far. A skyline packing is
/// tight at its start and ragged at its end, so the climb keeps the start as a base and reorders the rest.
struct Climber {
    std::int64_t started;  ///< The work done before the climb began. It is unique, so it breaks ties.
    glm::ivec2 page;
    Fit fit;
    PageLayout base;
    FreeSpace space;  ///< The space that the base leaves free.
    Order order;
    std::int64_t missing_area = unlimited;
};

class Search {
public:
    Search(PagePacker& packer, PageLayout start, std::int64_t budget, const std::function<void(double)>& progress)
        : packer_{packer}, best_{std::move(start)}, budget_{budget}, progress_{progress} {}

    PageLayout run() && {
        const bool climbs = packer_.sizes().size() <= climb_limit;
        sweep(climbs ? budget_ / 8 : budget_);
        if (climbs) {
            race(recruit(budget_ * 3 / 8));
        }
        return std::move(best_);
    }

private:
    std::int64_t best_area() const { return area(packer_.page_for(best_.size)); }

    bool beats_best(glm::ivec2 extent) const {
        return area(packer_.page_for(extent)) < best_area() && packer_.cost(extent) < packer_.cost(best_.size);
    }

    /// Returns the tallest page of this width that would beat the best so far, if the rectangles might fit on it.
    std::optional<glm::ivec2> target(int width) const {
        int height = at_most((best_area() - 1) / width, packer_.rules().max_side);
        if (packer_.rules().power_of_two) {
            height = static_cast<int>(std::bit_floor(static_cast<unsigned>(height)));
        }
        const glm::ivec2 page{width, height};
        return packer_.may_fit(page) && beats_best(page) ? std::optional{page} : std::nullopt;
    }

    std::vector<glm::ivec2> shuffled_targets() {
        std::vector<glm::ivec2> pages;
        const bool doubling = packer_.rules().power_of_two;
        for (int width = packer_.rules().max_side; width > 0; width = doubling ? width / 2 : width - 1) {
            if (const auto page = target(width)) {
                pages.push_back(*page);
                std::swap(pages.back(), pages[random_.below(pages.size())]);
            }
        }
        return pages;
    }

    bool keep_if_better(PageLayout layout) {
        const bool better = packer_.is_complete(layout) && beats_best(layout.size);
        if (better) {
            best_ = std::move(layout);
        }
        return better;
    }

    PageLayout on_skyline(glm::ivec2 page) {
        work_ += std::ssize(packer_.sizes()) * (25 + page.x / 128);
        return packer_.on_skyline(page);
    }

    /// Tries the skyline at every width, lowering the ceiling for as long as everything fits.
    void sweep(std::int64_t until) {
        for (const glm::ivec2 first : shuffled_targets()) {
            if (work_ >= until) {
                return;
            }
            auto page = target(first.x);
            while (page && work_ < until && keep_if_better(on_skyline(*page))) {
                page = target(first.x);
            }
            report();
        }
    }

    /// Adopts `order` unless it leaves more area unplaced.
    void attempt(Climber& climber, const Order& order) {
        const Sizes sizes = packer_.sizes();
        const MaxRectsTrial trial{
            sizes, order, climber.space, packer_.rules().rotate, climber.fit, climber.missing_area};
        work_ += trial.work;
        if (trial.missing_area <= climber.missing_area) {
            climber.missing_area = trial.missing_area;
            climber.order = order;
        }
        if (trial.missing_area == 0) {
            PageLayout whole = climber.base;
            for (const auto& [rect, spot] : trial.layout.placements) {
                whole.place(rect, sizes[rect], spot);
            }
            keep_if_better(std::move(whole));
        }
    }

    Climber start_climber(glm::ivec2 page, Order order) {
        const Sizes sizes = packer_.sizes();
        Climber climber{work_,           page, random_.below(4) == 0 ? Fit::best_short_side : Fit::lowest, {},
                        FreeSpace{page}, {}};
        const std::size_t loose = fewest_loose << random_.below(5);
        if (loose < sizes.size()) {
            auto placements = on_skyline(page).placements;
            placements.resize(std::min(placements.size(), sizes.size() - loose));
            std::vector<bool> in_base(sizes.size());
            for (const auto& [rect, spot] : placements) {
                in_base[rect] = true;
                climber.base.place(rect, sizes[rect], spot);
                climber.space.occupy(spot.at, rotated_if(spot.rotated, sizes[rect]));
                work_ += 20 + static_cast<std::int64_t>(climber.space.complexity()) / 2;
            }
            std::erase_if(order, [&](std::uint32_t rect) { return in_base[rect]; });
        }
        attempt(climber, order);
        return climber;
    }

    /// Starts climbers on many pages, orders and fits.
    std::vector<Climber> recruit(std::int64_t until) {
        std::vector<Order> orders;
        for (const SizeMeasure rank :
             {SizeMeasure::area, SizeMeasure::long_side, SizeMeasure::short_side, SizeMeasure::perimeter}) {
            orders.push_back(largest_first(packer_.sizes(), rank));
        }
        const auto pages = shuffled_targets();
        std::vector<Climber> climbers;
        for (std::size_t index = 0; index < 32 * pages.size() && work_ < until; ++index) {
            if (const auto page = target(pages[index % pages.size()].x)) {
                climbers.push_back(start_climber(*page, orders[random_.below(orders.size())]));
                report();
            }
        }
        return climbers;
    }

    /// Swaps two rectangles, of different sizes if a few draws find such a pair.
    void mutate(Order& order) {
        for (int draw = 0; draw < 8; ++draw) {
            std::uint32_t& one = order[random_.below(order.size())];
            std::uint32_t& other = order[random_.below(order.size())];
            if (packer_.sizes()[one] != packer_.sizes()[other]) {
                std::swap(one, other);
                return;
            }
        }
    }

    void climb(Climber& climber, std::int64_t until) {
        Order order;
        for (auto page = target(climber.page.x); page && work_ < until; page = target(climber.page.x)) {
            order = climber.order;
            if (std::exchange(climber.page, *page) == *page) {
                mutate(order);
            } else {
                climber.space.occupy({0, page->y}, glm::ivec2{packer_.rules().max_side});
                climber.missing_area = unlimited;
            }
            attempt(climber, order);
        }
    }

    /// Successive halving: each round shares the same work among the better half of the last round's climbers.
    void race(std::vector<Climber> climbers) {
        for (std::size_t places = most_racers; places > 1; places /= 2) {
            std::erase_if(climbers, [this](const Climber& climber) { return !target(climber.page.x); });
            // The climbers last ran on pages of different areas, so they are compared by the area that each would need.
            std::ranges::sort(climbers, {}, [](const Climber& climber) {
                return std::pair{area(climber.page) + climber.missing_area, climber.started};
            });
            climbers.erase(climbers.begin() + std::min(places, climbers.size()), climbers.end());
            const std::int64_t round_work = (budget_ - work_) / std::countr_zero(places);
            for (Climber& climber : climbers) {
                climb(climber, work_ + round_work / static_cast<std::int64_t>(climbers.size()));
                report();
            }
        }
    }

    void report() const { progress_(std::min(1.0, static_cast<double>(work_) / static_cast<double>(budget_))); }

    PagePacker& packer_;
    PageLayout best_;
    Random random_;
    std::int64_t work_ = 0;
    std::int64_t budget_;
    const std::function<void(double)>& progress_;
};

}  // namespace

PageLayout search_smaller(PagePacker& packer, PageLayout start, double effort,
                          const std::function<void(double)>& progress) {
    if (packer.is_perfect(start)) {
        return start;
    }
    // A handful of rectangles has few orders to try.
    const auto count = static_cast<std::int64_t>(std::min<std::size_t>(packer.sizes().size(), 100));
    const std::int64_t useful = 4000 * count * count * count;
    const std::int64_t budget = std::min(useful, 1 + static_cast<std::int64_t>(effort * full_work));
    return Search{packer, std::move(start), budget, progress}.run();
}

}  // namespace batchwork::packing
