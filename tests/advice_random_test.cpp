// Applies every piece of advice on random scenes under random views, and holds the renderer to what it promised.
#include <cstdlib>
#include <map>
#include <memory>

#include "support/busy_scene.hpp"
#include "support/gl_test.hpp"

namespace test {
namespace {

/// BATCHWORK_ADVICE_ROUNDS multiplies the seeds, for a longer search.
unsigned seed_count() {
    constexpr unsigned seeds_per_round = 120;
    const char* rounds = std::getenv("BATCHWORK_ADVICE_ROUNDS");
    return seeds_per_round * (rounds != nullptr ? std::max(1UL, std::strtoul(rounds, nullptr, 10)) : 1);
}

std::vector<Node> nodes_of(const Scene& scene) {
    std::vector<Node> nodes{scene.root()};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::vector<Node> children = scene.children(nodes[i]);
        nodes.insert(nodes.end(), children.begin(), children.end());
    }
    return nodes;
}

/// Adds a group with an id, which advice can name. It may lie out of view, and be static, cached or a post effect.
void add_named_group(RandomScene& world, int number) {
    static const Shader swapping{"vec4 shade(vec2 uv) { return texture(image, uv).bgra; }"};
    Random& random = world.random;
    NodeOptions options{.position = glm::round(random.within({-80, -60}, {240, 180})),
                        .z = static_cast<float>(random.below(3) - 1),
                        .layer = random.chance(0.3F) ? std::optional{random.below(5) - 2} : std::nullopt,
                        .id = "named" + std::to_string(number),
                        .is_static = random.chance(0.15F),
                        .cache = random.chance(0.2F)};
    options.material = options.cache && random.chance(0.4F) ? Material{swapping} : Material{};
    const Node group = world.scene.add_group(world.scene.root(), options);
    for (int i = random.below(5); i >= 0; --i) {
        world.scene.add_sprite(group, random.pick(world.palette),
                               {.position = glm::round(random.within({-40, -40}, {40, 40})),
                                .blend = static_cast<Blend>(random.chance(0.7F) ? 0 : random.below(4)),
                                .layer = random.chance(0.2F) ? std::optional{random.below(5) - 2} : std::nullopt});
    }
}

void vary_view(Random& random, View& view) {
    if (random.chance(0.3F)) {
        view.layers = {random.chance(0.5F) ? INT_MIN : random.below(4) - 2,
                       random.chance(0.3F) ? INT_MAX : random.below(4)};
    }
    if (random.chance(0.5F)) {
        view.camera = {glm::dvec2{random.within({20, 20}, {140, 100})}, random.between(0.4F, 2),
                       random.chance(0.3F) ? random.between(0, 6) : 0};
    }
    view.snap_to_pixels = random.chance(0.25F);
}

std::shared_ptr<RandomScene> random_world(unsigned seed) {
    if (seed % 4 == 0) {
        return std::make_shared<BusyScene>(seed);
    }
    return std::make_shared<RandomScene>(seed, RandomScene::Options{.nodes = 10 + static_cast<int>(seed % 31),
                                                                    .whole_pixels = seed % 3 == 0,
                                                                    .groups = seed % 4 != 1,
                                                                    .figures = seed % 4 == 3});
}

/// Adds named groups, insets and layer ranges, and gives each image the name of its own that `sharePage` needs.
void complicate(RandomScene& world) {
    Random& random = world.random;
    for (int i = 0; i < 3; ++i) {
        add_named_group(world, i);
    }
    for (const Image image : world.images.all()) {
        ImageOptions options = world.images.options(image);
        options.name = std::to_string(image.index);
        world.images.set_options(image, options);
    }
    vary_view(random, world.view);
    if (random.chance(0.2F)) {
        world.view.viewport = Viewport{{random.below(20), random.below(20)}, {130, 95}};
    }
    for (int i = random.chance(0.5F) ? 1 + random.below(2) : 0; i > 0; --i) {
        View& inset = world.view.insets.emplace_back();
        inset.viewport = Viewport{{random.below(140) - 10, random.below(100) - 10}, {20 + random.below(70), 50}};
        inset.background = random.chance(0.5F) ? random.color(random.chance(0.5F) ? 255 : 128) : transparent;
        vary_view(random, inset);
    }
}

Settings random_settings(Random& random, Atlases& atlases) {
    Settings settings{.strategy = random.pick(atlases.strategies()).id,
                      .batching = random.chance(0.3F) ? Batching::adjacent : random.pick(batching_modes)};
    if (random.chance(0.25F)) {
        for (bool Switches::*const technique : {&Switches::reorder, &Switches::fold_additive, &Switches::skip_unchanged,
                                                &Switches::static_buffers, &Switches::caches, &Switches::occlude}) {
            settings.batching.*technique = random.chance(0.5F);
        }
    }
    settings.atlas.page_size = random.pick(std::array{64, 128, 512});
    settings.textures = random.chance(0.8F) ? 1 : 2;
    settings.capacity = random.chance(0.85F) ? settings.capacity : 3;
    return settings;
}

/// Makes `after` equal `before` within the areas.
void mask(Bitmap& after, const Bitmap& before, const std::vector<ViewArea>& areas) {
    for (const ViewArea& area : areas) {
        for (int y = area.at.y; y < area.at.y + area.size.y; ++y) {
            for (int x = area.at.x; x < area.at.x + area.size.x; ++x) {
                after.at(x, y) = before.at(x, y);
            }
        }
    }
}

class RandomAdvice : public GlTest {
protected:
    struct Drawn {
        std::size_t draws;
        Bitmap picture;
    };

