// Apple Run. Apples trail behind the fox, and score more the more come home at once; bears break the trail.
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class AppleRun : public Stage {
public:
    AppleRun() {
        add_screen("game", "Apple Run", "Bring apples to the inn. Long trails pay far more, but bears bite them off.",
                   Color::hex(0x234d3a));
        plant_orchard();
        add_interface();
        set_out();
        update({});
    }

    void update(const Input& input) override {
        const auto step = static_cast<float>(std::min(input.step, 0.05));
        const bool steering = input.direction != glm::vec2{0};
        if (playing_) {
            play(input.direction, step);
        } else {
            pause_ -= step;
            if (pause_ <= 0 && steering) {
                start();
            }
        }
        fade_popups(step);
        follow_fox(step);
    }

private:
    struct Bear {
        Node node;
        glm::vec2 goal{};
        float resting = 0;  ///< Seconds.
    };
    struct Popup {
        Node node;
        float life = 1;
    };

    static constexpr Box field{{0, 0}, {2200, 1400}};
    static constexpr glm::vec2 inn_door{1100, 720};
    static constexpr float safe_radius = 130;  ///< Around the inn's door.
    static constexpr float round_seconds = 60;
    static constexpr std::size_t apple_count = 45;
    static constexpr int map_layer = caption_layer + 1;  ///< Only the minimap shows it.

    // Setting the scene.

    void plant_orchard() {
        scene().add(root(), Repeat{art("tile/grass-a"), field.size});

        constexpr std::array kinds{"plant/flower-a", "plant/flower-b", "plant/flower-d", "plant/tuft", "plant/tuft"};
        for (int i = 0; i < 700; ++i) {
            scene().add_sprite(root(), art(any_of(kinds)), {.position = within(field), .anchor = feet});
        }
        scene().add(root(), Circle{safe_radius}, {.position = inn_door, .color = hue::gold.faded(0.3)});

        standing_ = scene().add_group(root(), {.sort_by_y = true});
        const Node inn = scene().add_sprite(standing_, art("landmark/inn"),
                                            {.position = inn_door, .scale = {1.5F, 1.5F}, .anchor = feet, .id = "inn"});
        mark_on_map(inn, hue::gold, 50);
        for (int i = 0; i < 36; ++i) {
            trees_.push_back(spot_away_from(inn_door, 260));
            scene().add_sprite(standing_, art(i % 4 == 0 ? "plant/blossom-tree" : "plant/apple-tree"),
                               {.position = trees_.back(), .anchor = feet});
        }
        plant_forest();
        fox_ = scene().add_group(standing_, {.anchor = feet, .id = "fox"});
        scene().play(fox_, walk_of("fox"), 0);
        mark_on_map(fox_, hue::cream, 48);
        compass_ = scene().add(root(), Polygon{{{74, 0}, {56, 10}, {56, -10}}}, {.color = hue::gold});
    }

    /// Around the field, as far as the camera sees.
    void plant_forest() {
        for (int y = -9; y < 32; ++y) {
            for (int x = -8; x < 49; ++x) {
                if (const glm::vec2 place = within({{64 * x, 56 * y}, {40, 30}}); !field.contains(place)) {
                    scene().add_sprite(
                        root(), art("plant/fir"),
                        {.position = place, .scale = {1.6F, 1.6F}, .anchor = middle, .color = Color::hex(0x9fb0c0)});
                }
            }
        }
    }

    void add_interface() {
        const Node pinned = scene().add_group(root(), {.layer = caption_layer, .scroll = {{0, 0}}});
        scene().add(pinned, NineSlice{art("kit/frame"), {420, 60}}, {.position = {12, 96}});
        score_label_ = scene().add(pinned, Text{"", pixel_font},
                                   {.position = {32, 110}, .scale = {3, 3}, .color = hue::gold, .id = "score"});
        clock_label_ =
            scene().add(pinned, Text{"", pixel_font}, {.position = {412, 110}, .scale = {3, 3}, .anchor = {1, 0}});
        banner_ =
            scene().add(pinned, NineSlice{art("kit/frame"), {520, 110}}, {.position = {420, 620}, .anchor = middle});
        banner_label_ = scene().add(
            banner_, Text{"You have a minute.\nPress an arrow to start.", pixel_font, {.align = Align::center}},
            {.scale = {3, 3}, .anchor = middle, .color = hue::cream});

        View& view = screen().view;
        view.layers = {0, caption_layer};
        view.insets = {{.camera = {field.center(), 0.12},
                        .background = hue::ink.faded(0.8),
                        .viewport = Viewport{{1004, 540}, {264, 168}},
                        .layers = {map_layer, map_layer}}};
    }

    /// The dot is the node's child, so it follows by itself.
    void mark_on_map(Node node, Color color, float radius) {
        scene().add(node, Circle{radius}, {.color = color, .layer = map_layer});
    }

    glm::vec2 spot_away_from(glm::vec2 point, float distance) {
        for (;;) {
            if (const glm::vec2 spot = within({field.at + 60.0F, field.size - 120.0F});
                glm::distance(spot, point) > distance) {
                return spot;
            }
        }
    }

    void add_apple() {
        const Node apple = scene().add_sprite(standing_, art("icon/apple"),
                                              {.position = spot_away_from(inn_door, safe_radius + 40),
                                               .scale = {0.5F, 0.5F},
                                               .anchor = feet,
                                               .id = "apple"});
        mark_on_map(apples_.emplace_back(apple), hue::lime, 36);
    }

    void add_bear() {
        const Node bear = scene().add_group(
            standing_,
            {.position = spot_away_from(scene().position(fox_), 600), .scale = {1.4F, 1.4F}, .anchor = feet});
        scene().play(bear, walk_of("bear"));
        mark_on_map(bear, Color::hex(0xff5050), 28);
        bears_.push_back({bear, scene().position(bear)});
    }

    void set_out() {
        for (const Bear& bear : std::exchange(bears_, {})) {
            scene().remove(bear.node);
        }
        for (const Node apple : std::exchange(trail_, {})) {
            scene().remove(apple);
        }
        scene().set_position(fox_, inn_door + glm::vec2{0, 70});
        while (apples_.size() < apple_count) {
            add_apple();
        }
        score_ = 0;
        seconds_left_ = round_seconds;
        velocity_ = {};
        show_score();
    }

    // The rules.

    void start() {
        set_out();
        playing_ = true;
        scene().set_visible(banner_, false);
    }

    void play(glm::vec2 direction, float step) {
        run(direction, step);
        gather();
        pull_trail();
        // A bear joins every eight seconds.
        while (static_cast<float>(bears_.size()) < 3 + (round_seconds - seconds_left_) / 8) {
            add_bear();
        }
        for (Bear& bear : bears_) {
            prowl(bear, step);
        }
        if (is_safe(scene().position(fox_)) && !trail_.empty()) {
            deliver();
        }
        seconds_left_ -= step;
        if (seconds_left_ <= 0) {
            finish();
        }
        show_score();
    }

    static bool is_safe(glm::vec2 place) { return glm::distance(place, inn_door) < safe_radius; }

    /// `place`, moved out of a circle if it is inside.
    static glm::vec2 kept_out(glm::vec2 place, glm::vec2 centre, float radius) {
        const float distance = glm::distance(place, centre);
        return distance < radius && distance > 0 ? centre + (place - centre) * radius / distance : place;
    }

    void move(Node node, glm::vec2 by) {
        glm::vec2 place = scene().position(node) + by;
        for (const glm::vec2 tree : trees_) {
            place = kept_out(place, tree, 26);
        }
        scene().set_position(node, glm::clamp(place, field.at + 20.0F, field.end() - 20.0F));
    }

    void run(glm::vec2 direction, float step) {
        const float top_speed = std::max(240.0F, 380 - 7 * static_cast<float>(trail_.size()));
        const glm::vec2 wanted = direction == glm::vec2{0} ? direction : top_speed * glm::normalize(direction);
        velocity_ = glm::mix(wanted, velocity_, std::exp(-10 * step));
        move(fox_, velocity_ * step);
        scene().set_speed(fox_, glm::length(velocity_) / 160);
    }

    void gather() {
        const auto touched = std::ranges::find_if(
            apples_, [&](Node apple) { return glm::distance(scene().position(apple), scene().position(fox_)) < 44; });
        if (touched != apples_.end()) {
            const glm::vec2 place = scene().position(*touched);
            scene().remove(*touched);
            apples_.erase(touched);
            trail_.push_back(scene().add_sprite(standing_, art("icon/apple"),
                                                {.position = scene().position(trail_.empty() ? fox_ : trail_.back()),
                                                 .scale = {0.42F, 0.42F},
                                                 .anchor = feet}));
            pop_up(fmt::to_string(worth(trail_.size())), place, hue::cream, 2);
            add_apple();
        }
    }

    void pull_trail() {
        constexpr float link = 26;
        glm::vec2 ahead = scene().position(fox_);
        for (const Node apple : trail_) {
            const glm::vec2 behind = scene().position(apple) - ahead;
            ahead += behind * link / std::max(glm::length(behind), link);
            scene().set_position(apple, ahead);
        }
    }

    /// A bear wanders until it smells the trail, which carries further the longer it is.
    void prowl(Bear& bear, float step) {
        bear.resting -= step;
        if (bear.resting > 0) {
            return;
        }
        const glm::vec2 place = scene().position(bear.node);
        const glm::vec2 fox = scene().position(fox_);
        const bool hunting =
            !trail_.empty() && glm::distance(place, fox) < 220 + 18 * static_cast<float>(trail_.size());
        if (hunting) {
            bear.goal = scene().position(trail_[trail_.size() / 3]);
        } else if (glm::distance(place, bear.goal) < 40 || is_safe(bear.goal)) {
            bear.goal = spot_away_from(inn_door, 2 * safe_radius);
        }
        const glm::vec2 way = bear.goal - place;
        move(bear.node, way * (hunting ? 215.0F : 90.0F) * step / std::max(glm::length(way), 1.0F));
        scene().set_position(bear.node, kept_out(scene().position(bear.node), inn_door, safe_radius + 30));
        scene().set_color(bear.node, hunting ? Color::hex(0xff9a8a) : Color{});
        scene().set_speed(bear.node, hunting ? 2 : 1);

        const auto bitten = std::ranges::find_if(
            trail_, [&](Node apple) { return glm::distance(scene().position(apple), place) < 28; });
        if (bitten != trail_.end()) {
            pop_up(fmt::format("Munch! -{}", trail_.end() - bitten), place, hue::rose, 3);
            std::for_each(bitten, trail_.end(), [&](Node apple) { scene().remove(apple); });
            trail_.erase(bitten, trail_.end());
            scene().set_speed(bear.node, 0);
            bear.resting = 2;
            shake_ = 12;
        }
    }

    /// Each apple is worth ten more than the one before.
    static std::size_t worth(std::size_t apples) { return 5 * apples * (apples + 1); }

    void deliver() {
        score_ += worth(trail_.size());
        pop_up(fmt::format("+{}", worth(trail_.size())), inn_door - glm::vec2{0, 100}, hue::gold, 5);
        for (const Node apple : std::exchange(trail_, {})) {
            const NodeOptions coin{.position = scene().position(apple), .scale = {1.4F, 1.4F}, .anchor = middle};
            popups_.push_back({scene().add_sprite(root(), art("icon/coin"), coin)});
            scene().remove(apple);
        }
    }

    void finish() {
        playing_ = false;
        pause_ = 1.5F;
        best_ = std::max(best_, score_);
        scene().set_speed(fox_, 0);
        scene().set_text(banner_label_, fmt::format("{} points! Best: {}\nPress an arrow to go again.", score_, best_));
        scene().set_visible(banner_, true);
    }

    // What the player sees of it.

    void show_score() {
        scene().set_text(score_label_, fmt::format("Score {}", score_));
        scene().set_text(clock_label_, fmt::format("{} s", static_cast<int>(std::ceil(seconds_left_))));
        scene().set_color(clock_label_, seconds_left_ < 10 ? hue::rose : hue::cream);
    }

    void pop_up(std::string words, glm::vec2 place, Color color, float size) {
        popups_.push_back({scene().add(
            root(), Text{std::move(words), pixel_font},
            {.position = place - glm::vec2{0, 60}, .scale = {size, size}, .anchor = middle, .color = color})});
    }

    void fade_popups(float step) {
        for (Popup& popup : popups_) {
            popup.life -= step;
            Color color = scene().color(popup.node);
            color.a = Color{}.faded(3 * popup.life).a;
            scene().set_color(popup.node, color);
            scene().set_position(popup.node, scene().position(popup.node) - glm::vec2{0, 60 * step});
            if (popup.life <= 0) {
                scene().remove(popup.node);
            }
        }
        std::erase_if(popups_, [](const Popup& popup) { return popup.life <= 0; });
    }

    void follow_fox(float step) {
        const glm::vec2 fox = scene().position(fox_);
        scene().set_visible(compass_, !trail_.empty());
        scene().set_position(compass_, fox - glm::vec2{0, 24});
        scene().set_rotation(compass_, std::atan2(inn_door.y - fox.y, inn_door.x - fox.x));

        constexpr glm::vec2 beside_the_hud{200, -50};
        eye_ = glm::mix(fox, eye_, std::exp(-6 * step));
        shake_ *= std::exp(-8 * step);
        screen().view.camera.center = eye_ + beside_the_hud + shake_ * heading(between(0, full_turn));
    }

    Node standing_, fox_, compass_, score_label_, clock_label_, banner_, banner_label_;
    std::vector<glm::vec2> trees_;
    std::vector<Node> apples_;  ///< On the ground.
    std::vector<Node> trail_;   ///< From the fox backwards.
    std::vector<Bear> bears_;
    std::vector<Popup> popups_;
    glm::vec2 velocity_{};
    glm::vec2 eye_ = inn_door + glm::vec2{0, 70};
    float shake_ = 0;
    bool playing_ = false;
    float seconds_left_ = 0;
    float pause_ = 0;  ///< Before a key starts the next round.
    std::size_t score_ = 0;
    std::size_t best_ = 0;
};

}  // namespace

std::unique_ptr<Show> make_game() {
    return std::make_unique<AppleRun>();
}

}  // namespace demo
