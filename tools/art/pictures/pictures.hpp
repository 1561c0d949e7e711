#pragma once

#include <array>

#include "../gallery.hpp"

namespace art {

/// Each has the walking frames `<name>-0` to `<name>-2`, of which 1 stands still, and `<name>-back`.
inline constexpr std::array folk_names{"fox",    "bear",  "hare",   "frog",   "wizard",
                                       "knight", "witch", "shroom", "sailor", "cook"};

/// Icons: 64 pixels square under their own name. Dishes and potions also come as `<name>-small`.
inline constexpr std::array dish_names{"ale", "bread", "cheese", "pie", "soup", "roast", "apple", "fish"};
inline constexpr std::array potion_names{"tonic", "elixir", "philtre", "wine", "mead", "cordial"};
inline constexpr std::array gear_names{"sword", "dagger", "axe",  "shield", "bow",  "wand", "helmet", "boots",
                                       "ring",  "amulet", "ruby", "opal",   "tome", "key",  "scroll", "anchor"};

/// Each has a name plate, `label-<name>`.
inline constexpr std::array place_names{"stardust-inn", "high-keep", "moon-spire", "saltwick", "fernby", "gull-rock"};

void paint_tiles(Gallery& gallery);
void paint_furniture(Gallery& gallery);
void paint_decor(Gallery& gallery);
void paint_plants(Gallery& gallery);
void paint_characters(Gallery& gallery);
void paint_provisions(Gallery& gallery);
void paint_gear(Gallery& gallery);
void paint_landmarks(Gallery& gallery);
void paint_interface(Gallery& gallery);
void paint_effects(Gallery& gallery);
void paint_kit(Gallery& gallery);

}  // namespace art
