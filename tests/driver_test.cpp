// What Mesa forgives and other drivers do not.

#include <cstdlib>

#include "gl/programs.hpp"
#include "scene/material/shader_state.hpp"
#include "support/gl_test.hpp"

#include "base/access.hpp"
#include "support/minimal_device.hpp"
#include "support/random_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using Driver = GlTest;

TEST_F(Driver, IsPlainWhenMesaIsToldToBe) {
    if (std::getenv("MESA_GL_VERSION_OVERRIDE") == nullptr || renderer.device().find("pipe") == std::string::npos) {
        GTEST_SKIP() << "this is for the run named plain_opengl, on Mesa";
    }
    EXPECT_EQ(get_integer(gl, GL_MAJOR_VERSION) * 10 + get_integer(gl, GL_MINOR_VERSION), 33);
    EXPECT_NE(get_integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT, 0);
    EXPECT_EQ(gl.ARB_buffer_storage, 0);
}

TEST_F(Driver, WithTheMinimumLimitsAndNoiseInNewStorageDrawsAlike) {
    for (const GlLoader loader : {minimal_loader, plain_minimal_loader}) {
        for (const int mipmaps : {0, 3}) {
            RandomScene made{7, {.groups = true, .figures = true}};
            Renderer device{loader, {.atlas = {.page_size = 128, .mipmaps = mipmaps}}};
            made.view.camera.zoom = mipmaps == 0 ? 1 : 0.3;
            for (int frame = 0; frame < 10; ++frame) {
                made.edit();
                made.images.replace(made.random.pick(made.palette), random_bitmap(made.random, {9 + 9 * frame, 30}));
                ASSERT_TRUE(same_picture(device.snapshot(made.scene, made.view),
                                         draw(made.scene, made.view, device.settings()), 2));
            }
        }
    }
}

TEST_F(Driver, PagesStayWithinTheDevicesTexturesAndAreCountedSo) {
    Scene scene{images};
    Random random{1};
    for (int i = 0; i < 6; ++i) {
        scene.add_sprite(scene.root(), images.add({{500, 500}, random.color(100)}));
    }
    const View view{.size = {16, 16}};
    Renderer device{minimal_loader, {.batching = Batching::adjacent}};
    EXPECT_EQ(device.max_texture_size(), least_texture_size);
    const std::size_t made = device.render(scene, view).draw_calls;
    EXPECT_GT(made, 1);
    EXPECT_EQ(device.atlases(images).count(Recording{scene, view}, device.settings()).draw_calls, made);
    scene.add_sprite(scene.root(), images.add({{1025, 1}, red}, {"banner"}));
    EXPECT_THAT(error_of([&] { device.render(scene, view); }), AllOf(HasSubstr("banner"), HasSubstr("1024")));
}

TEST_F(Driver, SixteenUnitsTakeSixteenTexturesWithMaterialsAndRotatedClips) {
    const Settings as_pixi{.strategy = "none", .batching = Batching::adjacent, .textures = 16};
    Renderer device{minimal_loader, as_pixi};
    Document nine = open_document(source_dir / "tests/faults/nine_textures.json");
    EXPECT_EQ(device.render(nine.screen().scene, nine.screen().view).draw_calls, 2);

    const Material masked{
        Shader{"uniform sampler2D mask; vec4 shade(vec2 uv) { return texture(image, uv) * texture(mask, uv); }"}};
    Scene scene{images};
    Random random{1};
    const Node clipped = scene.add_group(scene.root(), {.rotation = 0.1F, .clip = Box{{0, 0}, {200, 200}}});
    for (int i = 0; i < 80; ++i) {
        const Image image = images.add({{8, 8}, random.color()});
        scene.add_sprite(clipped, image,
                         {.position = {i % 20 * 9, i / 20 * 9}, .material = i < 40 ? masked : Material{}});
        if (i < 15) {
            device.settings().pinned.push_back(image);
        }
    }
    const View view{.size = {200, 64}};
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(same_picture(device.snapshot(scene, view), draw(scene, view, unbatched), 2, 0.999));
        EXPECT_EQ(Atlases{images}.count(Recording{scene, view}, device.settings()).draw_calls,
                  device.stats().draw_calls);
        device.settings() = as_pixi;
    }
}

