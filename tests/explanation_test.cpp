#include <glm/gtc/constants.hpp>

#include "support/busy_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

TEST(Explanation, PutsEachQuadInOneDrawThatListsItsPage) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        BusyScene made{seed};
        Atlases atlases{made.images};
        const Settings settings{made.random.pick(atlases.strategies()).id,
                                made.random.pick(batching_modes),
                                {.page_size = 64},
                                1 + made.random.below(2)};
        const Recording frame{made.scene, made.view};
        const Explanation explanation{frame, settings, atlases};
        ASSERT_EQ(explanation.counts(), atlases.count(frame, settings));
        ASSERT_EQ(explanation.draws().size(), explanation.counts().draw_calls);
        ASSERT_LE(explanation.lower_bound(), explanation.counts().draw_calls);
        std::size_t quads = 0;
        for (std::size_t i = 0; i < explanation.draws().size(); ++i) {
            const Draw& draw = explanation.draws()[i];
            quads += draw.quads.size();
            for (const std::uint32_t quad : draw.quads) {
                ASSERT_EQ(explanation.draw_of(quad), i);
                if (const Image image = explanation.frame().image(quad)) {
                    ASSERT_THAT(draw.pages, testing::Contains(explanation.place_of(image)->page));
                }
            }
            EXPECT_THAT(explanation.why(i), HasSubstr(explanation.name_of_quad(draw.quads.front())));
        }
        EXPECT_EQ(quads, explanation.counts().quads);
    }
}

/// A hero on a floor, behind a door that is clear in the middle.
class ExplainedRoom : public testing::Test {
protected:
    ExplainedRoom() {
        const Node room = scene.add_group(scene.root(), {.position = {10, 10}, .id = "room"});
        scene.add_sprite(room, floor);
        scene.add_sprite(room, hero, {.position = {5, 5}, .id = "hero"});
        scene.add_sprite(room, door, {.id = "door"});
    }

    static Bitmap with_hole(Bitmap bitmap) {
        bitmap.at(7, 7) = transparent;
        return bitmap;
    }

    Explanation explained(Batching mode = Batching::reorder) {
        return {Recording{scene, {.size = {100, 100}}}, {"byKind", mode}, atlases};
    }

    Images images;
    Image floor = images.add({{40, 40}, green}, {"floor.png", {{"kind", "tile"}}});
    Image hero = images.add({{10, 10}, red}, {"hero.png", {{"kind", "actor"}}});
    Image door = images.add(with_hole({{10, 20}, blue}), {"door.png", {{"kind", "tile"}}});
    Image unused = images.add({{4, 4}, white}, {"wall.png", {{"kind", "tile"}}});
    Scene scene{images};
    Atlases atlases{images};
};

TEST_F(ExplainedRoom, NamesBothNodesAtABreakAndWhatHoldsTheDrawBack) {
    const Explanation explanation = explained();
    EXPECT_EQ(explanation.why(0, &scene), R"(The frame begins with "floor.png" in "room".)");
    EXPECT_EQ(explanation.why(2, &scene),
              R"("door" (door.png) is on page 1 (kind=tile), but "hero" (hero.png) before it is on page 0 )"
              R"((kind=actor). It cannot join draw 1, because it lies on "hero" (hero.png).)");
    EXPECT_EQ(explanation.draws()[2].previous_quad, 1);
    EXPECT_THAT(error_of([&] { explanation.why(3); }), HasSubstr("no draw 3"));
}

TEST_F(ExplainedRoom, PicksTheTopmostQuadThatIsNotClear) {
    const Explanation explanation = explained();
    EXPECT_EQ(explanation.quad_at({16, 16}), 2);
    EXPECT_EQ(explanation.quad_at({17, 17}), 1);
    EXPECT_EQ(explanation.quad_at({49, 49}), 0);
    EXPECT_EQ(explanation.quad_at({50, 49}), std::nullopt);
    EXPECT_EQ(explanation.quad_at({-1, 70000}), std::nullopt);
    EXPECT_EQ(explanation.corners(1)[2], glm::vec2(25, 25));
}

