// Workloads of panels and text.

#include "workloads/workloads.hpp"

#include <fmt/format.h>

#include "workloads/captions.hpp"

namespace bench {
namespace {

World only_time_passes() {
    World world;
    world.pictures = {disc(16, {255, 200, 60}), disc(24, {60, 70, 110})};
    world.move = [](World&) {};
    return world;
}

/// Rows of a panel, an icon and 20 glyphs, scrolling in a clip.
auto list_of(int rows) {
    return [rows](Measure measure) {
        const auto prepare = [rows](Ours& ours, const World& /*world*/) {
            constexpr int row_height = 28;
            const Font font = body_font(ours.images);
            const Node window =
                ours.scene.add_group(ours.scene.root(), {.position = {40, 20}, .clip = Box{{0, 0}, {400, 680}}});
            const Node list = ours.scene.add_group(window);
            for (int row = 0; row < rows; ++row) {
                const Node panel = ours.scene.add(list, NineSlice{ours.pictures[1], {400, 26}, glm::vec4{11}},
                                                  {.position = {0, row * row_height}});
                ours.scene.add_sprite(panel, ours.pictures[0], {.position = {8, 5}});
                ours.scene.add(panel, Text{fmt::format("Lantern-of-Dusk#{:04}", row), font}, {.position = {32, 3}});
            }
            ours.hand_over = [&ours, list, end = rows * row_height - 680](const World& now) {
                ours.scene.set_position(list, {0, -(now.frame * 3 % end)});
            };
        };
        return Race{measure, only_time_passes()}.ours(prepare).run();
    };
}

/// A thousand labels of 20 glyphs, each with another text in every frame.
std::vector<Result> changing_text(Measure measure) {
    const auto prepare = [](Ours& ours, const World& /*world*/) {
        const Font font = body_font(ours.images);
        for (int label = 0; label < 1000; ++label) {
            ours.nodes.push_back(
                ours.scene.add(ours.scene.root(), Text{"", font}, {.position = {label % 20 * 55, label / 20 * 14}}));
        }
        ours.hand_over = [&ours, text = std::string{}](const World& now) mutable {
            for (const Node node : ours.nodes) {
                text.clear();
                fmt::format_to(std::back_inserter(text), "Score:{:014}", (now.frame + node.index) * 7919LL);
                ours.scene.set_text(node, text);
            }
        };
    };
    return Race{measure, only_time_passes()}.ours(prepare).run();
}

}  // namespace

void add_widget_trials(std::vector<Trial>& trials) {
    trials.push_back({"list", Measure::submit, list_of(2000)});
    trials.push_back({"list", Measure::frame, list_of(2000)});
    trials.push_back({"list-200", Measure::submit, list_of(200)});
    trials.push_back({"text", Measure::submit, changing_text});
}

}  // namespace bench
