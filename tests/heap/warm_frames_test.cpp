#include <batchwork/tiles.hpp>

#include "heap/counting_new.hpp"
#include "support/gl_test.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

class WarmFrames : public GlTest {
protected:
    /// Edits repeat after this many frames.
    static constexpr int period = 16;

    WarmFrames() {
        for (int i = 0; i < 6; ++i) {
            art.push_back(images.add({{4 + i, 6}, random.color(i % 2 == 0 ? 255 : 128)}));
        }
        for (int i = 0; i < 300; ++i) {
            sprites.push_back(
                scene.add_sprite(i % 2 == 0 ? scene.root() : group, art[i % 6], {.position = place_of(i)}));
        }
    }

    static glm::vec2 place_of(int number) { return {number * 7 % 50, number * 11 % 53}; }

    /// `frame(step)` edits and draws. Checks it in every mode, on one page and on many.
    void expect_no_allocation_in(const std::function<void(int)>& frame) {
        for (const Settings& settings : {Settings{}, Settings{"none"}, Settings{"none", Batching::reorder},
                                         Settings{"single", Batching::adjacent}}) {
            renderer.settings() = settings;
            std::size_t count = 0;
            for (int number = 0; number < 12 * period; ++number) {
                const std::size_t before = allocations();
                frame(number % period);
                count += number >= 8 * period ? allocations() - before : 0;
                gl.Finish();  // Or the number of buffers would depend on how far the device lags.
            }
            EXPECT_EQ(count, 0) << describe(settings);
            EXPECT_GT(renderer.stats().quads, 100);
        }
    }

    void expect_no_allocation_for(const std::function<void(int)>& edit) {
        expect_no_allocation_in([&](int step) {
            edit(step);
            renderer.render(scene, view);
        });
    }

    Random random{1};
    Scene scene{images};
    Node group = scene.add_group(scene.root());
    View view{.size = {64, 64}};
    std::vector<Image> art;
    std::vector<Node> sprites;
};

TEST_F(WarmFrames, TheFirstFrameDoesAllocate) {
    const std::size_t before = allocations();
    renderer.render(scene, view);
    EXPECT_GT(allocations(), before);
}

TEST_F(WarmFrames, MovingTurningAndRecolouringAllocateNothing) {
    expect_no_allocation_for([&](int step) {
        for (int i = 0; i < 300; ++i) {
            scene.set_position(sprites[i], place_of(i + step));
            scene.set_rotation(sprites[i], 0.1F * step);
            scene.set_color(sprites[i], step % 2 == 0 ? red : white);
        }
        scene.set_image(sprites[0], art[step % 6]);
        scene.set_visible(sprites[1], step % 2 == 0);
        scene.set_clip(group, Box{{0, 0}, {40 + step, 60}});
        view.camera.zoom = 1 + step / 64.0;
    });
}

TEST_F(WarmFrames, ChangingTheOrderAllocatesNothing) {
    scene.set_sort_by_y(group, true);
    expect_no_allocation_for([&](int step) {
        for (int i = 0; i < 300; i += 5) {
            scene.set_z(sprites[i], (i + step) % 3 - 1.0F);
            scene.set_position(sprites[i + 1], place_of(i + step));
        }
        scene.set_layer(sprites[2], step % 3);
    });
}

TEST_F(WarmFrames, NodesThatComeAndGoAllocateNothing) {
    expect_no_allocation_for([&](int step) {
        for (int i = step; i < 300; i += period) {
            scene.remove(sprites[i]);
            sprites[i] = scene.add_sprite(i % 2 == 0 ? scene.root() : group, art[i % 6], {.position = place_of(i)});
        }
    });
}

TEST_F(WarmFrames, ChangingATextAllocatesNothing) {
    const Node label = scene.add(group, Text{"", load_font(images, BODY_FONT), {.width = 60}});
    expect_no_allocation_for([&](int step) {
        scene.set_text(label, std::string_view{"Gold in the innkeeper's chest: 1234567890"}.substr(step));
    });
}

TEST_F(WarmFrames, AnimationsAndMaterialValuesAllocateNothing) {
    Material fading{Shader{"uniform float k; vec4 shade(vec2 uv) { return texture(image, uv) * k; }"}};
    scene.set_material(sprites[7], fading);
    scene.play(sprites[8], {{{art[0], 1}, {art[1], 1}}});
    expect_no_allocation_for([&](int step) {
        fading.set("k", step / 16.0F);
        scene.advance(0.5);
    });
}

TEST_F(WarmFrames, InstancesAllocateNothing) {
    Instances sparks{images, art[1], 500};
    scene.add(scene.root(), sparks);
    expect_no_allocation_for([&](int step) {
        sparks.resize(500 - 10 * step);
        std::ranges::generate(sparks.positions(), [number = step]() mutable { return place_of(++number); });
    });
}

TEST_F(WarmFrames, ACanvasAllocatesNothing) {
    const Font font = load_font(images, BODY_FONT);
    Canvas canvas{images};
    expect_no_allocation_in([&](int step) {
        for (int i = 0; i < 200 + step; ++i) {
            canvas.draw(art[i % 6], place_of(i + step), {.rotation = 0.1F * step});
        }
        canvas.draw("Score", font, {step, 0});
        renderer.render(canvas, view);
    });
}

TEST_F(WarmFrames, MovingACachedOrStaticGroupAllocatesNothing) {
    for (const bool cached : {true, false}) {
        scene.set_cache(group, cached);
        scene.set_static(group, !cached);
        expect_no_allocation_for([&](int step) { scene.set_position(group, {step % 4, 0}); });
    }
}

TEST_F(WarmFrames, ScrollingOverAnimatedTilesAllocatesNothing) {
    TileSet tiles{images};
    const std::array kinds{tiles.add(art[0]), tiles.add(Animation{{{art[1], 1}, {art[2], 1}}})};
    TileLayer layer{tiles, {.grid = {.cell_size = {2, 2}}}};
    for (int i = 0; i < 64 * 64; ++i) {
        layer.set({i % 64, i / 64}, kinds[i % 7 / 6]);
    }
    add_tiles(scene, scene.root(), layer, {.z = -1});
    expect_no_allocation_for([&](int step) {
        view.camera.center = glm::dvec2{32 + step, 32};
        scene.advance(0.5);
    });
}

}  // namespace
}  // namespace test