TEST_F(Driver, IsNotAskedWhatVendorsAdviseAgainst) {
    Scene scene{images};
    const Image image = images.add({{1, 1}, red});
    scene.add_sprite(scene.add_group(scene.root(), {.is_static = true}), image);
    View view{.size = {16, 16}};
    Renderer device{minimal_loader, {.capacity = 10}};
    costly_calls() = {};
    device.render(scene, view);
    EXPECT_EQ(costly_calls().buffer_mappings, 0);
    EXPECT_EQ(costly_calls().static_buffers, 1);

    for (int i = 0; i < 100; ++i) {
        scene.add_sprite(scene.root(), image, {.position = {i % 16, i / 16}});
    }
    const auto frames = [&] {
        for (int frame = 0; frame < 3; ++frame) {
            costly_calls() = {};
            view.camera.center = {8 + frame, 8};
            device.render(scene, view, {.time_gpu = true});
            gl.Finish();
        }
    };
    frames();
    EXPECT_EQ(costly_calls().flushes, 0);
    EXPECT_TRUE(device.gpu_ms());
    EXPECT_GT(costly_calls().state_queries, 0);
    const Bitmap expected = device.read_pixels(view.size);

    device.set_restores_state(false);
    gl.Enable(GL_RASTERIZER_DISCARD);
    gl.PixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    frames();
    EXPECT_EQ(costly_calls().state_queries, 0);
    EXPECT_TRUE(same_picture(device.read_pixels(view.size), expected));
}

TEST_F(Driver, LeavesAHostsTimerRunning) {
    const GlQuery query{gl};
    gl.BeginQuery(GL_TIME_ELAPSED, query);
    renderer.render(Scene{images}, {.size = {4, 4}}, {.time_gpu = true});
    GLint running = 0;
    gl.GetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &running);
    EXPECT_EQ(running, query);
    gl.EndQuery(GL_TIME_ELAPSED);
}

TEST(Shaders, PassTheReferenceCompilerInEveryKindOfVariantForOpenGlAndOpenGlEs) {
    const Workspace space;
    const Material material{
        Shader{"uniform sampler2D mask; uniform float k = 2.0; uniform bool on; const int SLOTS = 1;\n"
               "vec4 shade(vec2 uv) { return on ? texture(mask, uv) * k : texelFetch(image, textureSize(image, 0) / 2, "
               "0); }"}};
    // None of the options, each alone, and all together.
    for (const unsigned options :
         {0U, 1U, 2U, 4U, 8U, 16U, 32U, 64U, 128U, 256U, 512U, 1024U + 8, 2048U, 4096U, 8191U}) {
        const auto has = [&](int bit) { return (options >> bit & 1) != 0; };
        const ShaderVariant variant{has(6),
                                    has(7),
                                    has(8),
                                    has(9) ? 16U : 1U,
                                    static_cast<Features>(options % 64 + (has(11) ? feature::wraps : 0)),
                                    has(10),
                                    has(12)};
        const ShaderSource* shader =
            (variant.features & feature::materials) != 0 ? Access::impl(material)->shader->source.get() : nullptr;
        for (const std::string version : {"#version 330 core\n", "#version 300 es\n"}) {
            space.write("sprite.vert", version + source_of(GL_VERTEX_SHADER, variant, shader));
            space.write("sprite.frag", version + source_of(GL_FRAGMENT_SHADER, variant, shader));
            const Outcome outcome = space.run("glslangValidator -l sprite.vert sprite.frag");
            EXPECT_EQ(outcome.status, 0) << version << options << "\n" << outcome.out << outcome.err;
        }
    }
}

}  // namespace
}  // namespace test
