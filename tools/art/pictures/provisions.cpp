// Food and drink, 32 units square.
#include "pictures.hpp"

namespace art {
namespace {

void plate(Canvas& c) {
    c.solid(ellipse(16, 23, 14, 6.5f), cream);
}

void ale(Canvas& c) {
    c.solid(box(17, 13, 27, 24, 4).rim(2.6f), steel);
    c.solid(box(7, 9, 22, 29, 3), glm::mix(gold, ember, 0.35f));
    c.fill(stroke({{11, 16}, {11, 25}}, 1.6f).mirrored(14.5f), faded(cream, 0.5f));
    c.solid(circle(9.5f, 9, 4) | circle(15, 7, 4.5f) | circle(20, 9, 3.6f) | circle(11, 13, 2), white);
}

void bread(Canvas& c) {
    plate(c);
    c.solid(ellipse(16, 18, 12, 7).turned({16, 18}, -12), glm::mix(honey, ember, 0.3f));
    for (int x = 10; x < 22; x += 5) {
        c.fill(stroke({{x, 16.5f - x / 6.0f}, {x + 2, 20.5f - x / 6.0f}}, 1.5f), cream);
    }
}

void cheese(Canvas& c) {
    plate(c);
    c.solid(polygon({{6, 16}, {20, 8}, {26, 14}, {26, 24}, {6, 24}}), gold);
    c.fill(polygon({{6, 16}, {20, 8}, {26, 14}}), lighter(gold, 0.5f));
    c.fill(circle(11, 20, 1.7f) | circle(18, 18.5f, 1.3f) | circle(22, 21, 1.6f), ember);
}

void pie(Canvas& c) {
    c.solid(box(5, 17, 27, 28, 5), steel);
    c.solid(ellipse(16, 17, 13.5f, 8), honey);
    const Shape filling = ellipse(16, 16.5f, 10, 5.4f);
    c.fill(filling, berry);
    c.fill((stroke({{6, 11}, {18, 23}}, 1.6f) | stroke({{14, 10}, {26, 22}}, 1.6f)).mirrored(16) & filling, linen);
}

void soup(Canvas& c) {
    c.solid(ellipse(16, 16, 13, 13) & box(0, 16, 32, 32), ocean);
    c.solid(ellipse(16, 16, 13, 6), cream);
    c.fill(ellipse(16, 16, 10.5f, 4), ember);
    c.fill(circle(12, 16, 1.4f) | circle(18, 17, 1.2f), leaf);
    c.solid(stroke({{21, 15}, {27, 6}}, 2), oak);
}

void roast(Canvas& c) {
    plate(c);
    c.solid(stroke({{18, 16}, {26, 10}}, 3) | circle(25.5f, 8, 2) | circle(28, 11, 2), white);
    c.solid(drop({12, 19}, 7.5f, {24, 12}), glm::mix(oak, berry, 0.35f));
    c.fill(ellipse(11, 16, 3, 1.5f), faded(cream, 0.5f));
}

void apple(Canvas& c) {
    c.solid(drop({19, 8}, 2.4f, {26, 5}) | stroke({{16, 12}, {15, 6}}, 1.4f), leaf);
    c.solid(ellipse(13, 20, 7, 8.5f).mirrored(16), berry);
    c.fill(ellipse(11, 17, 1.6f, 2.6f), faded(white, 0.6f));
}

void fish(Canvas& c) {
    plate(c);
    c.solid(ellipse(13, 19, 10, 5.5f) | polygon({{20, 19}, {29, 13}, {28, 24}}), glm::mix(sky, ocean, 0.4f));
    c.fill(circle(7.5f, 18, 1.1f) | stroke({{11, 16}, {12, 19}, {11, 22}}, 0.8f), night);
}

void bottle(Canvas& c, const Shape& belly, Color liquid) {
    const Shape glass = belly | box(13, 5, 19, 16, 1);
    c.solid(box(13.5f, 2, 18.5f, 7, 1), honey);
    c.solid(glass, lighter(glm::mix(sky, liquid, 0.4f), 0.4f));
    c.gradient(belly.grown(-1) & box(0, 16, 32, 32), 16, lighter(liquid, 0.15f), 30, darker(liquid, 0.25f));
    c.fill(star({17, 23}, 3.4f, 1.2f, 4) | stroke({{12.5f, 17}, {12, 21}}, 1.3f), faded(white, 0.8f));
}

}  // namespace

void paint_provisions(Gallery& gallery) {
    gallery.begin_kind("icon");
    // In the order of `dish_names` and `potion_names`.
    constexpr std::array dishes{ale, bread, cheese, pie, soup, roast, apple, fish};
    constexpr std::array themes{"tavern", "kitchen", "kitchen", "kitchen", "kitchen", "tavern", "garden", "harbour"};
    constexpr std::array liquids{berry, ocean, lime, plum, gold, teal};
    const std::array bellies{circle(16, 20.5f, 9.5f), polygon({{16, 11}, {24, 28}, {8, 28}}).grown(2),
                             box(10, 11, 22, 30, 4)};

    for (const auto& [suffix, zoom] : {std::pair{"", 2.0f}, std::pair{"-small", 0.75f}}) {
        for (std::size_t i = 0; i < dishes.size(); ++i) {
            dishes[i](gallery.add(std::string{dish_names[i]} + suffix, themes[i], 32, 32, zoom));
        }
        for (std::size_t i = 0; i < liquids.size(); ++i) {
            bottle(gallery.add(std::string{potion_names[i]} + suffix, i < 3 ? "arcane" : "tavern", 32, 32, zoom),
                   bellies[i < 3 ? i : 5 - i], liquids[i]);
        }
    }
}

}  // namespace art
