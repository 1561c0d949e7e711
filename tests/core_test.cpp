// Cases that the way a scene is stored and traversed makes delicate.
#include <utility>

#include "base/containers/radix_sort.hpp"
#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace test {
namespace {

TEST(RadixSort, AgreesWithAStableSortAtEverySize) {
    Random random{1};
    std::vector<SortItem> scratch;
    for (const int count : {0, 1, 48, 49, 700, 4096, 9000}) {
        std::vector<std::pair<float, std::uint32_t>> expected;
        std::vector<SortItem> items;
        for (std::uint32_t i = 0; std::cmp_less(i, count); ++i) {
            const float number =
                random.chance(0.3F) ? random.pick(std::array{-0.0F, 0.0F, 7.0F}) : random.between(-1e6, 1e6);
            expected.emplace_back(number, i);
            items.push_back({sort_key(number), i});
        }
        std::ranges::sort(expected);
        radix_sort(items, scratch);
        EXPECT_TRUE(std::ranges::equal(items, expected, {}, &SortItem::value, [](auto it) { return it.second; }))
            << count;
    }
}

class Core : public GlTest {
protected:
    /// Adds children far out of view, so that the group is culled child by child.
    void add_distant(Node parent, int count) {
        for (int i = 0; i < count; ++i) {
            scene.add_sprite(parent, dot, {.position = {1000 + i % 100 * 50, 1000 + i / 100 * 50}});
        }
    }
    std::size_t pixels_of(Color color) { return count_of(draw(scene, view), color); }

    Image dot = images.add({{2, 2}, red});
    Scene scene{images};
    View view{.size = {64, 64}};
};

TEST_F(Core, ANodeDoesNotTakeOnTheImageThatGetsTheIndexOfItsRemovedOne) {
    const Node stale = scene.add_sprite(scene.root(), dot);
    const Node renewed = scene.add_sprite(scene.root(), dot, {.position = {10, 0}});
    ASSERT_EQ(pixels_of(red), 8);
    images.remove(dot);
    const Image successor = images.add({{2, 2}, blue});
    ASSERT_EQ(successor.index, dot.index);
    scene.set_image(renewed, successor);
    EXPECT_THROW(scene.set_image(renewed, dot), Error);
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_FALSE(scene.image(stale));
        EXPECT_EQ(scene.image(renewed), successor);
        EXPECT_EQ(pixels_of(blue), 4);
    }
}

TEST_F(Core, ALayerInsideAGroupWithAClipKeepsItsPlaceAmongThoseOutside) {
    scene.add(scene.root(), Rectangle{{8, 8}}, {.color = red, .layer = 1});
    const Node clipped = scene.add_group(scene.root(), {.clip = Box{{0, 0}, {64, 64}}});
    scene.add(clipped, Rectangle{{8, 8}}, {.color = blue, .layer = 1});
    EXPECT_EQ(pixels_of(blue), 64);
}

TEST_F(Core, AStillChildOutOfViewShowsOnceAnEditMakesItReachIn) {
    const Image large = images.add({{200, 200}, blue});
    const std::vector<std::function<void(Node, Node)>> edits{
        [&](Node, Node part) { scene.set_image(part, large); },
        [&](Node, Node part) {
            scene.set_scale(part, {100, 100});
        },
        [&](Node unit, Node) {
            scene.set_scale(unit, {100, 100});
        },
        [&](Node, Node part) {
            scene.set_position(part, {110, 110});
        },
        [&](Node, Node part) {
            scene.set_anchor(part, {-55, -55});
        },
        [&](Node, Node part) {
            scene.set_figure(part, Rectangle{{150, 150}});
        },
        [&](Node, Node part) { scene.add_sprite(part, large); },
    };
    const Node stage = scene.add_group(scene.root(), {.sort_by_y = true});
    add_distant(stage, 3000);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const Node unit = scene.add_group(stage, {.position = {-100, -100}});
        const Node part = scene.add_sprite(unit, dot);
        for (int frame = 0; frame < 20; ++frame) {
            ASSERT_EQ(renderer.render(scene, view).quads, 0);
        }
        edits[i](unit, part);
        EXPECT_EQ(renderer.render(scene, view).quads, 1) << "edit " << i;
        scene.remove(unit);
    }
}

TEST_F(Core, APartThatSwingsIntoViewShows) {
    add_distant(scene.root(), 3000);
    const Node arm = scene.add_group(scene.root(), {.position = {-100, 30}});
    scene.add_sprite(arm, dot, {.position = {-120, 0}});
    for (int frame = 0; frame < 20; ++frame) {
        ASSERT_EQ(pixels_of(red), 0);
    }
    scene.set_rotation(arm, 3.14159265F);
    EXPECT_EQ(pixels_of(red), 4);
}

TEST_F(Core, CachesPastTheLimitOfNestingAreDrawnPlainly) {
    const Material plain{Shader{"vec4 shade(vec2 uv) { return texture(image, uv); }"}};
    Node parent = scene.root();
    for (int depth = 0; depth < 20000; ++depth) {
        parent = scene.add_group(parent, {.material = plain, .cache = true});
    }
    scene.add_sprite(parent, dot);
    EXPECT_EQ(pixels_of(red), 4);
    EXPECT_EQ(renderer.stats().refresh_draws, limits::cache_nesting);
}

TEST_F(Core, ACacheShowsWhatLayUnderAnImageThatIsNoLongerOpaque) {
    const Image cover = images.add({{64, 64}, blue});
    const Image under = images.add({{50, 50}, red});
    const Node cached = scene.add_group(scene.root(), {.cache = true});
    for (int i = 0; i < 10; ++i) {
        scene.add_sprite(cached, under, {.position = {4, 4}});
    }
    scene.add_sprite(cached, cover);
    ASSERT_EQ(pixels_of(blue), 64 * 64);
    images.replace(cover, {{64, 64}, {0, 0, 255, 64}});
    EXPECT_GT(draw(scene, view).at(20, 20).r, 150);
}

TEST_F(Core, ACacheShowsWhatLiesFarFromItsOrigin) {
    scene.add_sprite(scene.add_group(scene.root(), {.cache = true}), dot, {.position = {300'000, 0}});
    view.camera = {.center = glm::dvec2{300'000, 0}, .zoom = 4};
    EXPECT_EQ(pixels_of(red), 64);
}

TEST_F(Core, ACacheFollowsTheMipmapSetting) {
    Bitmap stripes{{64, 64}, {0, 0, 0}};
    for (int y = 0; y < 64; y += 4) {
        std::fill_n(&stripes.at(0, y), 64, Color{});
    }
    scene.add_sprite(scene.add_group(scene.root(), {.cache = true}), images.add(stripes), {.scale = {0.25, 0.25}});
    EXPECT_EQ(draw(scene, view).at(8, 8).r, 0);
    EXPECT_NEAR(draw(scene, view, {.atlas = {.mipmaps = 3}}).at(8, 8).r, 64, 2);
}

TEST_F(Core, SnappingDoesNotDependOnHowManyChildrenAGroupHas) {
    view.snap_to_pixels = true;
    const Node group = scene.add_group(scene.root(), {.position = {10.4, 10.4}});
    scene.add_sprite(group, dot, {.position = {0.4, 0.4}});
    const Bitmap few = draw(scene, view);
    add_distant(group, 2000);
    EXPECT_EQ(few.at(12, 12), red);
    EXPECT_TRUE(same_picture(draw(scene, view), few));
}

}  // namespace
}  // namespace test
