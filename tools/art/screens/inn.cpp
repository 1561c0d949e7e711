// The Stardust Inn at night. The demo's HUD covers the top right, so only the orchard is there.
#include <vector>

#include "inn_garden.hpp"

namespace art {
namespace {

constexpr Area back_wall{{16, 0}, {912, 128}};
constexpr Color moonlight = rgb(0x7480b8);
constexpr Color lamplight = rgb(0xfff0dc);
constexpr Point fireplace{528, 132};

class Inn {
public:
    Stage build() {
        plant_garden(stage_);
        lay_floors();
        raise_walls();
        furnish_bar();
        furnish_fireside();
        furnish_study();
        seat_guests();
        send_walkers();
        // A tile is placed by its corner but lit at about its middle.
        stage_.ground.bake([this](Point p) {
            return back_wall.holds(p) ? rgb(0xd8b4b0) : light_at(p + Point{24, 12});
        });
        stage_.things.bake([this](Point p) { return glm::mix(light_at(p), white, building.holds(p) ? 0.65f : 0.4f); });
        fill_the_air();
        return stage_;
    }

private:
    struct Lamp {
        Point at;
        float reach;
    };

    /// Cool darkness, warmed indoors by the lamps. Baking it into tints costs no fill rate.
    /// Moonlight is even, because square tiles show the steps in tint that planks hide.
    Color light_at(Point p) const {
        if (!building.holds(p)) {
            return moonlight;
        }
        float warmth = 0;
        for (const Lamp& lamp : lamps_) {
            warmth += 1 - glm::smoothstep(0.0f, lamp.reach, glm::distance(p, lamp.at));
        }
        return glm::mix(rgb(0x80688e), lamplight, 1 - std::exp(-warmth * 1.1f));
    }

    /// Takes the folk in turn, so that neighbours differ and every picture is on the screen from the start.
    const char* next_guest(int& turn) { return folk_names[turn++ * 3 % folk_names.size()]; }

    void sit_facing(Point foot, float side) {
        things_.stand(frame_id(next_guest(facing_), 1), foot).scaled(side, 1).moving("bob");
    }

    void sit_away(Point foot) {
        things_.stand("stool", foot + Point{0, 9}).at_depth(foot.y - 1);
        things_.stand(std::string{next_guest(away_)} + "-back", foot).moving("bob");
    }

    void serve(Point foot, float depth, std::string_view dish) {
        things_.stand(std::string{dish} + "-small", foot).at_depth(depth);
        if (dish == "soup" || dish == "roast" || dish == "pie") {
            plume(stage_, "steam", foot - Point{0, 14}, {10, 24}, 9, faded(cream, 0.22f));
        }
    }

    void lay_floors() {
        pave(ground_, "flagstone", {{0, 128}, {640, 192}}, {32, 32});
        pave(ground_, "flagstone", {{0, 192}, {384, 224}}, {32, 32});
        lay_planks(stage_, {{640, 128}, {928, 192}});
        lay_planks(stage_, {{384, 192}, {928, 224}});
        lay_planks(stage_, {{0, 224}, {928, 608}});
    }

    void raise_walls() {
        pave(ground_, "wall", back_wall, {64, 128});
        ground_.tile("shade", {0, 128}).scaled(116, 0.8f);
        for (const int x : {376, 664}) {
            beam(ground_, {{x, 0}, {x + 16, 128}});
        }
        for (const int x : {428, 628, 796}) {
            things_.stand("window", {x, 82});
        }
        for (const Area front : {Area{{0, 608}, {448, 640}}, Area{{512, 608}, {928, 640}}}) {
            pave(ground_, "brick", front, {32, 32});
            beam(things_, {front.low - Point{0, 10}, front.high}, 608);
            ground_.tile("shade", {front.low.x, 640}).scaled((front.high.x - front.low.x) / 8, 0.6f);
        }
        for (const int x : {0, 912}) {
            beam(things_, {{x, 0}, {x + 16, 608}});
        }
        bunting(stage_, {682, 4}, {908, 4}, 6);
    }

