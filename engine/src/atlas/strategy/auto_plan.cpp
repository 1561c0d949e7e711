#include "atlas/strategy/auto_plan.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "atlas/layout/cells.hpp"
#include "atlas/layout/layout_editor.hpp"
#include "atlas/layout/packing.hpp"
#include "atlas/strategy/refining.hpp"
#include "atlas/strategy/seeding.hpp"

namespace batchwork {
namespace {

/// Where pages share a draw, the layout is often made while a first frame waits. Its search for less memory packs
/// about this many cells in all.
constexpr std::size_t cells_to_try = 10'000;
constexpr std::size_t lasting_saving = 1 << 20;  ///< In bytes.

/// Keeps the cheapest of the layouts that it is offered; of equals, the first.
class LayoutSearch {
public:
    /// `base` holds the images whose places are settled.
    LayoutSearch(const PlanRequest& request, Layout base)
        : request_{request}, base_{std::move(base)}, evaluator_{request} {}

    std::optional<Layout> run() {
        if (!request_.kept) {
            single_cost_ = offer(as_planned(single_layout()));
        }
        if (request_.current) {
            offer(brought_up_to_date(*request_.current));
        }
        if (request_.kept) {
            offer(base_);
            offer_new_pages();
            if (fill_kept_pages()) {
                offer(base_);
                offer_new_pages();
            }
        } else {
            offer_rivals();
            offer_new_pages();
        }
        // Going back to the pages of `single` could make a frame wait for them to be packed.
        const bool needs_pages = request_.current || !single_cost_ || clearly_beats_single(best_cost_);
        return needs_pages ? std::move(best_) : std::nullopt;
    }

private:
    Layout brought_up_to_date(Layout layout) const {
        update_layout(layout, request_.images);
        return layout;
    }

    Layout single_layout() const {
        return request_.single
                   ? brought_up_to_date(*request_.single)
                   : make_layout(request_.images, {"single", Strategy::Kind::single}, request_.settings.atlas);
    }

    /// Another strategy's pages, as pages of `auto`.
    Layout as_planned(Layout layout) const {
        layout.strategy = request_.strategy;
        for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
            if (const ImageEntry& entry = layout.images[image]) {
                layout.pages[layout.placements[image].page].page_group =
                    page_group_of(*entry.options, layout.strategy, layout.options);
            }
        }
        return layout;
    }

    bool saves_draws_or_meets_cap(const Cost& cost) const {
        return std::tie(cost.bytes_over_cap, cost.draws) < std::tie(single_cost_->bytes_over_cap, single_cost_->draws);
    }

    /// Pages of their own take up later images less well than `single` does, so a small saving of memory does not last.
    bool clearly_beats_single(const Cost& cost) const {
        double weights = 0;
        for (const LayoutEvaluator::Screen& screen : evaluator_.screens()) {
            weights += screen.weight;
        }
        return saves_draws_or_meets_cap(cost) || cost.bytes + lasting_saving <= single_cost_->bytes ||
               cost.resident_bytes + weights * lasting_saving < single_cost_->resident_bytes;
    }

    Cost offer(Layout layout, int max_side = 0) {
        pack_onto_new_pages(layout, unplaced_images(layout), max_side);
        layout.bind();
        const Cost cost = evaluator_.cost(layout);
        const bool only_takes_more_memory =
            single_cost_ && !saves_draws_or_meets_cap(cost) && cost.bytes > single_cost_->bytes;
        if (!only_takes_more_memory && (!best_ || cost < best_cost_)) {
            best_ = std::move(layout);
            best_cost_ = cost;
        }
        return cost;
    }

    void offer_rivals() {
        // In an array, splitting by tag saves no draw, and of very many images no memory.
        const bool tags_matter =
            !request_.settings.batching.array_pages || request_.images.size() * request_.rivals.size() <= cells_to_try;
        for (const Strategy& rival : request_.rivals) {
            if ((rival.kind == Strategy::Kind::single && request_.single) ||
                (rival.kind == Strategy::Kind::tag && tags_matter)) {
                offer(as_planned(make_layout(request_.images, rival, request_.settings.atlas)));
            }
        }
    }

    /// Where pages share a draw, or nothing does, only memory is left to save.
    void offer_new_pages() {
        const Switches& switches = request_.settings.batching;
        if (switches.array_pages) {
            offer_smaller_pages();
        }
        if (!switches.array_pages || best_cost_.bytes_over_cap != 0) {
            offer_searched();
        }
    }

    /// `base_` with new images on the pages that their screens use most. Only `screens` count.
    Layout filled_in(std::span<const LayoutEvaluator::Screen* const> screens) const {
        std::map<std::pair<std::uint32_t, std::uint32_t>, double> pull;
        for (const LayoutEvaluator::Screen* screen : screens) {
            std::set<std::uint32_t> pages;
            std::vector<std::uint32_t> unplaced;
            for (const Image image : screen->images) {
                if (const std::uint32_t page = base_.placements[image.index].page; page != no_index) {
                    pages.insert(page);
                } else {
                    unplaced.push_back(image.index);
                }
            }
            for (const std::uint32_t image : unplaced) {
                for (const std::uint32_t page : pages) {
                    pull[{image, page}] += screen->weight;
                }
            }
        }
        Layout layout = base_;
        insert_into_pages(layout, unplaced_images(layout), [&](std::uint32_t image, std::uint32_t page) {
            const auto found = pull.find({image, page});
            return found != pull.end() ? found->second : 0;
        });
        return layout;
    }

