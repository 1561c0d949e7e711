// The guests share one body, 40 by 56 units, and differ in colours and in what is on their heads.
#include "pictures.hpp"

namespace art {
namespace {

/// `under` is painted behind the head and `over` on top of it.
struct Folk {
    const char* theme;
    Color skin;
    Color hair;  ///< The back of the head.
    Color coat;
    Color scarf;
    bool has_muzzle;
    void (*under)(Canvas&);
    void (*over)(Canvas&);
};

struct Pose {
    int step = 0;  ///< Which foot is lifted: -1, 0 or 1.
    bool facing_away = false;
};

void ears(Canvas& c, const Shape& left_ear, Color skin, Color inside) {
    c.solid(left_ear.mirrored(20), skin);
    c.fill(left_ear.grown(-1.8f).mirrored(20), inside);
}

void pointed_hat(Canvas& c, Color color) {
    c.solid(ellipse(20, 18.5f, 17, 4), darker(color, 0.12f));
    c.solid(polygon({{11, 17}, {17, 5}, {28, 2}, {24, 8}, {29, 17}, {20, 19}}), color);
    c.fill(star({20, 12.5f}, 3.6f, 1.6f), gold);
}

void helmet(Canvas& c) {
    c.solid(drop({20, 9}, 4, {30, 4}), berry);
    c.solid(ellipse(20, 24, 13.5f, 13) - box(10.5f, 22, 29.5f, 44, 3), steel);
    c.fill(box(19, 12, 21, 23, 1), gold);
}

void toadstool_cap(Canvas& c) {
    c.solid(ellipse(20, 19, 18, 14) & box(0, 0, 40, 21.5f, 4), berry);
    c.fill(circle(12, 14, 3) | circle(23, 10, 2.6f) | circle(30, 16, 2.4f) | circle(20, 17.5f, 1.6f), cream);
}

void tricorn(Canvas& c) {
    c.solid(polygon({{4, 13}, {13, 14}, {20, 8}, {27, 14}, {36, 13}, {30, 20}, {10, 20}}).grown(1), night);
    c.fill(circle(20, 15, 2) | stroke({{10, 20}, {30, 20}}, 1), gold);
}

void toque(Canvas& c) {
    c.solid(circle(13, 10, 5).mirrored(20) | circle(20, 8, 6), white);
    c.solid(box(11, 13, 29, 19, 2), white);
}

void fox_ears(Canvas& c) {
    ears(c, polygon({{9, 21}, {8, 7}, {19, 16}}).grown(0.6f), ember, walnut);
}

void hare_ears(Canvas& c) {
    ears(c, ellipse(14, 11, 3.6f, 9).turned({14, 18}, -10), cream, rose);
}

void braids(Canvas& c) {
    c.solid((ellipse(8.5f, 25, 4, 8) | circle(7, 33, 3) | circle(6.5f, 37.5f, 2.3f)).mirrored(20), berry);
}

constexpr Color mouse_grey = rgb(0xb9b0c0);

// In the order of `folk_names`.
constexpr std::array<Folk, folk_names.size()> folk{{
    {"garden", ember, ember, pine, gold, true, fox_ears, nullptr},
    {"tavern", oak, oak, ocean, berry, true, [](Canvas& c) { ears(c, circle(10.5f, 16, 4.6f), oak, peach); }, nullptr},
    {"garden", cream, cream, rose, teal, false, hare_ears, nullptr},
    {"harbour", lime, lime, gold, berry, false, [](Canvas& c) { c.solid(circle(12.5f, 17, 4.6f).mirrored(20), lime); },
     nullptr},
    {"arcane", peach, steel, ocean, gold, false,
     [](Canvas& c) {
         c.solid(drop({20, 29}, 12, {20, 46}), white);
     },
     [](Canvas& c) { pointed_hat(c, ocean); }},
    {"tavern", peach, steel, steel, berry, false, nullptr, helmet},
    {"arcane", peach, berry, plum, gold, false, braids, [](Canvas& c) { pointed_hat(c, plum); }},
    {"kitchen", cream, cream, leaf, linen, false, nullptr, toadstool_cap},
    {"harbour", rgb(0xb97a56), walnut, berry, cream, false, nullptr, tricorn},
    {"kitchen", mouse_grey, mouse_grey, white, berry, true,
     [](Canvas& c) { ears(c, circle(8, 20, 6), mouse_grey, rose); }, toque},
}};

void face(Canvas& c, const Folk& who) {
    // Features sit right of centre, so that a mirrored sprite looks the other way.
    constexpr float middle = 21;
    if (who.has_muzzle) {
        c.fill(ellipse(middle, 30.5f, 5.5f, 4), cream);
        c.fill(ellipse(middle, 28.6f, 1.7f, 1.2f), ink);
    }
    c.fill(ellipse(13.4f, 30, 2.3f, 1.5f).mirrored(middle), faded(berry, 0.36f), 0.6f);
    c.fill(ellipse(16, 26.2f, 1.7f, 2.2f).mirrored(middle), ink);
    c.fill(circle(15.6f, 25.3f, 0.65f) | circle(25.6f, 25.3f, 0.65f), white);
    c.fill(circle(middle, 30, 2).rim(0.8f) & box(0, 30.8f, 40, 40), ink);
}

void figure(Canvas& c, const Folk& who, Pose pose) {
    const float swing = pose.step * 2.0f;
    c.shadow(ellipse(20, 51.5f, 11, 2.6f));
    c.solid(
        ellipse(15.5f, 50 - std::max(swing, 0.0f), 3.4f, 2.6f) | ellipse(24.5f, 50 + std::min(swing, 0.0f), 3.4f, 2.6f),
        walnut);
    c.solid(circle(9.5f, 42 + swing, 2.6f) | circle(30.5f, 42 - swing, 2.6f), who.skin);
    const Shape coat = polygon({{16, 36}, {24, 36}, {26.5f, 45}, {13.5f, 45}}).grown(3);
    c.solid(coat, who.coat);
    c.fill(box(0, 42.5f, 40, 44.5f) & coat, walnut);
    if (!pose.facing_away) {
        c.fill(box(19, 42, 23, 45, 0.8f), gold);
    }
    c.solid(box(12, 33, 28, 38.5f, 2.7f), who.scarf);
    if (who.under != nullptr) {
        who.under(c);
    }
    c.solid(ellipse(20, 25.5f, 12, 10), pose.facing_away ? who.hair : who.skin);
    if (pose.facing_away) {
        c.fill(stroke({{15, 28}, {16, 32}}, 1).mirrored(20) | stroke({{20, 29}, {20, 33}}, 1), faded(ink, 0.2f));
    } else {
        face(c, who);
    }
    if (who.over != nullptr) {
        who.over(c);
    }
}

void sleeping_cat(Canvas& c, int frame) {
    c.shadow(ellipse(22, 23, 18, 3));
    const Shape body = ellipse(25, 17 - frame * 0.4f, 14, 7.5f + frame * 0.4f);
    c.solid(body, ember);
    c.fill((box(23, 0, 25, 15) | box(28, 0, 30, 16) | box(33, 0, 35, 16)) & body, darker(ember, 0.3f));
    c.solid(stroke({{38, 20}, {33, 24}, {24, 24 - frame * 1.5f}}, 3.6f), lighter(ember, 0.4f));
    c.solid(ellipse(12, 18, 8, 6.5f) | polygon({{5, 16}, {5, 8}, {11, 13}}).mirrored(12), ember);
    c.fill(ellipse(12, 21.5f, 3.5f, 2), cream);
    c.fill(stroke({{7, 18}, {8.5f, 19}, {10, 18}}, 0.9f).mirrored(12), ink);
}

}  // namespace

void paint_characters(Gallery& gallery) {
    gallery.begin_kind("character");
    for (std::size_t i = 0; i < folk.size(); ++i) {
        const std::string name = folk_names[i];
        for (int frame = 0; frame < 3; ++frame) {
            figure(gallery.add(frame_id(name, frame), folk[i].theme, 40, 56), folk[i], {.step = frame - 1});
        }
        figure(gallery.add(name + "-back", folk[i].theme, 40, 56), folk[i], {.facing_away = true});
    }
    for (int frame = 0; frame < 2; ++frame) {
        sleeping_cat(gallery.add(frame_id("cat", frame), "tavern", 44, 28), frame);
    }
    const Folk& fox = folk[0];
    const Folk& witch = folk[6];
    figure(gallery.add("hero", fox.theme, 40, 56, 5), fox, {});
    figure(gallery.add("keeper", witch.theme, 40, 56, 5), witch, {});
}

}  // namespace art
