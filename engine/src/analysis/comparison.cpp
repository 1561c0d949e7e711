#include "batchwork/comparison.hpp"

namespace batchwork {

void Document::teach(Atlases& atlases) const {
    atlases.name_strategies(strategies);
    atlases.keep(plan);
    atlases.forget();
    for (const Screen& shown : screens) {
        atlases.learn(shown.id, Recording{shown.scene, shown.view}, shown.weight);
    }
}

Comparison compare(const Document& document, Atlases& atlases, const Settings& settings) {
    std::vector<Recording> frames;
    frames.reserve(document.screens.size());
    for (const Screen& screen : document.screens) {
        frames.emplace_back(screen.scene, screen.view);
    }
    atlases.prepare(settings);  // Refuses a strategy that does not exist.
    Comparison comparison{settings, {}};
    Settings tried = settings;
    // The worker thread plans `auto` while the others are counted.
    tried.strategy = atlases.strategies().back().id;
    atlases.prepare(tried);
    for (const Strategy& strategy : std::vector{atlases.strategies()}) {
        tried.strategy = strategy.id;
        if (strategy.kind == Strategy::Kind::planned) {
            atlases.settle();
        }
        StrategyCost& cost =
            comparison.strategies.emplace_back(StrategyCost{strategy.id, atlases.describe(tried), 0, {}});
        for (std::size_t i = 0; i < frames.size(); ++i) {
            cost.screens.push_back(
                {document.screens[i].id, atlases.count(frames[i], tried), atlases.resident_bytes(frames[i], tried)});
            cost.draw_calls += cost.screens.back().counts.draw_calls;
        }
    }
    return comparison;
}

}  // namespace batchwork
