// Advice to put images on one page. The pairs of pages that break the most draws are tried first.
#include <fmt/format.h>

#include <map>
#include <set>
#include <unordered_set>

#include "analysis/advice/trials.hpp"
#include "analysis/explain/phrases.hpp"
#include "atlas/layout/cells.hpp"
#include "atlas/layout/packing.hpp"
#include "atlas/layout/saved_plan.hpp"

namespace batchwork::analysis {
namespace {

constexpr std::size_t page_allowance = 1 << 20;
constexpr std::size_t most_page_pairs = 16;
constexpr std::size_t most_gathered_frames = 3;

/// Rising indices of images.
using ImageSet = std::vector<std::uint32_t>;

/// Changed pages are kept under this one, whose pages may hold any images.
Strategy keeping_strategy() {
    return {"auto", Strategy::Kind::planned};
}

/// A plan knows images by name.
bool names_are_unique(const ImageList& images) {
    std::unordered_set<std::string_view> names{""};
    return std::ranges::all_of(
        images, [&](const ImageEntry& image) { return !image || names.insert(image.options->name).second; });
}

ImageSet united(const ImageSet& some, const auto& others) {
    ImageSet all;
    std::ranges::set_union(some, others, std::back_inserter(all));
    return all;
}

/// The same pages, but that `together` have a new one to themselves.
Plan plan_with(const Setup& setup, const ImageSet& together) {
    Layout layout = *setup.layout;
    layout.strategy = keeping_strategy();
    layout.allows_arrays = layout.allows_arrays && !setup.settings.batching.array_pages;
    std::map<std::uint32_t, ImageSet> new_pages{{no_index, together}};
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        // Under `none`, loose images and sheets lie as they came; each becomes an ordinary page.
        if (const std::uint32_t page = layout.placements[image].page;
            page != no_index && setup.layout->strategy.kind == Strategy::Kind::none &&
            !std::ranges::binary_search(together, image) &&
            !needs_own_page(*layout.images[image].pixels, layout.strategy, layout.options)) {
            new_pages[page].push_back(image);
        }
    }
    for (const auto& [old_page, images] : new_pages) {
        for (const std::uint32_t image : images) {
            layout.placements[image] = {};
        }
        pack_onto_new_pages(layout, images);
    }
    return std::make_shared<const SavedPlan>(save_plan(layout));
}

class PageAdviser {
public:
    PageAdviser(Trials& trials, std::vector<Advice>& out)
        : trials_{trials}, layout_{*trials.setup.layout}, out_{out}, on_page_(layout_.pages.size()) {
        for (std::uint32_t image = 0; image < layout_.images.size(); ++image) {
            if (layout_.images[image]) {
                on_page_[page_of(image)].push_back(image);
            }
        }
    }

    void run() {
        trials_.allow(page_allowance);
        if (!sheets_can_be_kept()) {
            return;
        }
        const std::vector<Breaks> pairs = worst_pairs();
        const std::vector<std::size_t> frames = trials_.costliest();
        for (std::size_t i = 0; i < most_page_pairs && !trials_.spent(); ++i) {
            if (i < pairs.size()) {
                try_pair(pairs[i]);
            }
            if (i < std::min(frames.size(), most_gathered_frames)) {
                try_gathering(frames[i]);
            }
        }
    }

private:
    /// Where a draw of one page follows a draw of the other.
    struct Breaks {
        std::array<std::uint32_t, 2> pages{};
        std::set<std::size_t> frames;
        std::map<std::uint32_t, std::size_t> of_image;
    };

    std::uint32_t page_of(std::uint32_t image) const { return layout_.placements[image].page; }

    /// A kept plan packs a sheet's frames anew, with gutters, and the counts hold only if they still share a page.
    bool sheets_can_be_kept() {
        return layout_.strategy.kind != Strategy::Kind::none ||
               std::ranges::all_of(on_page_,
                                   [&](const ImageSet& images) { return images.size() <= 1 || fit_together(images); });
    }

    std::vector<Breaks> worst_pairs() const {
        std::vector<Breaks> pairs;
        std::vector<std::pair<std::array<std::uint32_t, 2>, std::array<std::uint32_t, 3>>> sides;
        for (std::uint32_t frame = 0; frame < trials_.cases.size(); ++frame) {
            const Trials::Drawn& drawn = trials_.drawn[frame];
            for (const Batch& batch : drawn.batches) {
                if (batch.reason == Reason::texture) {
                    const std::uint32_t a = image_of(*trials_.cases[frame].frame, drawn.order[batch.first - 1]);
                    const std::uint32_t b = image_of(*trials_.cases[frame].frame, drawn.order[batch.first]);
                    if (a != no_index && b != no_index && page_of(a) != page_of(b)) {
                        sides.push_back(
                            {{std::min(page_of(a), page_of(b)), std::max(page_of(a), page_of(b))}, {frame, a, b}});
                    }
                }
            }
        }
        std::ranges::sort(sides);
        std::vector<std::pair<std::ptrdiff_t, std::size_t>> runs;  // Minus the length, and the start.
        for (std::size_t i = 0; i < sides.size(); ++i) {
            if (i == 0 || sides[i].first != sides[i - 1].first) {
                runs.emplace_back(0, i);
            }
            --runs.back().first;
        }
        std::ranges::sort(runs);
        for (const auto& [length, start] : std::span{runs}.first(std::min(runs.size(), most_page_pairs))) {
            Breaks& breaks = pairs.emplace_back();
            breaks.pages = sides[start].first;
            for (const auto& [pages, side] : std::span{sides}.subspan(start, -length)) {
                breaks.frames.insert(side[0]);
                ++breaks.of_image[side[1]];
                ++breaks.of_image[side[2]];
            }
        }
        return pairs;
    }

