// Sorting by y, and layers that lift shadows and name tags out of their owners' order.
#include <imgui.h>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class OrderShow : public Stage {
public:
    OrderShow() {
        mode = Batching::adjacent;
        add_screen("order", "Order", "Layers put shadows below and names above. Untick them, and watch byKind.",
                   hue::grass);
        scene().add(root(), Repeat{art("tile/grass-a"), {1280, 720}}, {.layer = -2});
        green_ = scene().add_group(root(), {.sort_by_y = true});
        scene().add_sprite(green_, art("landmark/inn"),
                           {.position = centre + glm::vec2{0, 40}, .scale = {1.6F, 1.6F}, .anchor = feet});
        for (int tree = 0; tree < 9; ++tree) {
            scene().add_sprite(
                green_, art(tree % 2 == 0 ? "plant/apple-tree" : "plant/blossom-tree"),
                {.position = centre + glm::vec2{270, 190} * heading(double{full_turn} * tree / 9), .anchor = feet});
        }
        for (int tree = 0; tree < 14; ++tree) {
            scene().add_sprite(green_, art("plant/apple-tree"),
                               {.position = within({{900, 500}, {380, 240}}), .anchor = feet});
        }
        for (std::size_t i = 0; i < 30; ++i) {
            add_walker(folk[i % folk.size()]);
        }
        update({});
    }

    void update(const Input& input) override {
        scene().set_sort_by_y(green_, sorted_);
        for (const Walker& walker : walkers_) {
            scene().set_position(walker.node,
                                 centre + walker.radius * glm::vec2{1, 0.7F} *
                                              heading(walker.start + walker.speed * input.seconds / walker.radius));
            scene().set_layer(walker.shadow, layered_ ? std::optional{-1} : std::nullopt);
            scene().set_layer(walker.plate, layered_ ? std::optional{1} : std::nullopt);
            scene().set_layer(walker.name, layered_ ? std::optional{2} : std::nullopt);
        }
    }

    void show_controls() override {
        ImGui::Checkbox("Sort by y", &sorted_);
        ImGui::SameLine();
        ImGui::Checkbox("Layers", &layered_);
    }

private:
    struct Walker {
        Node node, shadow, plate, name;
        float radius, start, speed;
    };

    static constexpr glm::vec2 centre{420, 430};

    void add_walker(const char* name) {
        const Node node = scene().add_group(green_);
        const Node shadow = scene().add_sprite(node, art("vfx/glow"),
                                               {.scale = {1.1F, 0.5F}, .anchor = middle, .color = hue::ink.faded(0.7)});
        scene().play(scene().add_group(node, {.anchor = feet}), walk_of(name));
        const glm::vec2 above{0, -64};
        const Node plate = scene().add(node, NineSlice{art("kit/panel"), {0.8F * body_font.measure(name).x + 12, 22}},
                                       {.position = above, .anchor = middle, .color = hue::ink.faded(0.75)});
        const Node label =
            scene().add(node, Text{name, body_font},
                        {.position = above, .scale = {0.8F, 0.8F}, .anchor = middle, .color = hue::cream});
        walkers_.push_back({node, shadow, plate, label, between(130, 380), between(0, full_turn),
                            any_of(std::array{-55.0F, -35.0F, 40.0F, 60.0F})});
    }

    Node green_;
    std::vector<Walker> walkers_;
    bool sorted_ = true;
    bool layered_ = true;
};

}  // namespace

std::unique_ptr<Show> make_order() {
    return std::make_unique<OrderShow>();
}

}  // namespace demo
