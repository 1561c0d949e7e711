// The satchel: the hero and what she wears on the left, a grid of slots on the right.
#include <vector>

#include "props.hpp"

namespace art {
namespace {

void show_hero(Stage& stage) {
    framed_panel(stage.ground, {{48, 88}, {496, 664}}, darker(pine, 0.55f));
    stage.ground.put("glow", {272, 320}).scaled(6.5f).shining(faded(teal, 0.6f));
    stage.things.stand("hero", {272, 456}).moving("bob");
    stage.labels.put("label-juniper", {272, 136});
    constexpr std::array worn{"helmet", "amulet", "sword", "ring", "boots", "shield"};
    for (int i = 0; i < 6; ++i) {
        const Point centre{112 + i % 2 * 320, 226 + i / 2 * 92};
        stage.ground.put("slot-c", centre);
        stage.things.put(worn[i], centre);
    }
    constexpr std::array gauges{std::pair{"heart", berry}, std::pair{"elixir-small", ocean},
                                std::pair{"roast-small", gold}};
    for (int row = 0; row < 3; ++row) {
        const int y = 516 + row * 44;
        const int level = 17 - row * 4;
        stage.things.put(gauges[row].first, {98, y}).moving("bob");
        for (int i = 0; i < 20; ++i) {
            stage.things.put("pip", {132 + i * 15, y}).tinted(i < level ? gauges[row].second : darker(iron, 0.3f));
        }
        number(stage.labels, level * 5, {460, y});
    }
    stardust(stage, {{160, 170}, {384, 470}}, 60);
}

void fill_slots(Stage& stage) {
    framed_panel(stage.ground, {{528, 88}, {1232, 664}}, darker(walnut, 0.55f));
    std::vector<std::string> items{gear_names.begin(), gear_names.end()};
    items.insert(items.end(), potion_names.begin(), potion_names.end());
    items.insert(items.end(), dish_names.begin(), dish_names.end());
    for (std::size_t i = 0; i < 40; ++i) {
        const Point centre{593 + i % 8 * 82, 180 + i / 8 * 84};
        const bool is_gear = i < gear_names.size();
        const int rarity = is_gear ? stage.random.below(3) : 0;
        stage.ground.put(variant_id("slot", rarity), centre);
        if (i >= items.size()) {
            continue;
        }
        stage.things.put(items[i], centre).moving(rarity == 2 ? "bob" : "");
        stardust(stage, {centre - 30.0f, centre + 30.0f}, rarity * 4);
        if (!is_gear) {
            number(stage.labels, 2 + stage.random.below(40), centre + Point{32, 23});
        }
    }
    price_tag(stage.labels, 740, {594, 610});
    stage.labels.put("button-equip", {1030, 610});
    stage.labels.put("button-drop", {1154, 610});
}

}  // namespace

Stage inventory_screen() {
    Stage stage{"inventory", Random{4}};
    lay_planks(stage, {{0, 0}, screen_size}, rgb(0x70587c));
    show_hero(stage);
    fill_slots(stage);
    for (int x = 0; x < 1280; x += 320) {
        bunting(stage, {x, 2}, {x + 320, 2}, 8);
    }
    stage.labels.put("title-satchel", {716, 90});
    return stage;
}

}  // namespace art