    void furnish_bar() {
        stage_.labels.put("inn-sign", {196, 32});

        for (const int y : {82, 114}) {
            pave(ground_, "shelf", {{68, y}, {324, y + 1}}, {64, 16});
            for (int x = 80; x < 320; x += 18) {
                things_.stand(std::string{potion_names[(x / 18 + y) % potion_names.size()]} + "-small", {x, y + 4});
            }
        }
        for (int x = 48; x < 384; x += 64) {
            things_.stand("counter", {x, 246});
            serve({x - 14, 210}, 246, "ale");
            serve({x + 8, 213}, 246, random_.pick(dish_names));
        }
        for (int x = 50; x < 380; x += 44) {
            sit_away({x, 274});
        }
        for (const Point foot : {Point{40, 150}, Point{352, 148}, Point{40, 174}}) {
            things_.stand("barrel", foot);
        }
        for (const int x : {137, 265, 393}) {
            candle(stage_, {x, 208}, 246);
        }
        things_.stand("seascape", {350, 66});
        things_.stand("cook-0", {120, 178}).walking_to({310, 178});
        things_.stand("bear-2", {280, 194}).walking_to({90, 194});
        lamps_.insert(lamps_.end(), {{{130, 130}, 190}, {{290, 170}, 190}});
    }

    void furnish_fireside() {
        things_.stand("hearth", fireplace + Point{0, 12});
        for (const int i : {-2, 2, -1, 1, 0}) {
            things_.stand(frame_id("flame", (i + 3) % 3), fireplace + Point{i * 10, 0})
                .scaled(1.25f - std::abs(i) * 0.25f)
                .at_depth(145)
                .moving("cycle");
        }
        halo(stage_, fireplace + Point{0, 16}, 250, faded(ember, 0.45f));
        plume(stage_, "spark", fireplace - Point{0, 16}, {64, 44}, 70, gold);
        candle(stage_, {478, 68}, 145);
        candle(stage_, {578, 68}, 145);
        ground_.put("rug", {528, 222}).scaled(1.25f);
        things_.stand("cat-0", {548, 204}).moving("cycle");
        things_.stand("cat-1", {706, 66}).at_depth(160).moving("cycle");
        things_.stand("fern", {440, 150});
        things_.stand("crate", {616, 150});
        sit_facing({458, 222}, 1);
        sit_facing({602, 226}, -1);
        sit_away({526, 262});
        sit_away({570, 266});
        plume(stage_, "note", {622, 186}, {36, 40}, 4, gold);
        lamps_.push_back({fireplace + Point{0, 40}, 260});
        lamps_.push_back({fireplace, 160});
    }

    void furnish_study() {
        for (const int x : {714, 876}) {
            things_.stand("bookcase", {x, 152});
        }
        ground_.put("rug", {786, 232}).tinted(lilac);
        things_.stand("cauldron", {786, 242});
        things_.stand("witch-1", {742, 234}).moving("bob");
        things_.stand("wizard-1", {830, 236}).scaled(-1, 1).moving("bob");
        things_.stand("barrel", {796, 156});
        things_.stand("orb", {796, 122}).at_depth(157);
        halo(stage_, {796, 104}, 90, faded(plum, 0.7f));
        halo(stage_, {786, 208}, 130, faded(teal, 0.55f));
        plume(stage_, "bubble", {786, 206}, {34, 50}, 22, lime);
        lamps_.push_back({{786, 170}, 170});
    }

    void round_table(Point foot) {
        things_.stand("round-table", foot);
        sit_facing(foot + Point{-18, -48}, 1);
        sit_facing(foot + Point{20, -48}, -1);
        if (random_.below(3) > 0) {
            const float side = random_.below(2) * 2 - 1;
            sit_facing(foot + Point{side * 54, -10}, -side);
        }
        sit_away(foot + Point{random_.between(-16, 16), 22});
        candle(stage_, foot + Point{0, -38}, foot.y);
        serve(foot + Point{-24, -30}, foot.y, random_.pick(dish_names));
        serve(foot + Point{23, -31}, foot.y, "ale");
        lamps_.push_back({foot - Point{0, 24}, 130});
    }