    /// Whole pages if they fit; otherwise what the frames use of one; otherwise the image at the most breaks.
    void try_pair(const Breaks& breaks) {
        const auto [a, b] = breaks.pages;
        const ImageSet both = united(on_page_[a], on_page_[b]);
        const auto side = [&](std::uint32_t page) {
            return on_page_[page].size() == 1
                       ? image_names(layout_.images, on_page_[page])
                       : fmt::format("the {} of {}", counted(on_page_[page].size(), "image"), page_name(layout_, page));
        };
        if (try_together(both, fmt::format("Put {} and {} on one page", side(a), side(b)))) {
            return;
        }
        std::map<std::uint32_t, std::set<std::uint32_t>> used;
        for (const std::size_t frame : breaks.frames) {
            for (const Image image : trials_.cases[frame].frame->images) {
                if (const std::uint32_t page = page_of(image.index); page == a || page == b) {
                    used[page].insert(image.index);
                }
            }
        }
        const auto try_moving = [&](const ImageSet& moved) {
            const std::uint32_t from = page_of(moved.front());
            const std::uint32_t to = from == a ? b : a;
            return try_together(united(on_page_[to], moved),
                                fmt::format("Move {} from {} to {}", image_names(layout_.images, moved),
                                            page_name(layout_, from), page_name(layout_, to)));
        };
        const ImageSet of_a{used[a].begin(), used[a].end()};
        const ImageSet of_b{used[b].begin(), used[b].end()};
        const ImageSet of_both = united(of_a, of_b);
        const auto worst =
            std::ranges::max_element(breaks.of_image, {}, [](const auto& image) { return image.second; });
        if (!try_moving(of_a.size() <= of_b.size() ? of_a : of_b) &&
            !try_moving(of_a.size() <= of_b.size() ? of_b : of_a) &&
            !try_together(of_both, fmt::format("Put {} on one new page", image_names(layout_.images, of_both)))) {
            try_moving({worst->first});
        }
    }

    void try_gathering(std::size_t frame) {
        ImageSet shown;
        for (const Image image : trials_.cases[frame].frame->images) {
            shown.push_back(image.index);
        }
        try_together(
            shown, fmt::format("Put the {} shown{} on one page", counted(shown.size(), "image"), trials_.where(frame)));
    }

    bool fit_together(const ImageSet& images) {
        const Strategy strategy = keeping_strategy();
        std::set<std::string> page_groups;
        for (const std::uint32_t image : images) {
            page_groups.insert(page_group_of(*layout_.images[image].options, strategy, layout_.options));
            if (needs_own_page(*layout_.images[image].pixels, strategy, layout_.options)) {
                return false;
            }
        }
        trials_.spend(4 * images.size());
        return page_groups.size() == 1 && fit_on_one_page(layout_, images);
    }

    /// Returns whether it made advice.
    bool try_together(const ImageSet& images, std::string change) {
        if (trials_.spent() || !tried_.insert(images).second || !fit_together(images)) {
            return false;
        }
        const Binding& binding = trials_.setup.binding();
        const auto new_texture = static_cast<std::uint32_t>(binding.textures.size());
        std::vector<std::uint32_t> texture_of = binding.texture_of_image;
        Advice advice = trials_.blank(Advice::Kind::share_page);
        for (const std::uint32_t image : images) {
            texture_of[image] = new_texture;
            advice.images.push_back({image, layout_.images[image].generation});
        }
        std::size_t worse = 0;
        for (std::size_t i = 0; i < trials_.cases.size(); ++i) {
            const Pass& frame = *trials_.cases[i].frame;
            if (!trials_.setup.settings.pinned.empty() || std::ranges::any_of(frame.images, [&](Image image) {
                    return texture_of[image.index] == new_texture;
                })) {
                Trials::note(advice, i,
                             trials_.planner.plan(frame, trials_.setup.settings, layout_.images,
                                                  {texture_of, binding.textures_in_use + 1}, trials_.drawn[i].boxes));
                trials_.spend(frame.nodes.size());
                worse += advice.after_by_frame[i] > trials_.draws[i] ? 1 : 0;
            }
        }
        if (advice.after >= advice.before) {
            return false;
        }
        advice.change = std::move(change);
        advice.caveat =
            worse == 0 ? "" : fmt::format("It adds draws to {}; the saving is net of those.", counted(worse, "screen"));
        advice.apply = [setup = trials_.setup, images](Settings& settings, Atlases& atlases, Scene*) {
            atlases.keep(plan_with(setup, images));
            settings.strategy = keeping_strategy().id;
        };
        out_.push_back(std::move(advice));
        return true;
    }

    Trials& trials_;
    const Layout& layout_;
    std::vector<Advice>& out_;
    std::vector<ImageSet> on_page_;
    std::set<ImageSet> tried_;
};

}  // namespace

void advise_on_pages(Trials& trials, std::vector<Advice>& out) {
    // The layers of an array share a draw already, and a cap on memory is the reason that pages are apart.
    const Setup& setup = trials.setup;
    if (setup.binding().textures_in_use > 1 && !setup.binding().layered &&
        setup.settings.atlas.max_resident_bytes == 0 && names_are_unique(setup.layout->images)) {
        PageAdviser{trials, out}.run();
    }
}

}  // namespace batchwork::analysis
