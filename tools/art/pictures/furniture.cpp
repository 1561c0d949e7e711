// Things that stand on the floor. Each touches it at the middle of its bottom edge.
#include "../paint/random.hpp"
#include "pictures.hpp"

namespace art {
namespace {

void round_table(Canvas& c) {
    c.shadow(ellipse(44, 52, 38, 10));
    c.solid(box(20, 36, 27, 58, 2).mirrored(44), walnut);
    c.solid(ellipse(44, 29, 42, 22), oak);
    const Shape top = ellipse(44, 24, 42, 22);
    c.solid(top, lighter(honey, 0.12f));
    for (int y = 10; y < 46; y += 9) {
        c.fill(box(0, y, 88, y + 1) & top, faded(walnut, 0.25f));
    }
    c.grain(0.025f, {16, 1});
}

void long_table(Canvas& c) {
    c.shadow(box(4, 40, 132, 58, 6));
    c.solid(box(9, 36, 17, 56, 2).mirrored(68), walnut);
    c.solid(box(2, 10, 134, 46, 4), oak);
    c.solid(box(2, 2, 134, 40, 4), lighter(honey, 0.12f));
    c.grain(0.03f, {24, 1});
    c.fill(box(1, 11, 135, 31), darker(teal, 0.1f));
    c.fill(box(-4, 14, 140, 28).rim(1) & box(1, 0, 135, 40), cream);
}

void counter(Canvas& c) {
    c.shadow(box(-8, 40, 72, 53));
    c.solid(box(-4, 20, 68, 49), walnut);
    c.solid(box(5, 29, 28, 44, 2).mirrored(32), darker(oak, 0.12f));
    c.solid(box(-4, 1, 68, 23), honey);
    c.grain(0.03f, {20, 1});
}

void hearth(Canvas& c) {
    const Shape body = box(22, -4, 106, 62) | box(6, 58, 122, 126, 3);
    c.solid(body, darker(stone, 0.4f));
    Random random{3};
    for (int row = 0; row < 11; ++row) {
        for (int x = row % 2 * -10; x < 128; x += 20) {
            const Color face = glm::mix(stone, linen, random.between(0, 0.45f));
            c.solid(box(x + 1, row * 12 + 1, x + 19, row * 12 + 11, 3) & body.grown(-1), face);
        }
    }
    const Shape mouth = box(30, 76, 98, 160, 26) & box(0, 0, 128, 126);
    c.solid(mouth.grown(5), lighter(stone, 0.3f));
    c.gradient(mouth, 84, ink, 130, darker(ember, 0.35f));
    c.solid(box(2, 124, 126, 134, 3), stone);
    c.solid(stroke({{44, 122}, {80, 116}}, 7), walnut);
    c.solid(stroke({{50, 116}, {85, 122}}, 7), oak);
    c.solid(box(2, 56, 126, 65, 2), oak);
    c.solid(circle(64, 28, 17), gold);
    c.solid(circle(64, 28, 14), night);
    c.fill((circle(62, 28, 10) - circle(67, 25, 9)) | star({69, 26}, 4.5f, 2), gold);
}

void bookcase(Canvas& c) {
    c.solid(box(2, 2, 58, 90, 3), oak);
    Random random{8};
    for (int shelf = 28; shelf < 90; shelf += 27) {
        c.fill(box(6, shelf - 21, 54, shelf + 1), darker(walnut, 0.6f));
        for (int x = 8; x < 50; x += 7) {
            const float top = shelf - random.between(12, 19);
            c.solid(box(x, top, x + 5.5f, shelf, 1), random.pick(std::array{berry, teal, plum, honey, ocean, leaf}));
            c.fill(box(x + 1, top + 3, x + 4.5f, top + 4.2f), cream);
        }
    }
}

void barrel(Canvas& c) {
    c.shadow(ellipse(20, 40, 17, 6));
    const Shape body = ellipse(20, 25, 17, 30) & box(0, 9, 40, 44, 13);
    c.solid(body, oak);
    c.fill(ellipse(20, 25, 6, 40).rim(0.8f) & body, faded(ink, 0.35f));
    c.fill((ellipse(20, 12, 21, 10).rim(2.6f) | ellipse(20, 18, 26, 18).rim(2.6f)) & body & box(0, 14, 40, 44), iron);
    c.solid(ellipse(20, 10, 14, 7), honey);
    c.fill(ellipse(20, 10, 11, 4.6f), oak);
}

void cauldron(Canvas& c) {
    c.shadow(ellipse(24, 38, 20, 4));
    c.solid(stroke({{14, 30}, {11, 39}}, 4).mirrored(24) | ellipse(24, 23, 20, 15), iron);
    c.solid(ellipse(24, 12, 18, 8), lighter(iron, 0.2f));
    c.gradient(ellipse(24, 12, 14, 5), 7, teal, 16, lime);
    c.fill(circle(19, 12, 2) | circle(28, 10, 1.5f), cream);
}

void lamp_post(Canvas& c) {
    c.shadow(ellipse(12, 75, 9, 3));
    c.solid(box(10, 20, 14, 74) | box(7, 68, 17, 76, 2), iron);
    c.solid(polygon({{4, 10}, {20, 10}, {17, 25}, {7, 25}}), gold);
    c.glow({12, 17}, 8, white);
    c.solid(polygon({{2, 10}, {12, 2}, {22, 10}}), iron);
}

}  // namespace

void paint_furniture(Gallery& gallery) {
    gallery.begin_kind("furniture");
    round_table(gallery.add("round-table", "tavern", 88, 64));
    long_table(gallery.add("long-table", "kitchen", 136, 60));
    counter(gallery.add("counter", "tavern", 64, 56));
    hearth(gallery.add("hearth", "kitchen", 128, 136));
    bookcase(gallery.add("bookcase", "arcane", 60, 92));
    barrel(gallery.add("barrel", "harbour", 40, 48));
    cauldron(gallery.add("cauldron", "arcane", 48, 44));
    lamp_post(gallery.add("lamp-post", "garden", 24, 80));

    Canvas& stool = gallery.add("stool", "tavern", 28, 24);
    stool.shadow(ellipse(14, 19, 11, 3));
    stool.solid(stroke({{8, 10}, {6, 20}}, 3).mirrored(14), walnut);
    stool.solid(ellipse(14, 8, 12, 6), berry);

    Canvas& crate = gallery.add("crate", "harbour", 36, 40);
    crate.shadow(box(2, 28, 34, 38, 3));
    crate.solid(box(3, 2, 33, 14, 1), honey);
    crate.solid(box(3, 13, 33, 36, 1), darker(oak, 0.15f));
    crate.solid(box(5, 15, 31, 34).rim(3.5f) | stroke({{6, 33}, {30, 16}}, 3.5f), glm::mix(oak, honey, 0.6f));

    Canvas& fence = gallery.add("fence", "garden", 32, 30);
    fence.solid(box(-4, 11, 36, 14) | box(-4, 20, 36, 23), honey);
    fence.solid(polygon({{5, 28}, {5, 6}, {8, 2}, {11, 6}, {11, 28}}).mirrored(16), linen);
}

}  // namespace art
