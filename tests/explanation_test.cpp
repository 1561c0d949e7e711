#include <glm/gtc/constants.hpp>

#include "support/random_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

TEST(Explanation, PutsEachQuadInOneDrawThatListsItsPage) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        RandomScene made{seed, {}};
        Atlases atlases{made.images};
        const Settings settings{made.random.pick(atlases.strategies()).id,
                                made.random.pick(batching_modes),
                                {.page_size = 64},
                                1 + made.random.below(2)};
        const Recording frame{made.scene, made.view};
        const Explanation explanation{frame, settings, atlases};
        ASSERT_EQ(explanation.counts(), atlases.count(frame, settings));
        ASSERT_EQ(explanation.draws().size(), explanation.counts().draw_calls);
        std::size_t quads = 0;
        for (std::size_t i = 0; i < explanation.draws().size(); ++i) {
            const Draw& draw = explanation.draws()[i];
            quads += draw.quads.size();
            for (const std::uint32_t quad : draw.quads) {
                ASSERT_EQ(explanation.draw_of(quad), i);
                ASSERT_THAT(draw.pages, testing::Contains(explanation.place_of(frame.image(quad))->page));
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

    Explanation explained() { return {Recording{scene, {.size = {100, 100}}}, {"byKind", Batching::reorder}, atlases}; }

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
