// Arrangements of sprites that several screens use.
#pragma once

#include "../pictures/pictures.hpp"
#include "stage.hpp"

namespace art {

/// A rectangle on the screen.
struct Area {
    Point low;
    Point high;

    bool holds(Point p) const { return p.x >= low.x && p.y >= low.y && p.x < high.x && p.y < high.y; }
};

/// Covers `area` with a grid of one image, `step` in size.
void pave(Layer& layer, const std::string& image, Area area, Point step, Color tint = white);
/// Lays staggered floorboards. The area is a multiple of 32 wide and of 16 tall.
void lay_planks(Stage& stage, Area area, Color tint = white);
/// A flat rectangle in a wooden frame. Its sides are multiples of 32.
void framed_panel(Layer& layer, Area area, Color color);
/// A beam along the top of `area` if that is wider than tall, and otherwise down its left side.
void beam(Layer& layer, Area area, float depth = 0);

/// A flickering pool of light, `width` across.
void halo(Stage& stage, Point centre, float width, Color color);
void candle(Stage& stage, Point foot, float depth);
/// A column of particles above `source`.
void plume(Stage& stage, const std::string& image, Point source, Point size, int count, Color color);
void stardust(Stage& stage, Area area, int count);
/// Pennants and lanterns along a sagging line.
void bunting(Stage& stage, Point from, Point to, int lantern_every);

/// Digits that end at `right`, which is level with their middle.
void number(Layer& layer, int value, Point right);
void price_tag(Layer& layer, int price, Point centre);

}  // namespace art
