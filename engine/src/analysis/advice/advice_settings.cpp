// Advice to change a setting. Each alternative is counted with the very pages that the atlases hold for it.
#include <fmt/format.h>

#include <set>

#include "analysis/advice/trials.hpp"
#include "analysis/explain/phrases.hpp"
#include "batchwork/comparison.hpp"

namespace batchwork::analysis {
namespace {

/// What desktop drivers have in common.
constexpr int most_advised_textures = 16;
constexpr int largest_advised_page = 8192;
/// `auto` searches anew for each alternative, which takes seconds with more images than this.
constexpr std::size_t most_searched_images = 2000;

/// Whether a frame draws from two pages that only their size keeps apart.
bool spills(const Layout& layout, const Pass& frame) {
    std::set<std::uint32_t> pages;
    for (const Image image : frame.images) {
        pages.insert(layout.placements[image.index].page);
    }
    std::set<std::string_view> page_groups;
    return layout.strategy.kind != Strategy::Kind::none && pages.size() > 1 &&
           std::ranges::any_of(pages, [&](std::uint32_t page) {
               return layout.pages[page].own || !page_groups.insert(layout.pages[page].page_group).second;
           });
}

int textures_of(const Binding& binding, const Pass& frame) {
    std::set<std::uint32_t> textures;
    for (const Image image : frame.images) {
        textures.insert(binding.texture_of_image[image.index]);
    }
    return static_cast<int>(textures.size());
}

void describe_alternative(const Trials& trials, const Setup& then, Advice& advice) {
    const Setup& now = trials.setup;
    const Settings& to = then.settings;
    const auto sets = [&](auto set) {
        advice.apply = [set, to](Settings& settings, Atlases&, Scene*) { set(settings, to); };
    };
    switch (advice.kind) {
        case Advice::Kind::strategy:
            advice.change = fmt::format("Switch to the strategy \"{}\"", to.strategy);
            advice.option = fmt::format("--strategy {}", to.strategy);
            sets([](Settings& settings, const Settings& from) { settings.strategy = from.strategy; });
            break;
        case Advice::Kind::batching:
            advice.change = fmt::format("Switch batching to \"{}\"", name_of(to.batching));
            if (to.batching.reorder && !now.settings.batching.reorder &&
                std::ranges::any_of(trials.cases, &Case::has_invented_positions)) {
                advice.caveat = "The input has no positions, so this counts as if no sprites overlapped.";
            }
            advice.option = fmt::format("--batching {}", name_of(to.batching));
            sets([](Settings& settings, const Settings& from) { settings.batching = from.batching; });
            break;
        case Advice::Kind::textures:
            advice.change = fmt::format("Let a draw sample {} textures", to.textures);
            advice.caveat = "Choosing among them makes each pixel more expensive.";
            advice.option = fmt::format("--textures {}", to.textures);
            sets([](Settings& settings, const Settings& from) { settings.textures = from.textures; });
            break;
        case Advice::Kind::capacity:
            advice.change = fmt::format("Raise the capacity to {} quads", to.capacity);
            advice.option = fmt::format("--capacity {}", to.capacity);
            sets([](Settings& settings, const Settings& from) { settings.capacity = from.capacity; });
            break;
        default:
            advice.change = fmt::format("Use pages of {} px", to.atlas.page_size);
            advice.option = fmt::format("--page-size {}", to.atlas.page_size);
            sets([](Settings& settings, const Settings& from) { settings.atlas.page_size = from.atlas.page_size; });
    }
    const std::string before = format_bytes(now.layout->describe(now.settings.batching).bytes);
    const std::string after = format_bytes(then.layout->describe(to.batching).bytes);
    if (before != after) {
        advice.caveat +=
            fmt::format("{}Texture memory goes from {} to {}.", advice.caveat.empty() ? "" : " ", before, after);
    }
}

}  // namespace

bool list_alternatives(std::span<const Case> cases, const Setup& setup, const AdviceLimits& most, Atlases& atlases,
                       std::vector<Alternative>& out) {
    const Settings& now = setup.settings;
    int textures = 0;
    std::size_t quads = 0;
    bool spilled = false;
    for (const Case& tried : cases) {
        textures = std::max(textures, textures_of(setup.binding(), *tried.frame));
        quads = std::max(quads, tried.frame->nodes.size());
        spilled = spilled || spills(*setup.layout, *tried.frame);
    }
    bool complete = true;
    const auto offer = [&](Advice::Kind kind, const auto& edit) {
        Settings settings = now;
        edit(settings);
        if (settings == now) {
            return;
        }
        if (atlases.prepare(settings)) {
            out.push_back({kind, {settings, atlases}});
        } else {
            complete = false;
        }
    };
    for (const Batching mode : batching_modes) {
        if (mode > now.batching.mode().value_or(Batching::off) && mode <= most.batching) {
            offer(Advice::Kind::batching, [&](Settings& settings) { settings.batching = mode; });
        }
    }
    if (!now.batching.merge) {
        return complete;
    }
    if (quads > static_cast<std::size_t>(now.capacity)) {
        offer(Advice::Kind::capacity, [&](Settings& settings) {
            settings.capacity = std::clamp(most.capacity, now.capacity, limits::quads_per_flush);
        });
    }
    if (textures > now.textures) {
        for (const Strategy& strategy : std::vector{atlases.strategies()}) {
            offer(Advice::Kind::strategy, [&](Settings& settings) { settings.strategy = strategy.id; });
        }
    }
    const bool searches_long =
        setup.layout->strategy.kind == Strategy::Kind::planned && setup.layout->images.size() > most_searched_images;
    if (textures > now.textures && !searches_long) {
        offer(Advice::Kind::textures, [&](Settings& settings) {
            settings.textures = std::max(now.textures, std::min({textures, most_advised_textures, most.textures}));
        });
        if (spilled && 2 * now.atlas.page_size <= std::min(largest_advised_page, most.page_size)) {
            offer(Advice::Kind::page_size, [](Settings& settings) { settings.atlas.page_size *= 2; });
        }
    }
    return complete;
}

void advise_on_settings(Trials& trials, std::span<const Alternative> alternatives, std::vector<Advice>& out) {
    std::optional<Advice> best_strategy;
    std::size_t its_bytes = 0;
    for (const auto& [kind, setup] : alternatives) {
        Advice advice = trials.blank(kind);
        for (std::size_t frame = 0; frame < trials.cases.size(); ++frame) {
            if (trials.stop.stop_requested()) {
                return;
            }
            const Pass& variant = trials.cases[frame].recording->under(setup.settings.batching);
            const std::span<const PixelBox> boxes = trials.drawn[frame].boxes;
            Trials::note(
                advice, frame,
                setup.plan(trials.planner, variant, &variant == trials.cases[frame].frame ? boxes : boxes.first(0)));
        }
        if (advice.after >= advice.before) {
            continue;
        }
        describe_alternative(trials, setup, advice);
        if (kind != Advice::Kind::strategy) {
            out.push_back(std::move(advice));
        } else if (const std::size_t bytes = setup.layout->describe(setup.settings.batching).bytes;
                   !best_strategy || std::pair{advice.after, bytes} < std::pair{best_strategy->after, its_bytes}) {
            best_strategy = std::move(advice);
            its_bytes = bytes;
        }
    }
    if (best_strategy) {
        out.insert(out.begin(), std::move(*best_strategy));
    }
}

}  // namespace batchwork::analysis
