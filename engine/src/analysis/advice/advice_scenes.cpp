// Advice to edit a scene: to lift nodes to a layer of their own, or to change their blend. The nodes that take part
// in the most draws are tried first.
#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/advice/changed_areas.hpp"
#include "analysis/advice/scene_edits.hpp"
#include "analysis/advice/trials.hpp"
#include "analysis/explain/phrases.hpp"
#include "base/fail.hpp"

namespace batchwork::analysis {
namespace {

constexpr std::size_t scene_allowance = 1 << 20;
/// What a trial costs besides its quads, as a number of quads.
constexpr std::size_t trial_overhead = 256;
constexpr std::size_t most_scene_trials = 96;  ///< For one frame.
/// Lifting sprites over more of the view than this hides the scene: nobody wants the floor on top.
constexpr double most_covered_share = 1.0 / 16;

Scene& edited(Scene* scene) {
    if (scene == nullptr) {
        fail("this advice edits the scene, so applying it needs the scene");
    }
    return *scene;
}

class SceneAdviser {
public:
    SceneAdviser(Trials& trials, std::size_t frame, std::vector<Advice>& out)
        : trials_{trials},
          index_{frame},
          frame_{*trials.cases[frame].frame},
          outline_{trials.cases[frame].outline},
          images_{trials.setup.layout->images},
          drawn_{trials.drawn[frame]},
          out_{out} {}

    void run() {
        tally();
        for (const auto& [blend, use] : blends_) {
            try_blend(blend, Blend::normal);
            if (blend == Blend::screen) {
                try_blend(blend, Blend::add);
            }
        }
        std::vector<Candidate> candidates = list_candidates();
        std::ranges::sort(candidates, {}, [](const Candidate& tried) { return std::pair{~tried.draws, tried.rank}; });
        candidates.resize(std::min(candidates.size(), most_scene_trials));
        for (const Candidate& candidate : candidates) {
            if (!trials_.spent()) {
                try_lift(candidate);
            }
        }
    }

private:
    /// How many draws some nodes take part in.
    struct Use {
        std::uint32_t draws = 0;
        std::uint32_t last_draw = no_index;

        /// Returns whether the draw is new to it.
        bool add(std::uint32_t draw) {
            const bool is_new = std::exchange(last_draw, draw) != draw;
            draws += is_new ? 1 : 0;
            return is_new;
        }
    };

    struct Candidate {
        Selection selection;
        std::string name;  ///< Of a group, or else what tells its sprites from the others.
        std::size_t draws = 0;
        std::size_t rank = 0;
    };

    /// What an edit of the selected nodes reaches.
    struct Reach {
        std::vector<std::uint32_t> quads;  ///< Rising.
        std::size_t nodes = 0;             ///< Those of the outline that are selected themselves.
        bool frozen = false;               ///< Whether it reaches a frozen node.
    };

    /// A frame after a lift.
    struct Lifted {
        /// Within one view, the quads that are lifted and the others of their layer that they pass. Both are rising.
        struct Move {
            std::span<const std::uint32_t> lifted;
            std::vector<std::uint32_t> passed;
        };

        std::vector<std::uint32_t> order;
        std::vector<Move> moves;  ///< Empty if the order is as before.
    };

    void tally() {
        groups_.resize(outline_.entries.size());
        for (std::uint32_t draw = 0; draw < drawn_.batches.size(); ++draw) {
            const Batch& batch = drawn_.batches[draw];
            for (const std::uint32_t quad : std::span{drawn_.order}.subspan(batch.first, batch.count)) {
                if (outline_.entry_of_quad[quad] == no_index) {
                    continue;
                }
                const Outline::Entry& entry = outline_.entries[outline_.entry_of_quad[quad]];
                if (entry.image != no_index) {
                    sprites_[{entry.layer, entry.image}].add(draw);
                }
                if (entry.blend != Blend::normal) {
                    blends_[entry.blend][entry.layer].add(draw);
                }
                std::uint32_t above = outline_.entry_of_quad[quad];
                for (int depth = 0; depth < limits::file_nesting && above != no_index && groups_[above].add(draw);
                     ++depth) {
                    above = outline_.entries[above].inherits_layer ? outline_.entries[above].parent : no_index;
                }
            }
        }
        trials_.spend(drawn_.order.size());
    }

