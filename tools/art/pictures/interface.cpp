#include <algorithm>
#include <cctype>

#include "../paint/lettering.hpp"
#include "pictures.hpp"

namespace art {
namespace {

/// A plate just wide enough for `name` in capitals, with the id `<prefix>-<name>`.
void plate(Gallery& gallery, const std::string& prefix, const std::string& name, const char* theme, int height,
           Color color, Color letters) {
    std::string text = name;
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    const float letter_height = height * 0.42f;
    const int width = static_cast<int>(lettering_width(text, letter_height) + height * 1.1f) / 2 * 2;
    Canvas& c = gallery.add(prefix + "-" + name, theme, width, height);
    const Shape body = box(2, 2, width - 2, height - 2, height * 0.28f);
    c.solid(body, color);
    if (height > 30) {
        c.fill(body.grown(-4).rim(1.2f), faded(gold, 0.8f));
    }
    c.fill(lettering(text, Point{width, height} / 2.0f, letter_height), letters);
}

void slot(Canvas& c, Color edge, Color inside) {
    c.solid(box(2, 2, 74, 74, 9), edge);
    c.gradient(box(5, 5, 71, 71, 7), 5, darker(inside, 0.55f), 71, inside);
}

void compass(Canvas& c) {
    c.fill(circle(64, 72, 40).rim(2) | circle(64, 72, 34).rim(1), cream);
    c.solid(star({64, 72}, 36, 9, 4).turned({64, 72}, 45), honey);
    c.solid(star({64, 72}, 52, 12, 4), cream);
    c.fill(polygon({{64, 21}, {72, 64}, {56, 64}}), berry);
    c.solid(circle(64, 72, 6), gold);
    c.fill(lettering("N", {64, 9}, 11), cream);
}

}  // namespace

void paint_interface(Gallery& gallery) {
    gallery.begin_kind("ui");
    plate(gallery, "title", "moon-market", "arcane", 52, night, gold);
    plate(gallery, "title", "satchel", "tavern", 52, berry, cream);
    plate(gallery, "title", "the-lantern-isles", "harbour", 44, night, cream);
    plate(gallery, "button", "buy", "garden", 44, pine, cream);
    plate(gallery, "button", "sell", "tavern", 44, berry, cream);
    plate(gallery, "button", "equip", "garden", 44, pine, cream);
    plate(gallery, "button", "drop", "kitchen", 44, iron, cream);
    plate(gallery, "label", "welcome-traveller", "tavern", 30, cream, walnut);
    plate(gallery, "label", "juniper", "garden", 36, pine, cream);
    for (const char* place : place_names) {
        plate(gallery, "label", place, "harbour", 24, cream, walnut);
    }
    for (int digit = 0; digit < 10; ++digit) {
        const Shape figure = lettering(std::to_string(digit), {7, 9}, 11);
        Canvas& c = gallery.add(variant_id("digit", digit), "tavern", 14, 18);
        c.fill(figure.grown(1.4f), ink);
        c.fill(figure, cream);
    }
    slot(gallery.add("slot-a", "tavern", 76, 76), oak, darker(walnut, 0.2f));
    slot(gallery.add("slot-b", "harbour", 76, 76), sky, darker(ocean, 0.3f));
    slot(gallery.add("slot-c", "arcane", 76, 76), gold, darker(plum, 0.15f));
    compass(gallery.add("compass", "harbour", 128, 128));
    gallery.add("price-tag", "kitchen", 72, 28).solid(box(2, 2, 70, 26, 7), darker(walnut, 0.3f));
    gallery.add("pip", "garden", 16, 18).solid(box(2, 2, 14, 16, 3), white);
    gallery.add("panel", "arcane", 8, 8).clear(white);

    Canvas& marker = gallery.add("marker", "tavern", 28, 38);
    marker.solid(drop({14, 13}, 11, {14, 36}), berry);
    marker.fill(star({14, 13}, 7, 3.2f), cream);
}

}  // namespace art
