// What the demo's scenes need beyond the inn's art: isometric blocks, panels, palettes and a mask.
#include "../paint/random.hpp"
#include "pictures.hpp"

namespace art {
namespace {

/// A 64x32 diamond, `height` above the one that it stands on. Each face reaches under the next, so no seam shows.
Canvas& block(Gallery& gallery, const std::string& id, Color top, Color side, float height = 16) {
    Canvas& c = gallery.add(id, "stage", 64, 48);
    const float y = 16 - height;
    const Shape lid = polygon({{32, y}, {64, y + 16}, {32, y + 32}, {0, y + 16}});
    const Shape walls =
        polygon({{0, y + 16}, {64, y + 16}, {64, 32}, {32, 48}, {0, 32}}).grown(0.7f) & box(-2, y + 16, 66, 50);
    c.fill(walls, darker(side, 0.18f));
    c.fill(walls & box(32, 0, 66, 50), darker(side, 0.42f));
    c.fill(walls & lid.moved({0, 4}), darker(top, 0.3f));
    c.fill(lid.grown(0.7f), darker(top, 0.07f));
    c.fill(lid.grown(-1), top);
    return c;
}

void paint_blocks(Gallery& gallery) {
    gallery.begin_kind("block");
    const auto rough = [&](const char* id, Color top, Color side) {
        block(gallery, id, top, side).grain(0.035f, {4, 2});
    };
    rough("grass", meadow, oak);
    rough("moss", leaf, oak);
    rough("sand", rgb(0xf0d9a0), linen);
    rough("earth", oak, oak);
    rough("stone", lighter(stone, 0.15f), stone);
    rough("snow", white, steel);
    rough("brick", lighter(berry, 0.2f), berry);
    for (int frame = 0; frame < 4; ++frame) {
        Canvas& c = block(gallery, frame_id("water", frame), rgb(0x4a9bd0), ocean, 11);
        for (const int ripple : {0, 1}) {
            const auto age = static_cast<float>((frame + 2 * ripple) % 4);
            const Point at = (ripple == 0 ? Point{17, 19} : Point{32, 25}) + Point{1.5f * age, 0};
            c.fill(stroke({at, at + Point{4, -2}, at + Point{8, 0}}, 1.3f),
                   faded(white, 0.6f - 0.3f * std::abs(age - 1.5f)));
        }
    }
}

void paint_palette(Gallery& gallery, const std::string& name, Color dark, Color mid, Color light) {
    Canvas& c = gallery.add("palette-" + name, "stage", 1, 32);
    c.gradient(box(-2, -2, 3, 34), 2, dark, 16, mid);
    c.gradient(box(-2, 16, 3, 34), 16, mid, 29, light);
}

}  // namespace

void paint_kit(Gallery& gallery) {
    paint_blocks(gallery);
    gallery.begin_kind("kit");
    gallery.add("panel", "stage", 40, 40).fill(box(0.5f, 0.5f, 39.5f, 39.5f, 10), white);

    Canvas& frame = gallery.add("frame", "stage", 48, 48);
    frame.solid(box(2, 2, 46, 46, 10), honey);
    frame.fill(box(7, 7, 41, 41, 6), night);
    frame.solid((circle(8, 8, 4.5f) | circle(8, 40, 4.5f)).mirrored(24), gold);

    paint_palette(gallery, "frost", night, ocean, white);
    paint_palette(gallery, "gold", walnut, ember, rgb(0xfff3a0));
    paint_palette(gallery, "moss", rgb(0x0f2a1c), pine, lime);
    paint_palette(gallery, "dusk", ink, plum, rose);

    Canvas& clouds = gallery.add("clouds", "stage", 64, 64);
    clouds.clear(rgb(0x808080));
    Random random{7};
    for (int blot = 0; blot < 260; ++blot) {
        const Point centre = random.within({0, 0}, {64, 64});
        clouds.glow(centre, random.between(3, 11), faded(blot % 2 == 0 ? white : rgb(0), 0.7f));
    }
}

}  // namespace art