    std::vector<Candidate> list_candidates() const {
        std::vector<Candidate> all;
        const auto add = [&](Selection selection, std::string name, std::size_t draws) {
            all.push_back({std::move(selection), std::move(name), draws, all.size()});
        };
        for (const auto& [blend, layers] : blends_) {
            for (const auto& [layer, use] : layers) {
                add({.blend = blend, .layer = layer}, fmt::format("with the blend {}", name_of(blend)), use.draws);
            }
        }
        std::map<std::tuple<int, std::string_view, std::string_view>,
                 std::pair<std::vector<std::uint32_t>, std::size_t>>
            tagged;
        for (const auto& [key, use] : sprites_) {
            const auto [layer, image] = key;
            add({.images = {image}, .layer = layer}, fmt::format("of \"{}\"", image_name(images_, image)), use.draws);
            for (const auto& [tag, value] : images_[image].options->tags) {
                auto& [images, draws] = tagged[{layer, tag, value}];
                images.push_back(image);
                draws += use.draws;
            }
        }
        for (const auto& [key, kind] : tagged) {
            const auto& [layer, tag, value] = key;
            if (kind.first.size() > 1) {
                add({.images = kind.first, .layer = layer}, fmt::format("tagged {}={}", tag, value), kind.second);
            }
        }
        // Only a node with an id can be pointed out, and one in a single draw is worth a trial only in a small frame.
        for (std::size_t i = 0; i < groups_.size(); ++i) {
            const Outline::Entry& entry = outline_.entries[i];
            if (entry.id != no_index && groups_[i].draws > (outline_.ids.size() > most_scene_trials ? 1 : 0)) {
                add({.node = entry.node, .layer = entry.layer}, outline_.ids[entry.id], groups_[i].draws);
            }
        }
        return all;
    }

    /// With `with_heirs`, it includes the nodes that inherit a layer from the selected ones.
    Reach reach_of(const Selection& selection, bool with_heirs) const {
        Reach reach;
        std::vector<std::uint8_t> chosen(outline_.entries.size());
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            const Outline::Entry& entry = outline_.entries[i];
            const bool selected = selection.holds(entry.node, entry.image, entry.blend, entry.layer);
            const bool heir =
                with_heirs && entry.inherits_layer && entry.parent != no_index && chosen[entry.parent] != 0;
            chosen[i] = selected || heir ? 1 : 0;
            reach.nodes += selected ? 1 : 0;
            reach.frozen = reach.frozen || (chosen[i] != 0 && entry.frozen);
        }
        for (std::uint32_t quad = 0; quad < outline_.entry_of_quad.size(); ++quad) {
            if (const std::uint32_t entry = outline_.entry_of_quad[quad]; entry != no_index && chosen[entry] != 0) {
                reach.quads.push_back(quad);
            }
        }
        return reach;
    }

    /// Each view is sorted by layer on its own, so `quads` move to the end of `layer` within their view.
    Lifted lift_quads(std::span<const std::uint32_t> quads, int layer) const {
        Lifted frame{std::vector<std::uint32_t>(drawn_.boxes.size()), {}};
        std::iota(frame.order.begin(), frame.order.end(), 0);
        for (const Outline::ShownView& view : outline_.views) {
            Lifted::Move move{
                {std::ranges::lower_bound(quads, view.first_quad), std::ranges::lower_bound(quads, view.end_quad)}, {}};
            if (move.lifted.empty()) {
                continue;
            }
            const auto first = frame.order.begin() + move.lifted.front();
            const auto layer_end =
                std::ranges::upper_bound(first, frame.order.begin() + view.end_quad, layer, {},
                                         [&](std::uint32_t quad) { return outline_.layer_of(quad); });
            std::ranges::set_difference(std::span{first, layer_end}, move.lifted, std::back_inserter(move.passed));
            if (!move.passed.empty()) {
                std::ranges::copy(move.lifted, std::ranges::copy(move.passed, first).out);
                frame.moves.push_back(std::move(move));
            }
        }
        return frame;
    }