    void long_table(Point foot) {
        things_.stand("long-table", foot);
        for (const int x : {-44, 0, 44}) {
            sit_facing(foot + Point{x, -48}, x > 0 ? -1 : 1);
            serve(foot + Point{x, -27}, foot.y, dish_names[courses_++ % dish_names.size()]);
        }
        for (const int x : {-22, 22}) {
            candle(stage_, foot + Point{x, -32}, foot.y);
            sit_away(foot + Point{x * 1.3f, 24});
        }
        lamps_.push_back({foot - Point{0, 24}, 160});
    }

    void seat_guests() {
        for (const Point foot : {Point{96, 412}, Point{238, 404}, Point{378, 414}, Point{352, 552}, Point{600, 550},
                                 Point{818, 408}, Point{1040, 540}, Point{1190, 544}}) {
            round_table(foot);
        }
        for (const Point foot : {Point{636, 406}, Point{168, 550}, Point{776, 552}}) {
            long_table(foot);
        }
        for (const Point foot : {Point{40, 596}, Point{890, 596}, Point{890, 300}, Point{428, 600}, Point{532, 600}}) {
            things_.stand("fern", foot);
        }
        things_.stand("barrel", {40, 540});
        things_.stand("crate", {890, 548});
        ground_.put("rug", {480, 520}).turned(90).scaled(1, 0.8f);
    }

    /// Each walks to and fro along a straight lane that is clear of furniture.
    void send_walkers() {
        constexpr std::array<Area, 18> lanes{{{{300, 326}, {560, 320}},
                                              {{690, 300}, {60, 318}},
                                              {{430, 306}, {850, 316}},
                                              {{724, 364}, {724, 290}},
                                              {{300, 464}, {860, 460}},
                                              {{712, 468}, {80, 466}},
                                              {{178, 452}, {420, 460}},
                                              {{472, 590}, {466, 300}},
                                              {{498, 390}, {492, 668}},
                                              {{260, 596}, {90, 598}},
                                              {{690, 596}, {850, 598}},
                                              {{210, 694}, {700, 694}},
                                              {{820, 700}, {60, 700}},
                                              {{610, 690}, {1030, 690}},
                                              {{1020, 640}, {1028, 590}},
                                              {{1108, 440}, {1104, 120}},
                                              {{1104, 250}, {1112, 490}},
                                              {{540, 462}, {850, 466}}}};
        std::size_t lane = 0;
        for (const int frame : {0, 2}) {
            for (const std::string name : folk_names) {
                if (name != (frame == 0 ? "cook" : "bear")) {  // These two are behind the bar.
                    things_.stand(frame_id(name, frame), lanes[lane].low).walking_to(lanes[lane].high);
                    ++lane;
                }
            }
        }
    }

    void fill_the_air() {
        // A ribbon of stardust winds up from the cauldron and along the rafters.
        for (int i = 0; i < 130; ++i) {
            const float along = i / 130.0f;
            const Point at{786 - 420 * along * along + 34 * std::sin(along * 11),
                           196 - 290 * along + 130 * along * along};
            stardust(stage_, {at - 5.0f - 12 * along, at + 5.0f + 12 * along}, 3);
        }
        stardust(stage_, building, 300);
    }

    Stage stage_{"inn", Random{11}};
    Layer& ground_ = stage_.ground;
    Layer& things_ = stage_.things;
    Random& random_ = stage_.random;
    std::vector<Lamp> lamps_;
    int facing_ = 0;
    int away_ = 5;
    int courses_ = 0;
};

}  // namespace

Stage inn_screen() {
    return Inn{}.build();
}

}  // namespace art
