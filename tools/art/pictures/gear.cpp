// An adventurer's kit, 32 units square.
#include "pictures.hpp"

namespace art {
namespace {

/// Long things are drawn upright and laid along the diagonal.
Shape slanted(const Shape& shape) {
    return shape.turned({16, 16}, 45);
}

void blade(Canvas& c, float tip, Color metal, Color guard) {
    c.solid(slanted(polygon({{16, tip}, {19, tip + 5}, {19, 23}, {13, 23}, {13, tip + 5}})), metal);
    c.fill(slanted(stroke({{16, tip + 5}, {16, 21}}, 0.8f)), white);
    c.solid(slanted(box(14.5f, 23, 17.5f, 31)), walnut);
    c.solid(slanted(stroke({{10, 23}, {22, 23}}, 2.8f) | circle(16, 31.5f, 2.2f)), guard);
}

void axe(Canvas& c) {
    c.solid(slanted(stroke({{16, 2}, {16, 32}}, 3)), oak);
    c.solid(slanted(circle(16, 10, 10) - circle(16, 0, 7) - circle(16, 20, 7)), steel);
}

void shield(Canvas& c) {
    const Shape body = polygon({{16, 5}, {25, 7}, {24, 19}, {16, 27}, {8, 19}, {7, 7}});
    c.solid(body.grown(3), steel);
    c.solid(body, ocean);
    c.fill(star({16, 15}, 6.5f, 2.8f), gold);
}

void bow(Canvas& c) {
    c.fill(slanted(stroke({{2, 19}, {30, 19}}, 0.8f)), cream);
    c.solid(slanted(circle(16, 25, 15).rim(2.6f) & box(0, 0, 32, 20)), oak);
    c.solid(slanted(stroke({{16, 5}, {16, 28}}, 1.3f) | polygon({{16, 0}, {19, 6}, {13, 6}})), steel);
}

void wand(Canvas& c) {
    c.solid(stroke({{5, 28}, {20, 13}}, 2.6f), plum);
    c.solid(star({21, 11}, 8, 3.8f).grown(0.5f), gold);
}

void great_helm(Canvas& c) {
    c.solid(drop({16, 6}, 3.6f, {28, 4}), berry);
    c.solid(box(6, 8, 26, 44, 10) & box(0, 0, 32, 29), steel);
    c.fill(box(9, 17, 23, 20, 1) | box(14.5f, 18, 17.5f, 27, 1), ink);
}

void boots(Canvas& c) {
    for (const Point shift : {Point{7, -2}, Point{0, 1}}) {
        c.solid((box(5, 7, 14, 26, 2) | box(5, 19, 22, 27, 4)).moved(shift), oak);
        c.solid(box(4, 6, 15, 11, 2).moved(shift), linen);
    }
}

void gem(Canvas& c, Color color) {
    c.solid(polygon({{9, 6}, {23, 6}, {29, 14}, {16, 28}, {3, 14}}), color);
    c.fill(polygon({{11, 14}, {21, 14}, {16, 27}}) | polygon({{9, 7}, {16, 7}, {11, 14}}).mirrored(16),
           faded(white, 0.35f));
    c.fill(star({22, 9}, 4, 1, 4), white);
}

void jewellery(Canvas& c, const Shape& band, const Shape& jewel, Color color) {
    c.solid(band | jewel.grown(1.6f), gold);
    c.solid(jewel, color);
}

void tome(Canvas& c) {
    c.solid(box(7, 8, 26, 29, 2), cream);
    c.solid(box(6, 3, 26, 25, 2), plum);
    c.fill(box(9, 3, 10, 25) | (circle(18, 14, 5) - circle(20.5f, 12.5f, 4.4f)), gold);
}

void scroll(Canvas& c) {
    c.solid(box(8, 6, 24, 26), cream);
    c.solid(box(5, 3, 27, 8, 2.5f) | box(5, 24, 27, 29, 2.5f), linen);
    c.fill(box(11, 11, 21, 12) | box(11, 14, 21, 15) | box(11, 17, 16, 18), oak);
    c.solid(circle(20, 20.5f, 2.4f), berry);
}

}  // namespace

void paint_gear(Gallery& gallery) {
    gallery.begin_kind("icon");
    const auto icon = [&](const char* id, const char* theme) -> Canvas& { return gallery.add(id, theme, 32, 32, 2); };
    blade(icon("sword", "tavern"), -2, steel, gold);
    blade(icon("dagger", "harbour"), 6, sky, plum);
    axe(icon("axe", "garden"));
    shield(icon("shield", "tavern"));
    bow(icon("bow", "garden"));
    wand(icon("wand", "arcane"));
    great_helm(icon("helmet", "tavern"));
    boots(icon("boots", "garden"));
    gem(icon("ruby", "arcane"), berry);
    gem(icon("opal", "harbour"), teal);
    jewellery(icon("ring", "arcane"), circle(16, 20, 7.5f).rim(3), circle(16, 9.5f, 4), sky);
    jewellery(icon("amulet", "arcane"), ellipse(16, 11, 9, 8).rim(1.4f), drop({16, 21}, 4.5f, {16, 29}), leaf);
    tome(icon("tome", "arcane"));
    scroll(icon("scroll", "harbour"));
    icon("key", "kitchen")
        .solid(slanted(circle(16, 7, 5).rim(3) | stroke({{16, 13}, {16, 30}, {21, 30}}, 3) | box(16, 23, 21, 26)),
               gold);
    icon("anchor", "harbour")
        .solid(circle(16, 6, 2.8f).rim(2) | stroke({{16, 10}, {16, 27}}, 3) | stroke({{11, 13}, {21, 13}}, 2.4f) |
                   (circle(16, 17, 11).rim(3) & box(0, 19, 32, 32)),
               steel);

    Canvas& coin = gallery.add("coin", "tavern", 20, 20);
    coin.solid(circle(10, 10, 8), gold);
    coin.fill(star({10, 10}, 5, 2.3f), ember);
    gallery.add("heart", "kitchen", 28, 28)
        .solid((circle(9, 10, 6) | polygon({{4.4f, 14}, {14, 24}, {14, 9}})).mirrored(14), berry);
}

}  // namespace art
