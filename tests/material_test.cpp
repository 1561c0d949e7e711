// Users' shaders.

#include <chrono>
#include <thread>

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class MaterialTest : public GlTest {
protected:
    const Shader flat{"uniform vec4 tint = vec4(0, 0, 1, 1);\nvec4 shade(vec2 uv) { return tint; }"};
    const Shader copy{"vec4 shade(vec2 uv) { return texture(image, uv); }"};
    Image dot = images.add({{1, 1}, white});
    Scene scene{images};
    Node root = scene.root();
    View view{.size = {50, 40}};
};

TEST_F(MaterialTest, AThousandOfOneShaderTakeOneDrawAndEachLooksItsOwn) {
    const auto color_of = [](int i) {
        return Color{static_cast<std::uint8_t>(i % 256), static_cast<std::uint8_t>(i / 256), 7};
    };
    for (int i = 0; i < 1000; ++i) {
        scene.add_sprite(root, dot,
                         {.position = {i % 50, i / 50}, .material = Material{flat}.set("tint", color_of(i))});
    }
    const Bitmap picture = one_picture(scene, view, 0);
    for (int i = 0; i < 1000; ++i) {
        ASSERT_EQ(picture.at(i % 50, i / 50), color_of(i));
    }
    EXPECT_EQ(draws(scene, view), 1);
    EXPECT_EQ(draws(scene, view, {.batching = Batching::adjacent}), 1000);
    EXPECT_EQ(renderer.stats().batches[1].reason, Reason::values);
}

TEST_F(MaterialTest, EqualValuesShareADrawInEveryModeThatMerges) {
    for (int i = 0; i < 1000; ++i) {
        scene.add_sprite(root, dot, {.position = {i % 50, i / 50}, .material = Material{flat}.set("tint", red)});
    }
    EXPECT_EQ(draws(scene, view, {.batching = Batching::adjacent}), 1);
}

TEST_F(MaterialTest, ShadersAreSortedTogetherWhereTheyDoNotOverlap) {
    const std::array materials{Material{flat}, Material{copy}, Material{}};
    for (int i = 0; i < 30; ++i) {
        scene.add_sprite(root, dot, {.position = {i, 0}, .material = materials[i % 3]});
    }
    EXPECT_EQ(draws(scene, view), 3);
    EXPECT_EQ(renderer.stats().shader_changes, 3);
    EXPECT_EQ(renderer.stats().batches[1].reason, Reason::shader);
    EXPECT_EQ(count_of(one_picture(scene, view), blue), 10);
}

TEST_F(MaterialTest, ValuesAreUploadedOnlyWhenTheyChange) {
    Material material{flat};
    scene.add_sprite(root, dot, {.material = material});
    EXPECT_EQ(draw(scene, view).at(0, 0), blue);
    EXPECT_EQ(renderer.render(scene, view).table_bytes, 0);
    material.set("tint", red);
    EXPECT_EQ(draw(scene, view).at(0, 0), red);
    EXPECT_GT(renderer.stats().table_bytes, 0);
    EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
}

TEST_F(MaterialTest, AShaderSeesTheUntrimmedImageAndNeverItsPage) {
    Random random{4};
    Bitmap bitmap{{16, 8}, transparent};
    for (int i = 0; i < 30; ++i) {
        bitmap.at(3 + i % 10, 1 + i / 10) = random.color(200);
    }
    images.add({{30, 30}, magenta});
    const Node node = scene.add_sprite(root, images.add(bitmap), {.position = {3, 4}, .scale = {2, 2}});
    const Bitmap plain = draw(scene, view);
    scene.set_material(node, Material{copy});
    EXPECT_TRUE(same_picture(one_picture(scene, view), plain, 1));

    scene.set_material(node, Material{Shader{"vec4 shade(vec2 uv) { return vec4(floor(uv * textureSize(image, 0)) / "
                                             "255.0, texture(image, uv + 2.0).a, 1); }"}});
    const Bitmap places = one_picture(scene, view);
    EXPECT_EQ(places.at(3, 4), black);
    EXPECT_EQ(places.at(34, 19), (Color{15, 7, 0}));
}

