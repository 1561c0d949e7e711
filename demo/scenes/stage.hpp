#pragma once

#include <array>
#include <random>
#include <string>

#include "scenes/show.hpp"

namespace demo {

/// The colours of the demo's art.
namespace hue {
using batchwork::Color;
inline constexpr Color dusk = Color::hex(0x221b36);
inline constexpr Color card = Color::hex(0x332a50);
inline constexpr Color ink = Color::hex(0x150f22);
inline constexpr Color cream = Color::hex(0xfff0d2);
inline constexpr Color gold = Color::hex(0xffca4f);
inline constexpr Color ember = Color::hex(0xf5853a);
inline constexpr Color rose = Color::hex(0xf79aa6);
inline constexpr Color lilac = Color::hex(0xcbaaff);
inline constexpr Color sky = Color::hex(0x93dcf2);
inline constexpr Color lime = Color::hex(0xa9d56c);
inline constexpr Color grass = Color::hex(0x4c9455);
inline constexpr std::array bright{gold, ember, rose, lilac, sky, lime};
}  // namespace hue

inline constexpr std::array folk{"fox",    "bear",  "hare",   "frog",   "wizard",
                                 "knight", "witch", "shroom", "sailor", "cook"};
inline constexpr std::array wares{"sword",  "pie",  "tonic",  "shield", "apple", "ruby",  "wand",
                                  "cheese", "key",  "elixir", "bow",    "fish",  "tome",  "ring",
                                  "ale",    "opal", "helmet", "soup",   "mead",  "scroll"};

inline constexpr glm::vec2 middle{0.5F, 0.5F};  ///< Anchors.
inline constexpr glm::vec2 feet{0.5F, 0.93F};
inline constexpr float full_turn = 6.2831853F;
inline constexpr int caption_layer = 10;

/// The unit vector at that angle.
glm::vec2 heading(double radians);

/// A show that is built in code, from the demo's art and fonts. Screens are 1280x720, and the HUD covers x > 840
/// down to about y = 440.
class Stage : public Show {
protected:
    Stage();

    /// Adds a screen with a caption pinned to its top left, and turns to it.
    void add_screen(std::string name, std::string title, std::string hint, batchwork::Color background = hue::dusk);
    batchwork::Scene& scene() { return screen().scene; }
    batchwork::Node root() { return scene().root(); }

    /// Such as "icon/coin". It is loaded on first use.
    batchwork::Image art(const std::string& name);
    /// Of one of the `folk`.
    batchwork::Animation walk_of(const std::string& name);
    /// A group at the top left of a titled panel.
    batchwork::Node add_card(batchwork::Box box, std::string title);

    /// Seeded, so a scene is the same each time.
    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() >> 8U) * 0x1p-24F; }
    glm::vec2 within(batchwork::Box box) { return box.at + box.size * glm::vec2{between(0, 1), between(0, 1)}; }
    template <typename List>
    const auto& any_of(const List& list) {
        return list[random_() % std::size(list)];
    }

    batchwork::Font body_font;
    batchwork::Font pixel_font;

private:
    std::mt19937 random_;
};

}  // namespace demo
