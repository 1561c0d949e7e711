#include "batchwork/advice.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <numeric>
#include <tuple>

#include "analysis/advice/trials.hpp"
#include "analysis/explain/phrases.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {

using namespace analysis;

namespace {

/// Of one kind, so that the list stays short and varied.
constexpr std::size_t most_of_a_kind = 3;

}  // namespace

std::string Advice::text() const {
    return fmt::format("{}: {} ({} to {}).{}{}", change, counted(saving(), "fewer draw"), before, after,
                       caveat.empty() ? "" : " ", caveat);
}

std::string_view name_of(Advice::Kind kind) {
    constexpr std::array names{"strategy", "batching",  "textures", "capacity",
                               "pageSize", "sharePage", "layer",    "blend"};
    return names[static_cast<std::size_t>(kind)];
}

struct Advisor::Snapshot {
    Setup setup;
    std::vector<Case> cases{};
    std::vector<Alternative> alternatives{};
    bool complete = false;
};

Advisor::Advisor(std::span<const Subject> subjects, const Settings& settings, Atlases& atlases,
                 const AdviceLimits& most) {
    const bool planned = atlases.prepare(settings);
    Snapshot snapshot{{settings, atlases}};
    std::map<const Scene*, std::size_t> frames_of_scene;
    for (const Subject& subject : subjects) {
        ++frames_of_scene[subject.scene];
    }
    for (const Subject& subject : subjects) {
        check_recording(subject.frame, atlases);
        const std::shared_ptr<const RecordingState>& recording = Access::impl(subject.frame);
        const Scene* scene = subject.scene;
        // An edit is counted and checked in one frame, but would change every frame that shows the scene.
        const bool editable = scene != nullptr && frames_of_scene[scene] == 1;
        snapshot.cases.push_back({subject.name, recording, &recording->under(settings.batching),
                                  editable ? Outline{*scene, *recording, settings.batching} : Outline{},
                                  scene != nullptr && Access::impl(*scene)->has_invented_positions});
    }
    snapshot.complete =
        list_alternatives(snapshot.cases, snapshot.setup, most, atlases, snapshot.alternatives) && planned;
    snapshot_ = std::make_shared<const Snapshot>(std::move(snapshot));
}

Advisor::Advisor(const Recording& frame, const Scene* scene, const Settings& settings, Atlases& atlases,
                 const AdviceLimits& most)
    : Advisor{std::array{Subject{frame, scene}}, settings, atlases, most} {}

bool Advisor::complete() const {
    return snapshot_->complete;
}

std::vector<Advice> Advisor::advise(const std::stop_token& stop) const {
    Trials trials{snapshot_->cases, snapshot_->setup, stop};
    std::vector<Advice> found;
    if (trials.costliest().empty()) {
        return found;
    }
    advise_on_settings(trials, snapshot_->alternatives, found);
    if (snapshot_->setup.settings.batching.merge) {
        advise_on_pages(trials, found);
        advise_on_scenes(trials, found);
    }

    // Of equals, the one found first: it is the easier to make.
    std::vector<std::size_t> ranks(found.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    std::ranges::sort(ranks, {}, [&](std::size_t i) {
        return std::tuple{found[i].changes_picture(), found[i].after, i};
    });
    std::vector<Advice> ranked;
    for (const std::size_t i : ranks) {
        if (static_cast<std::size_t>(std::ranges::count(ranked, found[i].kind, &Advice::kind)) < most_of_a_kind) {
            ranked.push_back(std::move(found[i]));
        }
    }
    return ranked;
}

}  // namespace batchwork
