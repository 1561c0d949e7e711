// What lies under the pointer, its bounds, and animations that say when they end.
#include <imgui.h>

#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class PickingShow : public Stage {
public:
    PickingShow() {
        add_screen("picking", "Picking, bounds and animation",
                   "Point to see bounds. Click to burn a thing: another comes when the flame ends.");
        const Node card = add_card({{12, 100}, {816, 608}}, "Turned, scaled and clipped");
        heap_ =
            scene().add_group(scene().add_group(card, {.clip = Box{{14, 44}, {788, 550}}}), {.position = {408, 320}});
        for (int i = 0; i < 110; ++i) {
            scene().add_sprite(heap_, art(std::string{"icon/"} + wares[i % wares.size()]),
                               {.position = 46 * std::sqrt(static_cast<float>(i)) * heading(2.4 * i),
                                .rotation = between(-0.7F, 0.7F),
                                .scale = glm::vec2{between(1, 1.6F)},
                                .anchor = middle});
        }
        marks_ = scene().add_group(root(), {.color = hue::gold});

        const Node info = add_card({{840, 456}, {428, 252}}, "Under the pointer");
        portrait_ = scene().add_group(info, {.position = {100, 140}, .scale = {2, 2}, .anchor = middle});
        name_ = scene().add(info, Text{"", body_font}, {.position = {200, 126}, .color = hue::cream});

        const std::vector flames{art("vfx/flame-0"), art("vfx/flame-1"), art("vfx/flame-2")};
        flame_ =
            Animation::of({flames[0], flames[1], flames[2], flames[1], flames[0], flames[1], flames[2]}, 10, false);
    }

    void update(const Input& input) override {
        scene().set_rotation(heap_, static_cast<float>(0.05 * input.seconds));
        for (const Node burnt : input.ended) {
            scene().set_image(burnt, art(std::string{"icon/"} + any_of(wares)));
        }

        scene().remove_children(marks_);
        const glm::dvec2 pixel = input.pointer ? input.pixel : input.view.to_pixel(scene().to_world(heap_));
        const Node picked = scene().pick(input.view, pixel, by_alpha_ ? Picking::alpha : Picking::bounds);
        const bool found = picked && scene().parent(picked) == heap_;
        scene().set_image(portrait_, found ? scene().image(picked) : Image{});
        scene().set_text(name_, found ? document.images.options(scene().image(picked)).name : "nothing");
        if (found) {
            mark(scene().bounds(picked));
        }
        if (found && input.clicked) {
            scene().play(picked, flame_);
        }
    }

    void show_controls() override { ImGui::Checkbox("Look through clear pixels", &by_alpha_); }

private:
    void mark(const Box& box) {
        const std::array corners{box.at, glm::vec2{box.end().x, box.at.y}, box.end(), glm::vec2{box.at.x, box.end().y}};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            scene().add(marks_, Line{corners[i], corners[(i + 1) % corners.size()], 2});
            scene().add(marks_, Circle{4}, {.position = corners[i]});
        }
    }

    Node heap_, marks_, portrait_, name_;
    Animation flame_;
    bool by_alpha_ = true;
};

}  // namespace

std::unique_ptr<Show> make_picking() {
    return std::make_unique<PickingShow>();
}

}  // namespace demo