TEST_F(ExplainedRoom, SaysWhenAShaderValuesACallbackOrABufferBreaksADraw) {
    const Shader shader{"uniform float a; vec4 shade(vec2 uv) { return vec4(a); }", "fade"};
    scene.add_sprite(scene.root(), door, {.id = "a", .material = Material{shader}.set("a", 1.0F)});
    scene.add_sprite(scene.root(), door, {.id = "b", .material = Material{shader}.set("a", 0.5F)});
    scene.add(scene.root(), Callback{[](const Callback::Context&) {}});
    scene.add(scene.root(), Circle{4});
    scene.add(scene.root(), Instances{images, hero, 20000}, {.id = "crowd"});
    const Explanation sorted = explained(Batching::adjacent);
    EXPECT_EQ(sorted.why(3, &scene),
              R"("a" (door.png) has the shader "fade", but "door" (door.png) before it has no material.)");
    EXPECT_EQ(sorted.why(4, &scene),
              R"("b" (door.png) gives the shader "fade" other values than "a" (door.png) before it does.)");
    EXPECT_EQ(sorted.why(5, &scene),
              R"(A callback runs between "b" (door.png) and a shape, and nothing is sorted across it.)");
    const Explanation full = explained(Batching::full);
    ASSERT_EQ(full.draws().size(), 4);
    EXPECT_EQ(
        full.why(3, &scene),
        R"("crowd" (hero.png) is drawn from the buffer of instances, but a shape before it from the shared buffer.)");
    EXPECT_EQ(full.lower_bound(), 3) << "the callback counts, and the instances have no capacity";
}

TEST_F(ExplainedRoom, PicksWithinClipsDiscsTrianglesAndCropsOnly) {
    scene.add(scene.root(), Rectangle{{20, 20}}, {.position = {60, 0}, .clip = Box{{0, 0}, {10, 20}}});
    scene.add(scene.root(), Circle{10}, {.position = {70, 40}});
    scene.add(scene.root(), Polygon{{{60, 60}, {80, 60}, {60, 80}}});
    scene.add(scene.root(), Crop{door, {{5, 5}, {5, 5}}}, {.position = {0, 80}});
    const Explanation explanation = explained();
    std::size_t quad = 3;
    for (const auto& [on, off] : {std::pair<glm::ivec2, glm::ivec2>{{69, 5}, {70, 5}},
                                  {{70, 31}, {61, 31}},
                                  {{62, 62}, {75, 75}},
                                  {{1, 82}, {2, 82}}}) {
        EXPECT_EQ(explanation.quad_at(on), quad++);
        EXPECT_EQ(explanation.quad_at(off), std::nullopt) << off.x;
    }
    EXPECT_NEAR(explanation.overdraw(), (1900 + 200 + 400 + 200 + 25) / 1e4, 0.01);
}

TEST_F(ExplainedRoom, CountsOverdrawWithinTheViewOnly) {
    EXPECT_DOUBLE_EQ(explained().overdraw(), 0.19);
    scene.add_sprite(scene.root(), floor,
                     {.position = {100, 50}, .rotation = glm::quarter_pi<float>(), .anchor = {0.5, 0.5}});
    EXPECT_NEAR(explained().overdraw(), 0.27, 1e-6);
}

TEST_F(ExplainedRoom, ShowsAPageAsItWasWhenTheSnapshotWasTaken) {
    const Explanation explanation = explained();
    images.remove(door);
    ASSERT_EQ(explanation.pages().size(), 2);
    EXPECT_EQ(explanation.pages()[1].images, 3);
    EXPECT_EQ(explanation.pages()[1].images_used, 2);
    EXPECT_TRUE(explanation.uses(door));
    EXPECT_FALSE(explanation.uses(unused));
    EXPECT_EQ(explanation.images_on(1).size(), 3);
    const PagePlace place = *explanation.place_of(door);
    EXPECT_EQ(explanation.picture_of(place.page).at(place.at.x, place.at.y), blue);
}

}  // namespace
}  // namespace test