TEST_F(MaterialTest, ExtraTexturesBreakNoBatchAndFollowTheirImages) {
    const Shader swap{
        "uniform sampler2D palette; uniform int entry; vec4 shade(vec2 uv) { return texelFetch(palette, ivec2(entry, "
        "0), 0); }"};
    Bitmap colors{{2, 1}, red};
    colors.at(1, 0) = green;
    const std::array palettes{images.add(colors, {.filter = Filter::nearest}), images.add({{3000, 2}, blue}), Image{}};
    for (int i = 0; i < 3; ++i) {
        scene.add_sprite(root, dot,
                         {.position = {i, 0}, .material = Material{swap}.set("palette", palettes[i]).set("entry", 1)});
    }
    const auto first_three = [](const Bitmap& picture) {
        return std::vector(picture.pixels.begin(), picture.pixels.begin() + 3);
    };
    EXPECT_THAT(first_three(one_picture(scene, view)), testing::ElementsAre(green, blue, white));
    EXPECT_EQ(draws(scene, view), 1);
    images.replace(palettes[0], {{2, 1}, magenta});
    images.remove(palettes[1]);
    EXPECT_THAT(first_three(draw(scene, view)), testing::ElementsAre(magenta, white, white));
}

TEST_F(MaterialTest, ASavedShaderReloadsAndABrokenOneNamesItsLineAndLeavesTheLastGoodOne) {
    const Workspace space;
    auto save = [&, saves = 0](const std::string& body) mutable {
        const std::filesystem::path file =
            space.write("свет.frag", "\xef\xbb\xbf// 光\r\nvec4 shade(vec2 uv) {\r\n" + body + "\r\n}\r\n");
        last_write_time(file, last_write_time(file) + std::chrono::seconds{++saves});
        std::this_thread::sleep_for(std::chrono::milliseconds{250});
        return file;
    };

    scene.add_sprite(root, dot, {.material = Material{Shader::load(save("return vec4(1, 0, 0, 1);"))}});
    EXPECT_EQ(draw(scene, view).at(0, 0), red);
    save("return oops;");
    EXPECT_EQ(draw(scene, view).at(0, 0), red);
    EXPECT_THAT(renderer.stats().shader_errors,
                testing::ElementsAre(AllOf(HasSubstr("свет.frag:3:"), HasSubstr("oops"))));
    save("return vec4(0, 1, 0, 1);");
    EXPECT_EQ(draw(scene, view).at(0, 0), green);
    EXPECT_TRUE(renderer.stats().shader_errors.empty());
}

TEST_F(MaterialTest, MistakesAreNamedAndLeaveTheSceneUsable) {
    EXPECT_THAT(error_of([&] { Material{flat}.set("tnit", red); }), HasSubstr("\"tint\""));
    EXPECT_THAT(error_of([&] { Material{flat}.set("tint", 1.0F); }), HasSubstr("cannot take a number"));
    EXPECT_THAT(error_of([] { const Shader shader{"void main() {}"}; }), HasSubstr("shade"));
    EXPECT_THAT(error_of([] { const Shader shader{"\nuniform mat4 m;", "a.frag"}; }), HasSubstr("a.frag:2"));
    const Node node =
        scene.add_sprite(root, dot, {.material = Material{Shader{"vec4 shade(vec2 uv) {\nreturn 1 +; }", "b.frag"}}});
    EXPECT_THAT(error_of([&] { draw(scene, view); }), HasSubstr("b.frag:2"));
    scene.set_material(node, {});
    EXPECT_EQ(draw(scene, view).at(0, 0), white);
}

TEST_F(MaterialTest, AUniformThatThePreprocessorLeavesOutIsNotFetched) {
    Document document = open_document(source_dir / "tests/faults/inactive_uniform.json");
    EXPECT_EQ(count_of(draw(document.screen().scene, document.screen().view), white), 64);

    const std::string branches =
        "#ifndef DECLARED\n#define DECLARED\n#if 0\nuniform float unused;\n#else\nuniform vec4 tint;\n#endif\n#endif\n";
    Scene shown{images};
    const Node node = shown.add(shown.root(), Rectangle{{2, 2}});
    shown.set_material(node, Material{Shader{branches + "vec4 shade(vec2 uv) { return tint; }"}}.set("tint", green));
    EXPECT_EQ(count_of(draw(shown, {.size = {2, 2}}), green), 4);
    shown.set_material(node, Material{Shader{branches + "vec4 shade(vec2 uv) { return unused; }", "glow.frag"}});
    EXPECT_THAT(error_of([&] { draw(shown, {.size = {2, 2}}); }), HasSubstr("glow.frag:9"));
}

}  // namespace
}  // namespace test
