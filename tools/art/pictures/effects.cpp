// Light and particles. Most are white, to be tinted by the node that shows them.
#include "pictures.hpp"

namespace art {

void paint_effects(Gallery& gallery) {
    gallery.begin_kind("vfx");
    gallery.add("glow", "tavern", 64, 64).glow({32, 32}, 32, white);
    gallery.add("steam", "kitchen", 12, 12).glow({6, 6}, 6, white);
    gallery.add("spark", "kitchen", 4, 4).fill(circle(2, 2, 1.2f), white, 0.5f);
    gallery.add("bubble", "arcane", 8, 8).fill(circle(4, 4, 2.6f).rim(1), white);
    gallery.add("shade", "tavern", 8, 32).gradient(box(-4, -4, 12, 36), 0, faded(ink, 0.55f), 32, faded(ink, 0));
    gallery.add("ripple", "harbour", 28, 8).fill(stroke({{2, 5}, {8, 2}, {14, 5}, {20, 2}, {26, 5}}, 1.6f), white);
    gallery.add("note", "tavern", 14, 16)
        .fill(ellipse(4.5f, 12, 3.2f, 2.5f) | stroke({{7, 12}, {7, 2}, {11.5f, 5}}, 1.6f), white);

    Canvas& firefly = gallery.add("firefly", "garden", 14, 14);
    firefly.glow({7, 7}, 7, faded(lime, 0.6f));
    firefly.fill(circle(7, 7, 1.2f), cream);

    Canvas& stardust = gallery.add("stardust", "arcane", 12, 12);
    stardust.glow({6, 6}, 5, faded(white, 0.4f));
    stardust.fill(star({6, 6}, 6, 1.3f, 4), white);

    for (int frame = 0; frame < 3; ++frame) {
        Canvas& flame = gallery.add(frame_id("flame", frame), "kitchen", 24, 36);
        const float lean = (frame - 1) * 3.5f;
        flame.gradient(drop({12, 26}, 9, {12 + lean, 1}), 0, berry, 18, ember);
        flame.gradient(drop({12, 28}, 6, {12 - lean / 2, 10}), 12, gold, 34, cream);
    }
}

}  // namespace art
