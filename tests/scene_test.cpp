#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::ElementsAre;

class SceneTest : public testing::Test {
protected:
    Node sprite(Node parent, const NodeOptions& options = {}) { return scene.add_sprite(parent, dot, options); }

    std::vector<Node> painted() const {
        const Recording frame{scene, {}};
        std::vector<Node> nodes(frame.quads());
        for (std::size_t quad = 0; quad < nodes.size(); ++quad) {
            nodes[quad] = frame.node(quad);
        }
        return nodes;
    }

    Images images;
    Image dot = images.add({{4, 4}, white});
    Scene scene{images};
    Node root = scene.root();
};

TEST_F(SceneTest, PaintsDepthFirstByZWithNegativeChildrenBeforeTheirParent) {
    const Node late = sprite(root, {.z = 1});
    const Node parent = sprite(root);
    const Node above = sprite(parent);
    const Node below = sprite(parent, {.z = -1});
    const Node sibling = sprite(root);
    EXPECT_THAT(painted(), ElementsAre(below, parent, above, sibling, late));
}

TEST_F(SceneTest, ALayerLiftsASubtreeAheadOfZ) {
    const Node lifted = sprite(root, {.z = -5, .layer = 1});
    const Node child = sprite(lifted);
    const Node sunk = sprite(lifted, {.layer = -1});
    const Node plain = sprite(root, {.z = 9});
    EXPECT_THAT(painted(), ElementsAre(sunk, plain, lifted, child));
}

TEST_F(SceneTest, EqualZKeepsItsOrderWhileOtherNodesComeAndGo) {
    std::vector<Node> kept;
    std::vector<Node> passing;
    for (int i = 0; i < 1000; ++i) {
        kept.push_back(sprite(root, {.z = 1}));
        passing.push_back(sprite(root, {.z = 1}));
    }
    Random random{1};
    for (int frame = 0; frame < 50; ++frame) {
        for (int i = 0; i < 20; ++i) {
            Node& node = passing[random.below(1000)];
            scene.remove(std::exchange(node, sprite(root, {.z = static_cast<float>(random.below(3))})));
        }
        std::vector<Node> order = painted();
        ASSERT_EQ(order.size(), 2000);
        std::erase_if(order, [&](Node node) { return std::ranges::count(passing, node) != 0; });
        ASSERT_EQ(order, kept);
    }
}

TEST_F(SceneTest, RemovingANodeRemovesItsSubtreeAndItsIds) {
    const Node parent = sprite(root);
    const Node child = sprite(parent, {.id = "child"});
    EXPECT_EQ(scene.find("child"), child);
    scene.remove(parent);
    const Node reuses_a_slot = sprite(root);
    EXPECT_FALSE(scene.contains(child));
    EXPECT_FALSE(scene.find("child"));
    EXPECT_EQ(scene.size(), 2);
    EXPECT_THAT(painted(), ElementsAre(reuses_a_slot));
}

TEST_F(SceneTest, RefusesStaleAndForeignHandlesAndStaysUsable) {
    const Node removed = sprite(root);
    scene.remove(removed);
    const Node kept = sprite(root);
    Images other_images;
    const Scene other{other_images};
    for (const Node node : {removed, Node{}, other.root()}) {
        EXPECT_THROW(scene.set_position(node, {}), Error);
        EXPECT_THROW(scene.remove(node), Error);
        EXPECT_THROW(sprite(node), Error);
        EXPECT_THROW(scene.reparent(kept, node), Error);
    }
    EXPECT_THROW(scene.add_sprite(root, other_images.add({{1, 1}, red})), Error);
    EXPECT_THROW(scene.remove(root), Error);
    EXPECT_THROW(scene.set_z(kept, NAN), Error);
    EXPECT_THAT(painted(), ElementsAre(kept));
}

TEST_F(SceneTest, RefusesToPutANodeUnderItsOwnChild) {
    const Node parent = sprite(root);
    const Node child = sprite(parent);
    EXPECT_THAT(error_of([&] { scene.reparent(parent, child); }), HasSubstr("own descendants"));
    EXPECT_THROW(scene.reparent(parent, parent), Error);
    EXPECT_THROW(scene.reparent(root, child), Error);
    EXPECT_THAT(painted(), ElementsAre(parent, child));
}

TEST_F(SceneTest, AChainOfAHundredThousandNodesDraws) {
    const Node top = sprite(root);
    Node last = top;
    for (int i = 1; i < 100000; ++i) {
        last = sprite(last, {.position = {0.001F, 0}});
    }
    EXPECT_EQ(painted().size(), 100000);
    scene.remove(top);
    EXPECT_TRUE(painted().empty());
}

TEST_F(SceneTest, ASpriteOfARemovedImageDrawsNothingEvenWhenTheSlotIsReused) {
    const Node node = sprite(root);
    EXPECT_EQ(painted().size(), 1);
    images.remove(dot);
    EXPECT_EQ(images.add({{4, 4}, red}).index, dot.index);
    EXPECT_FALSE(scene.image(node));
    EXPECT_TRUE(painted().empty());
}

TEST_F(SceneTest, RefusesAViewThatMakesNoSense) {
    EXPECT_THROW((Recording{scene, {.size = {-1, 10}}}), Error);
    EXPECT_THROW((Recording{scene, {.camera = {.zoom = 0}}}), Error);
    sprite(root);
    EXPECT_EQ((Recording{scene, {.size = {0, 0}}}.quads()), 0);  // A minimised window.
}

}  // namespace
}  // namespace test
