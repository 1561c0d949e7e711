// The overworld: its ground, heights, buildings and traffic.
#include "pictures.hpp"

namespace art {
namespace {

void mountain(Canvas& c, float peak, Color rock) {
    const Shape body = polygon({{4, 78}, {26, 40}, {32, 44}, {peak, 5}, {76, 46}, {83, 40}, {108, 78}, {56, 84}});
    c.solid(body, rock);
    c.fill(body & polygon({{0, 0}, {112, 0}, {80, 28}, {66, 37}, {58, 29}, {50, 39}, {43, 30}, {30, 35}}), white);
    c.fill(body & polygon({{peak, 4}, {peak - 3, 34}, {peak + 8, 52}, {60, 88}, {112, 88}, {112, 4}}),
           faded(night, 0.28f));
}

void house(Canvas& c, Color roof) {
    c.shadow(ellipse(24, 42, 21, 4));
    c.solid(box(31, 4, 37, 16), stone);
    c.solid(box(8, 20, 40, 43, 1), cream);
    c.solid(polygon({{3, 24}, {13, 8}, {35, 8}, {45, 24}}), roof);
    c.solid(box(21, 31, 27, 43, 2), oak);
    c.solid(box(12, 29, 17, 34, 1).mirrored(24), gold);
}

void turret(Canvas& c, float x, float top, float bottom, Color roof) {
    c.solid(box(x - 10, top + 24, x + 10, bottom, 2), lighter(steel, 0.3f));
    c.solid(polygon({{x, top}, {x + 14, top + 27}, {x - 14, top + 27}}), roof);
    c.solid(box(x - 2.5f, top + 34, x + 2.5f, top + 43, 2.5f), gold);
}

void castle(Canvas& c) {
    c.shadow(ellipse(56, 100, 52, 8));
    turret(c, 56, 3, 90, berry);
    Shape battlements = box(20, 66, 92, 102);
    for (int x = 31; x < 80; x += 11) {
        battlements = battlements | box(x, 60, x + 6, 68);
    }
    c.solid(battlements, steel);
    c.solid(box(46, 76, 66, 120, 10) & box(0, 0, 112, 102), walnut);
    turret(c, 18, 30, 103, ocean);
    turret(c, 94, 30, 103, ocean);
}

void lighthouse(Canvas& c) {
    c.solid(ellipse(28, 86, 24, 8), stone);
    const Shape tower = polygon({{20, 28}, {36, 28}, {41, 86}, {15, 86}});
    c.solid(tower, white);
    c.fill(tower & (box(0, 38, 56, 50) | box(0, 62, 56, 74)), berry);
    c.solid(box(21, 15, 35, 28), gold);
    c.solid(polygon({{28, 3}, {39, 15}, {17, 15}}) | box(16, 27, 40, 30), berry);
}

void ship(Canvas& c) {
    c.fill(ellipse(40, 68, 36, 5), faded(white, 0.4f), 2);
    c.solid(box(38, 4, 41, 56), walnut);
    c.solid(polygon({{41, 3}, {54, 7}, {41, 11}}), berry);
    c.solid((ellipse(42, 48, 26, 35) & box(43, 0, 80, 48)) | polygon({{36, 16}, {36, 48}, {12, 48}}), cream);
    c.solid(polygon({{6, 51}, {76, 51}, {63, 68}, {16, 68}}), oak);
    c.fill(circle(26, 58, 2).mirrored(40) | circle(40, 58, 2), gold);
}

void whale(Canvas& c) {
    c.fill(stroke({{30, 20}, {29, 9}, {23, 5}, {19, 8}}, 2).mirrored(30), white);
    c.solid((ellipse(34, 46, 29, 25) | stroke({{58, 46}, {74, 38}, {76, 26}}, 8) |
             drop({74, 24}, 5, {63, 17}).mirrored(76)) &
                box(0, 0, 96, 50),
            glm::mix(night, ocean, 0.55f));
    c.fill(circle(20, 38, 2) | stroke({{4, 50}, {74, 50}}, 3), white);
}

void cloud(Canvas& c, float crest) {
    const Shape body = box(6, 32, 138, 58, 13) | circle(crest, 29, 24) | circle(38, 35, 17) | circle(106, 36, 17);
    c.fill(body.moved({2, 9}), faded(night, 0.16f), 6);
    c.gradient(body, 26, white, 66, lighter(lilac, 0.5f));
}

}  // namespace

void paint_landmarks(Gallery& gallery) {
    gallery.begin_kind("terrain");
    // Overlapping patches of one flat colour merge into a coast of any shape.
    const Shape patch = star({48, 48}, 31, 25, 7).grown(15);
    gallery.add("shallows", "harbour", 96, 96).fill(patch, glm::mix(teal, sky, 0.5f));
    gallery.add("sand", "harbour", 96, 96).fill(patch, lighter(linen, 0.3f));
    gallery.add("meadow", "garden", 96, 96).fill(patch, meadow);
    gallery.add("road", "tavern", 12, 12).fill(circle(6, 6, 5), linen);
    mountain(gallery.add("mountain-a", "arcane", 112, 88), 52, glm::mix(stone, lilac, 0.3f));
    mountain(gallery.add("mountain-b", "garden", 112, 88), 60, stone);
    gallery.add("hill", "garden", 80, 32).gradient(ellipse(40, 34, 38, 31), 2, darker(leaf, 0.1f), 32, faded(leaf, 0));
    cloud(gallery.add("cloud-a", "harbour", 144, 72), 64);
    cloud(gallery.add("cloud-b", "arcane", 144, 72), 82);

    Canvas& field = gallery.add("field", "kitchen", 64, 40);
    field.solid(box(2, 2, 62, 38, 5), honey);
    for (int y = 8; y < 36; y += 6) {
        field.fill(stroke({{7, y}, {57, y}}, 3), gold);
    }

    gallery.begin_kind("landmark");
    house(gallery.add("house-a", "kitchen", 48, 48), berry);
    house(gallery.add("house-b", "harbour", 48, 48), ocean);
    house(gallery.add("house-c", "garden", 48, 48), honey);
    house(gallery.add("inn", "tavern", 48, 48, 2), plum);
    castle(gallery.add("castle", "tavern", 112, 112));
    turret(gallery.add("spire", "arcane", 32, 76, 1.5f), 16, 3, 73, plum);
    lighthouse(gallery.add("lighthouse", "harbour", 56, 96));
    ship(gallery.add("ship", "harbour", 80, 76));
    whale(gallery.add("whale", "harbour", 96, 54));
}

}  // namespace art