    /// Settles new images on kept pages, and says whether it did. A screen that needs a new page anyway touches none.
    bool fill_kept_pages() {
        std::vector<const LayoutEvaluator::Screen*> screens;
        for (const LayoutEvaluator::Screen& screen : evaluator_.screens()) {
            screens.push_back(&screen);
        }
        Layout filled = filled_in(screens);
        const auto overflows = [&](const LayoutEvaluator::Screen* screen) {
            return std::ranges::any_of(screen->images,
                                       [&](Image image) { return filled.placements[image.index].page == no_index; });
        };
        if (std::erase_if(screens, overflows) != 0) {
            filled = filled_in(screens);
        }
        return std::exchange(base_, filled).placements != filled.placements;
    }

    /// The layers of an array share one size, so a nearly empty last page is expensive.
    void offer_smaller_pages() {
        const AtlasOptions& options = base_.options;
        const std::vector<std::uint32_t> unplaced = unplaced_images(base_);
        if (options.exact_size || !best_->arrays.layered || unplaced.empty()) {
            return;
        }
        int least = limits::smallest_page;
        std::map<std::string, std::size_t> area_of_page_group;
        for (const std::vector<std::uint32_t>& set : duplicate_sets(base_.images, unplaced)) {
            const ImageEntry& entry = base_.images[set.front()];
            const glm::ivec2 size = cell_size(*entry.pixels, options);
            least = std::max({least, size.x, size.y});
            area_of_page_group[page_group_of(*entry.options, base_.strategy, options)] += area_of(size);
        }
        std::multimap<std::size_t, int> sides;  // By the area that they promise.
        for (int sixteenths = 15; sixteenths >= 4; --sixteenths) {
            const int side = options.page_size * sixteenths / 16 >> options.mipmaps << options.mipmaps;
            if (side >= least && (!options.power_of_two || sixteenths == 8 || sixteenths == 4)) {
                const std::size_t page_area = area_of(glm::ivec2{side});
                std::size_t pages = 0;
                for (const auto& [page_group, area] : area_of_page_group) {
                    pages += (area + area / 50) / page_area + 1;
                }
                sides.emplace(pages * page_area, side);
            }
        }
        std::size_t tried = 0;
        for (auto side = sides.begin(); side != sides.end() && tried < cells_to_try; ++side, tried += unplaced.size()) {
            offer(base_, side->second);
        }
    }

    Cost offer(const Affinities& affinities, const Grouping& grouping) {
        std::map<std::uint32_t, std::vector<std::uint32_t>> groups;
        for (std::size_t unit = 0; unit < grouping.size(); ++unit) {
            const std::vector<std::uint32_t>& images = affinities.units[unit].images;
            groups[grouping[unit]].insert(groups[grouping[unit]].end(), images.begin(), images.end());
        }
        Layout layout = base_;
        layout.allows_arrays = !request_.settings.batching.array_pages;  // An array is resident whole.
        for (const auto& [group, images] : groups) {
            pack_onto_new_pages(layout, images);
        }
        return offer(std::move(layout));
    }

    void offer_searched() {
        const Affinities affinities{base_, evaluator_};
        if (affinities.units.empty()) {
            return;
        }
        std::optional<std::pair<Cost, Grouping>> leader;
        for (const Grouping& seed : {group_by_likeness(affinities, 0), group_by_screen(affinities)}) {
            for (const Grouping& grouping : {seed, refine_by_model(affinities, seed, request_.stop)}) {
                const Cost cost = offer(affinities, grouping);
                if (!leader || cost < leader->first) {
                    leader = {cost, grouping};
                }
            }
        }
        if (request_.settings.batching.merge) {
            offer(affinities, split_unrelated(affinities, refine_by_count(affinities, leader->second, base_, evaluator_,
                                                                          request_.stop)));
        }
        // Pages are larger than their cells by a share that is known only once they are packed.
        for (const double fill : {0.95, 0.85, 0.7, 0.5, 0.0}) {
            if (leader->first.bytes_over_cap != 0) {
                const auto area = static_cast<std::size_t>(fill * base_.options.max_resident_bytes / sizeof(Color));
                leader->first = offer(affinities, group_by_likeness(affinities, area + 1));
            }
        }
    }

    const PlanRequest& request_;
    Layout base_;
    LayoutEvaluator evaluator_;
    std::optional<Layout> best_;
    Cost best_cost_;
    std::optional<Cost> single_cost_;  ///< Unset while a kept plan is extended.
};

}  // namespace

std::optional<Layout> plan_pages(const PlanRequest& request) {
    Layout base = empty_layout(request.images, request.strategy, request.settings.atlas);
    if (request.kept) {
        restore_plan(base, *request.kept);
    }
    if (request.strategy.kind != Strategy::Kind::planned || request.learned_frames.empty()) {
        pack_onto_new_pages(base, insert_into_pages(base, unplaced_images(base)));
        base.bind();
        return base;
    }
    std::vector<std::uint32_t> loners = unplaced_images(base);
    std::erase_if(loners, [&](std::uint32_t image) {
        return !needs_own_page(*base.images[image].pixels, base.strategy, base.options);
    });
    pack_onto_new_pages(base, loners);
    return LayoutSearch{request, std::move(base)}.run();
}

}  // namespace batchwork
