// Things that hang on walls or stand on other things.
#include "../paint/lettering.hpp"
#include "pictures.hpp"

namespace art {
namespace {

void window(Canvas& c) {
    const Shape glass = box(11, 6, 45, 80, 17) & box(0, 0, 56, 56);
    c.solid(glass.grown(3), walnut);
    c.gradient(glass, 6, night, 66, ocean);
    c.fill(circle(35, 21, 5) - circle(38, 19, 4.5f), cream);
    c.fill(star({21, 22}, 3, 1, 4) | star({35, 42}, 2.5f, 1, 4) | circle(20, 44, 1), cream);
    c.fill((box(27, 0, 29, 60) | box(0, 31, 56, 33)) & glass, oak);
    c.solid(polygon({{3, 5}, {19, 5}, {14, 24}, {8, 37}, {11, 54}, {3, 54}}).mirrored(28), berry);
    c.solid(box(2, 56, 54, 61, 2) | stroke({{3, 4}, {53, 4}}, 3), oak);
}

void inn_sign(Canvas& c) {
    c.solid(box(2, 2, 230, 38, 10), honey);
    c.gradient(box(6, 6, 226, 34, 7), 6, darker(night, 0.3f), 34, glm::mix(night, plum, 0.35f));
    const Shape words = lettering("STARDUST INN", {116, 20}, 15) | star({19, 20}, 8, 3.6f).mirrored(116);
    c.fill(words, faded(ember, 0.5f), 5);
    c.gradient(words, 12, cream, 26, gold);
}

void seascape(Canvas& c) {
    c.solid(box(2, 2, 42, 32, 2), gold);
    c.gradient(box(5, 5, 39, 29), 5, plum, 22, peach);
    c.fill(box(5, 21, 39, 29), ocean);
    c.fill(polygon({{22, 8}, {29, 20}, {16, 20}}), cream);
    c.fill(stroke({{16, 22}, {29, 22}}, 3), walnut);
}

void awning(Canvas& c) {
    const Shape cloth = box(0, -20, 40, 68, 20);
    c.shadow(cloth.mirrored(40).moved({0, 7}));
    c.gradient(cloth, 0, darker(plum, 0.5f), 56, plum);
    c.gradient(cloth.moved({40, 0}), 0, darker(linen, 0.45f), 56, cream);
}

}  // namespace

void paint_decor(Gallery& gallery) {
    gallery.begin_kind("decor");
    window(gallery.add("window", "tavern", 56, 64));
    inn_sign(gallery.add("inn-sign", "tavern", 232, 40));
    seascape(gallery.add("seascape", "harbour", 44, 34));
    awning(gallery.add("awning", "harbour", 80, 80));

    Canvas& shelf = gallery.add("shelf", "kitchen", 64, 16);
    shelf.shadow(box(-4, 6, 68, 11));
    shelf.solid(polygon({{28, 6}, {36, 6}, {32, 14}}), walnut);
    shelf.solid(box(-4, 1, 68, 7), oak);

    Canvas& candle = gallery.add("candle", "tavern", 14, 18);
    candle.solid(ellipse(7, 14, 5.5f, 2.5f), gold);
    candle.solid(box(4.5f, 2, 9.5f, 14, 1.5f), cream);

    Canvas& orb = gallery.add("orb", "arcane", 28, 32);
    orb.solid(polygon({{9, 20}, {19, 20}, {22, 30}, {6, 30}}), gold);
    orb.solid(circle(14, 13, 11), plum);
    orb.glow({14, 14}, 12, sky);
    orb.fill(star({11, 10}, 5, 1.4f, 4), white);

    // White, to be tinted.
    gallery.add("pennant", "harbour", 14, 18).solid(polygon({{2, 2}, {12, 2}, {7, 16}}), white);
    Canvas& lantern = gallery.add("lantern", "garden", 16, 20);
    lantern.solid(box(5, 1, 11, 19, 1), iron);
    lantern.solid(ellipse(8, 10, 6.5f, 7), cream);
    lantern.fill(ellipse(8, 10, 3, 7).rim(0.6f), faded(oak, 0.4f));
}

}  // namespace art