    void describe_picture(const ChangedAreas& changed, Advice& advice) const {
        if (trials_.cases[index_].has_invented_positions) {
            advice.caveat = "The input has no positions, so the picture may change wherever these sprites are drawn.";
            advice.changed = {{{0, 0}, frame_.size}};
        } else {
            advice.caveat = changed.caveat();
            advice.changed = changed.merged();
        }
    }

    /// Nothing unless the changed frame takes fewer draws.
    std::optional<Advice> count(Advice::Kind kind, const Pass& changed, const std::vector<std::uint32_t>& quads) {
        trials_.spend(drawn_.boxes.size() + trial_overhead);
        const DrawPlan& plan = trials_.setup.plan(trials_.planner, changed);
        if (plan.counts.draw_calls >= trials_.draws[index_]) {
            return std::nullopt;
        }
        Advice advice = trials_.blank(kind);
        Trials::note(advice, index_, plan);
        advice.frame = index_;
        advice.quads = quads;
        return advice;
    }

    void try_blend(Blend from, Blend to) {
        const Selection selection{.blend = from};
        const auto [quads, nodes, frozen] = reach_of(selection, false);
        if (frozen) {
            return;
        }
        if (std::optional<Advice> advice = count(Advice::Kind::blend, with_blend(frame_, quads, to), quads)) {
            advice->change = fmt::format("Change the blend of {}{} from {} to {}", counted(nodes, "sprite"),
                                         trials_.where(index_), name_of(from), name_of(to));
            describe_picture(areas_of(drawn_.boxes, quads), *advice);
            advice->apply = [selection, to](Settings&, Atlases&, Scene* scene) {
                set_blends(edited(scene), selection, to);
            };
            out_.push_back(std::move(*advice));
        }
    }

    void try_lift(const Candidate& candidate) {
        const Selection& selection = candidate.selection;
        const auto [quads, nodes, frozen] = reach_of(selection, true);
        const Lifted frame = lift_quads(quads, *selection.layer);
        if (frozen || frame.moves.empty() || !outline_.can_lift_from(*selection.layer) ||
            !tried_.insert(quads).second) {
            trials_.spend(std::max(frame.order.size(), outline_.entries.size()) / 4);
            return;
        }
        std::optional<Advice> advice = count(Advice::Kind::layer, with_quads(frame_, frame.order), quads);
        if (!advice) {
            return;
        }
        ChangedAreas changed;
        for (const auto& [lifted, passed] : frame.moves) {
            const ChangedAreas in_view = areas_passed(drawn_.boxes, lifted, passed);
            trials_.spend(in_view.tested ? lifted.size() * passed.size() / 64 : 0);
            changed.add(in_view);
        }
        if (changed.tested && selection.blend != Blend::add &&
            changed.size() > most_covered_share * area_of(frame_.size)) {
            return;
        }
        const std::string what = selection.node ? fmt::format("\"{}\"", candidate.name)
                                                : fmt::format("the {} {}", counted(nodes, "sprite"), candidate.name);
        advice->change =
            fmt::format("Lift {}{} to a new layer just above layer {}", what, trials_.where(index_), *selection.layer);
        describe_picture(changed, *advice);
        advice->apply = [selection](Settings&, Atlases&, Scene* scene) { lift(edited(scene), selection); };
        out_.push_back(std::move(*advice));
    }

    Trials& trials_;
    std::size_t index_;
    const Pass& frame_;
    const Outline& outline_;
    const ImageList& images_;
    const Trials::Drawn& drawn_;
    std::vector<Advice>& out_;

    std::map<std::pair<int, std::uint32_t>, Use> sprites_;  ///< By layer and image.
    std::map<Blend, std::map<int, Use>> blends_;            ///< Then by layer.
    std::vector<Use> groups_;                               ///< By entry, with those that inherit its layer.
    std::set<std::vector<std::uint32_t>> tried_;
};

}  // namespace

void advise_on_scenes(Trials& trials, std::vector<Advice>& out) {
    trials.allow(scene_allowance);
    for (const std::size_t frame : trials.costliest()) {
        if (!trials.spent() && !trials.cases[frame].outline.entries.empty()) {
            SceneAdviser{trials, frame, out}.run();
        }
    }
}

}  // namespace batchwork::analysis