    Drawn render(const RandomScene& world, const Settings& settings) {
        Atlases& atlases = renderer.atlases(world.images);
        const Recording frame{world.scene, world.view};  // It may add the images of cached groups.
        atlases.prepare(settings);
        atlases.settle();
        Bitmap picture = draw(world.scene, world.view, settings);
        const std::size_t draws = renderer.stats().draw_calls - renderer.stats().refresh_draws;
        return {draws, std::move(picture)};
    }

    std::vector<Advice> advice_on(const RandomScene& world, const Settings& settings) {
        Atlases& atlases = renderer.atlases(world.images);
        const Recording frame{world.scene, world.view};
        if (!Advisor{frame, nullptr, settings, atlases}.complete()) {
            atlases.settle();
        }
        std::vector<Advice> advice = Advisor{frame, &world.scene, settings, atlases}.advise();
        // Kept pages cannot be taken back exactly, so that kind comes last.
        std::ranges::partition(advice, [](const Advice& piece) { return piece.kind != Advice::Kind::share_page; });
        return advice;
    }

    void check(unsigned seed) {
        const auto world = random_world(seed);
        complicate(*world);
        Scene& scene = world->scene;
        Atlases& atlases = renderer.atlases(world->images);
        atlases.learn("only", Recording{scene, world->view});
        const Settings settings = random_settings(world->random, atlases);
        const Drawn before = render(*world, settings);
        std::vector<std::pair<Node, NodeOptions>> unedited;
        for (const Node node : nodes_of(scene)) {
            unedited.emplace_back(node, scene.options(node));
        }

        for (const Advice& advice : advice_on(*world, settings)) {
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ": " << advice.text());
            Settings advised = settings;
            advice.apply(advised, atlases, &scene);
            Drawn after = render(*world, advised);
            EXPECT_EQ(before.draws, advice.before);
            EXPECT_EQ(after.draws, advice.after);
            mask(after.picture, before.picture, advice.changed);
            // Other batches may round differently. Only between layouts may a few pixels differ by more than that.
            EXPECT_TRUE(same_picture(after.picture, before.picture, 2, advice.frame ? 1 : 0.999));
            for (const auto& [node, options] : unedited) {
                scene.set_layer(node, options.layer);
                scene.set_blend(node, options.blend);
            }
            tally(advice, world->view);
        }
    }

    void tally(const Advice& advice, const View& view) {
        const std::string kind{name_of(advice.kind)};
        ++applied[kind];
        if (advice.frame && !view.insets.empty()) {
            ++applied[kind + " with insets"];
        }
        if (advice.frame && view.layers != View{}.layers) {
            ++applied[kind + " with a layer range"];
        }
    }

    std::map<std::string, int> applied;
};

TEST_F(RandomAdvice, GivesThePromisedCountAndKeepsThePictureOutsideTheAreasThatItNames) {
    for (unsigned seed = 0; seed < seed_count(); ++seed) {
        check(seed);
    }
    for (const char* kind :
         {"strategy", "batching", "textures", "capacity", "pageSize", "sharePage", "layer", "blend",
          "layer with insets", "blend with insets", "layer with a layer range", "blend with a layer range"}) {
        EXPECT_GT(applied[kind], 0) << kind;
        RecordProperty(kind, applied[kind]);
    }
}

TEST_F(RandomAdvice, SharingAPageCountsOnRotationOnlyWhereThePackerUsesIt) {
    for (const bool is_target : {false, true}) {
        Images art;
        Scene scene{art};
        const Image wide = art.add({{60, 28}, red}, {.name = "wide"});
        const Image tall =
            is_target ? art.add_target({28, 60}, {.name = "tall"}) : art.add({{28, 60}, green}, {.name = "tall"});
        scene.add_sprite(scene.root(), wide);
        scene.add_sprite(scene.root(), tall);
        const Settings settings{.strategy = "none", .batching = Batching::adjacent, .atlas = {.page_size = 64}};
        const Recording frame{scene, View{}};
        Atlases& atlases = renderer.atlases(art);
        Advisor{frame, &scene, settings, atlases}.complete();
        atlases.settle();
        const std::vector advice = Advisor{frame, &scene, settings, atlases}.advise();
        EXPECT_EQ(std::ranges::count(advice, Advice::Kind::share_page, &Advice::kind), is_target ? 0 : 1);
    }
}

}  // namespace
}  // namespace test
