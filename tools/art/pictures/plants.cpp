#include "../paint/random.hpp"
#include "pictures.hpp"

namespace art {
namespace {

/// A round mass of leaves, dark below and light on top, dotted with fruit or blossom.
void foliage(Canvas& c, Point centre, Point reach, float clump, Color color, Color fruit) {
    Shape mass = ellipse(centre.x, centre.y, reach.x, reach.y);
    for (int i = 0; i < 10; ++i) {
        mass = mass | circle(centre + heading(36.0f * i + 10) * reach, clump);
    }
    c.solid(mass, darker(color, 0.3f));
    Random random{5};
    for (int i = 0; i < 40; ++i) {
        const float height = i / 40.0f;
        const Point at =
            centre + Point{random.between(-1, 1) * (1 - height * height / 2), 0.7f - 1.7f * height} * reach;
        const Shape leaves = circle(at, clump * random.between(0.5f, 0.75f));
        c.fill(leaves.moved({0.5f, 2}) & mass, faded(ink, 0.13f));
        c.fill(leaves & mass, lighter(darker(color, 0.25f * (1 - height)), 0.2f * height));
    }
    for (int i = 0; i < 11; ++i) {
        c.fill(circle(centre + heading(137.5f * i) * reach * (0.3f + i * 0.08f), 1 + clump / 12), fruit);
    }
}

void tree(Canvas& c, Color color, Color fruit) {
    c.shadow(ellipse(48, 101, 32, 8));
    c.solid(polygon({{42, 60}, {54, 60}, {54, 95}, {60, 103}, {36, 103}, {42, 95}}), walnut);
    foliage(c, {48, 43}, {30, 25}, 15, color, fruit);
}

void fir(Canvas& c) {
    c.shadow(ellipse(20, 51, 14, 3));
    c.solid(box(17, 40, 23, 52, 1), walnut);
    for (int tier = 0; tier < 3; ++tier) {
        const float base = 43 - tier * 11;
        const float half = 16 - tier * 3.5f;
        c.solid(polygon({{20, base - 17}, {20 + half, base}, {20 - half, base}}).grown(1.5f),
                glm::mix(pine, leaf, tier * 0.25f));
    }
}

void fern(Canvas& c) {
    c.shadow(ellipse(22, 47, 13, 3));
    for (const int angle : {-62, 62, -34, 34, 0}) {
        const Point root{22, 33};
        c.solid(drop(root + heading(angle) * 11.0f, 4.5f, root + heading(angle) * (30 - std::abs(angle) / 8.0f)),
                glm::mix(lime, pine, 0.3f + std::abs(angle) / 120.0f));
    }
    c.solid(polygon({{13, 34}, {31, 34}, {28, 48}, {16, 48}}), darker(ember, 0.2f));
    c.solid(box(11, 31, 33, 36, 2), darker(ember, 0.1f));
}

}  // namespace

void paint_plants(Gallery& gallery) {
    gallery.begin_kind("plant");
    tree(gallery.add("apple-tree", "garden", 96, 112), leaf, ember);
    tree(gallery.add("blossom-tree", "arcane", 96, 112), glm::mix(rose, lilac, 0.4f), cream);
    tree(gallery.add("small-oak", "garden", 96, 112, 0.5f), leaf, lime);
    tree(gallery.add("small-maple", "kitchen", 96, 112, 0.5f), ember, gold);
    fir(gallery.add("fir", "garden", 40, 56));
    fern(gallery.add("fern", "tavern", 44, 52));

    Canvas& bush = gallery.add("bush", "garden", 48, 36);
    bush.shadow(ellipse(24, 29, 20, 5));
    foliage(bush, {24, 17}, {14, 7}, 8, leaf, rose);

    constexpr std::array petals{rose, cream, lilac, gold};
    for (int variant = 0; variant < 4; ++variant) {
        Canvas& flower = gallery.add(variant_id("flower", variant), variant == 2 ? "arcane" : "garden", 12, 18);
        flower.fill(stroke({{6, 8}, {6, 17}, {9.5f, 13}}, 1.4f), lime);
        flower.fill(star({6, 6}, 3.6f, 1).grown(1.4f), petals[variant]);
        flower.fill(circle(6, 6, 1.5f), ember);
    }
    gallery.add("tuft", "garden", 14, 12)
        .gradient(drop({5, 11}, 1.6f, {1, 3}).mirrored(7) | drop({7, 11}, 1.8f, {7, 0}), 0, lime, 12, pine);
}

}  // namespace art
