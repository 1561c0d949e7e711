// Two fonts, wrapping and alignment. Glyphs are ordinary images, so text breaks no batch.
#include <fmt/format.h>
#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class TextShow : public Stage {
public:
    TextShow() {
        add_screen("text", "Text",
                   "Glyphs share pages with sprites, so text breaks no batch. Press 1 to see it without.");
        add_columns();
        add_menu();

        const Node dialogue = add_card({{12, 456}, {816, 252}}, "Typed letter by letter");
        scene().add_sprite(dialogue, art("character/keeper"), {.position = {20, 36}, .scale = {0.75F, 0.75F}});
        scene().add(dialogue, NineSlice{art("kit/frame"), {610, 170}}, {.position = {186, 56}});
        scene().add(dialogue, Text{"Juniper", pixel_font},
                    {.position = {212, 74}, .scale = {3, 3}, .color = hue::rose});
        speech_ =
            scene().add(dialogue, Text{"", body_font, {.width = 560}}, {.position = {212, 116}, .color = hue::cream});
    }

    void update(const Input& input) override {
        const auto width = static_cast<float>(205 + 30 * std::sin(input.seconds));
        for (const Column& column : columns_) {
            scene().set_figure(column.text, Text{prose, body_font, {.width = width, .align = column.align}});
            scene().set_figure(column.box, Rectangle{body_font.measure(prose, {.width = width})});
        }
        constexpr std::string_view greeting =
            "Welcome to the Stardust Inn! The soup is hot, the beds are soft, and everything that you see here, from "
            "my hat to this full stop, arrives in a single draw call.";
        scene().set_text(speech_, greeting.substr(0, static_cast<std::size_t>(40 * input.seconds + 90) % 300));
    }

private:
    struct Column {
        Node box;
        Node text;
        Align align;
    };

    static constexpr const char* prose =
        "Past the last lighthouse, where the road gives up and the sea begins, there is an inn that keeps a lantern "
        "lit "
        "for every traveller who is still on the way.";

    void add_columns() {
        float x = 12;
        for (const auto& [title, align] :
             {std::pair{"Left", Align::left}, {"Centred", Align::center}, {"Right", Align::right}}) {
            const Node card = add_card({{x, 100}, {264, 344}}, title);
            NodeOptions options{.position = {132, 48}, .anchor = {0.5F, 0}, .color = hue::ink.faded(0.4)};
            const Node box = scene().add(card, Rectangle{{0, 0}}, options);
            options.color = hue::cream;
            columns_.push_back({box, scene().add(card, Text{prose, body_font, {205, align}}, options), align});
            x += 276;
        }
    }

    void add_menu() {
        const Node card = add_card({{840, 456}, {428, 252}}, "Icons between labels");
        float y = 46;
        int price = 3;
        for (const std::string dish : {"bread", "cheese", "soup", "roast"}) {
            scene().add_sprite(card, art("icon/" + dish), {.position = {16, y}, .scale = {0.7F, 0.7F}});
            scene().add(card, Text{"Today's " + dish, body_font}, {.position = {74, y + 10}, .color = hue::cream});
            scene().add(card, Text{fmt::to_string(price += 4), pixel_font},
                        {.position = {376, y + 8}, .scale = {3, 3}, .anchor = {1, 0}, .color = hue::gold});
            scene().add_sprite(card, art("icon/coin"), {.position = {386, y + 12}});
            y += 49;
        }
    }

    std::vector<Column> columns_;
    Node speech_;
};

}  // namespace

std::unique_ptr<Show> make_text() {
    return std::make_unique<TextShow>();
}

}  // namespace demo
