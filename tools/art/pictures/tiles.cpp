// Floors and walls. Tiles are opaque to their edges, so that no zoom opens a seam.
#include "../paint/random.hpp"
#include "pictures.hpp"

namespace art {
namespace {

void plank(Canvas& c, int variant) {
    const Color wood = glm::mix(oak, honey, 0.08f + 0.09f * variant);
    c.clear(darker(wood, 0.42f));
    c.gradient(box(1, 0, 64, 15), 0, lighter(wood, 0.06f), 15, darker(wood, 0.04f));
    c.grain(0.035f, {22, 1}, variant * 40);
    c.fill((circle(4, 4, 0.7f) | circle(4, 11, 0.7f)).mirrored(32.5f), faded(ink, 0.3f));
    if (variant == 1) {
        c.fill(ellipse(40, 8, 4, 1.8f).rim(0.8f), faded(walnut, 0.4f));
    }
}

/// Courses of stones that repeat every 32 pixels both ways.
void masonry(Canvas& c, Color color, int width, int height, float corner) {
    c.clear(darker(color, 0.42f));
    for (int y = 0; y < 32; y += height) {
        for (int x = y / height % 2 * -width / 2; x < 32; x += width) {
            const Color face = darker(color, Random(y * 32 + (x + 32) % 32).between(0, 0.18f));
            c.gradient(box(x + 0.6f, y + 0.6f, x + width - 0.6f, y + height - 0.6f, corner), y, lighter(face, 0.14f),
                       y + height, face);
        }
    }
    c.grain(0.025f, {2, 2});
}

void grass(Canvas& c, int variant) {
    Random random(variant);
    c.clear(glm::mix(leaf, pine, 0.4f));
    c.grain(0.025f, {2, 3}, variant);
    for (int i = 0; i < 9; ++i) {
        const Point root = random.within({3, 6}, {29, 30});
        c.fill(stroke({root + Point{-2, -3}, root, root + Point{1, -4}}, 1), faded(i % 2 == 0 ? lime : pine, 0.3f));
    }
}

void wall(Canvas& c) {
    c.clear(linen);
    c.grain(0.02f, {3, 2});
    c.gradient(box(-4, 0, 68, 70), 8, faded(walnut, 0.7f), 70, faded(walnut, 0));
    for (int x = 0; x < 64; x += 16) {
        c.solid(box(x + 0.5f, 88, x + 15.5f, 126), darker(teal, 0.42f));
    }
    c.solid(box(-4, 84, 68, 90) | box(-4, 120, 68, 132) | box(-4, -4, 68, 10), walnut);
}

void rug(Canvas& c) {
    for (int y = 6; y < 76; y += 4) {
        c.fill(stroke({{2, y}, {142, y}}, 1.6f), linen);
    }
    c.solid(box(7, 2, 137, 78, 3), darker(berry, 0.2f));
    c.fill(box(14, 9, 130, 71, 2).rim(7), night);
    for (int x = 22; x < 128; x += 10) {
        c.fill(star({x, 9}, 3, 2, 4) | star({x, 71}, 3, 2, 4), honey);
    }
    c.fill(box(21, 16, 123, 64).rim(1), honey);
    const Shape medallion = polygon({{72, 20}, {106, 40}, {72, 60}, {38, 40}});
    c.fill(medallion, darker(teal, 0.3f));
    c.fill(medallion.rim(1.5f) | star({72, 40}, 13, 5, 8) | star({30, 40}, 5, 2, 4).mirrored(72), honey);
    c.grain(0.05f, {2, 1});
}

void pond(Canvas& c) {
    for (int i = 0; i < 26; ++i) {
        const Point at = Point{80, 46} + heading(i * 360.0f / 26) * Point{69, 37};
        c.solid(ellipse(at.x, at.y, 7 + i * 7 % 3, 5 + i % 2), darker(stone, 0.1f * (i % 3)));
    }
    const Shape water = ellipse(80, 47, 67, 34);
    c.gradient(water, 10, night, 70, ocean);
    c.fill(water.rim(1.5f), faded(ink, 0.6f));
    c.fill(ellipse(96, 46, 12, 7) - ellipse(102, 44, 10, 6), faded(cream, 0.85f), 1);
    for (const Point pad : {Point{42, 46}, Point{60, 64}, Point{118, 60}}) {
        c.solid(ellipse(pad.x, pad.y, 9, 5) - drop(pad + Point{9, 3}, 3, pad), leaf);
    }
    c.solid(star({41, 42}, 5, 3, 7), rose);
}

}  // namespace

void paint_tiles(Gallery& gallery) {
    gallery.begin_kind("tile");
    for (int variant = 0; variant < 3; ++variant) {
        plank(gallery.add(variant_id("plank", variant), "tavern", 64, 16), variant);
        grass(gallery.add(variant_id("grass", variant), "garden", 32, 32), variant);
    }
    masonry(gallery.add("flagstone", "kitchen", 32, 32), lighter(stone, 0.1f), 32, 16, 3);
    masonry(gallery.add("cobble", "garden", 32, 32), lighter(stone, 0.2f), 16, 16, 6);
    masonry(gallery.add("brick", "harbour", 32, 32), stone, 16, 8, 2);
    wall(gallery.add("wall", "tavern", 64, 128));
    rug(gallery.add("rug", "arcane", 144, 80));
    pond(gallery.add("pond", "garden", 160, 92));

    Canvas& beam = gallery.add("beam", "tavern", 16, 32);
    beam.solid(box(1, -4, 15, 36), walnut);
    beam.grain(0.06f, {1, 32});

    Canvas& sea = gallery.add("sea", "harbour", 64, 64);
    sea.clear(glm::mix(ocean, teal, 0.45f));
    sea.grain(0.012f, {12, 2});
}

}  // namespace art
