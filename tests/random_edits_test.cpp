// No history of edits shows in the picture: a scene that has lived long looks like one that was just built.
//
// BATCHWORK_EDIT_ROUNDS=N         plays N times as many seeds
// BATCHWORK_EDIT_LENGTH=N         makes each run N times as long
// BATCHWORK_EDIT_SEED=N           begins with that seed
// BATCHWORK_EDIT_PICTURES=FOLDER  saves the two pictures of a frame that fails
#include <cstdlib>

#include "support/edited_scene.hpp"
#include "support/gl_test.hpp"

namespace test {
namespace {

using Motion = EditedScene::Motion;

int number_from(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? std::max(1, std::atoi(value)) : 1;
}

class RandomEdits : public GlTest, public testing::WithParamInterface<Motion> {
protected:
    /// Plays a story for each of `seeds` seeds, up to the first frame that fails.
    void for_seeds(int seeds, int screens, const std::function<void(EditedScene&)>& story) {
        seeds *= number_from("BATCHWORK_EDIT_ROUNDS");
        int all_frames = 0;
        const int first = number_from("BATCHWORK_EDIT_SEED");
        for (int seed = first; seed < first + seeds && !HasFailure(); ++seed) {
            SCOPED_TRACE(testing::Message() << "seed " << seed);
            EditedScene made{static_cast<unsigned>(seed + 1000 * screens), GetParam(), screens};
            renderer.settings() = {.atlas = {.page_size = seed % 2 == 0 ? 64 : 512}, .textures = seed % 3 == 0 ? 4 : 1};
            frame_ = 0;
            story(made);
            all_frames += frame_;
        }
        RecordProperty("frames", all_frames);
        RecordProperty("framesWithCachedPictures", frames_with_pictures_);
        RecordProperty("framesWithStackedRounding", frames_with_stacked_rounding_);
        if (!HasFailure()) {
            EXPECT_GT(new_pictures_, all_frames / 5) << "too few edits showed for the runs to prove anything";
        }
    }

    /// Checks `count` frames, with a call of `change` before each.
    void frames(EditedScene& made, int count, const std::function<void()>& change) {
        for (count *= number_from("BATCHWORK_EDIT_LENGTH"); count > 0 && !HasFailure(); --count) {
            change();
            check_frame(made);
        }
    }

    void edited_frames(EditedScene& made, int count, int least_edits, int most_edits) {
        frames(made, count, [&] {
            for (int edits = least_edits + made.random.below(most_edits - least_edits + 1); edits > 0; --edits) {
                made.edit();
            }
            made.advance();
        });
    }

    void quiet_frames(EditedScene& made, int count) {
        frames(made, count, [] {});
    }

    void touring_frames(EditedScene& made, int count) {
        frames(made, count, [&] { made.move_camera(); });
    }

private:
    /// With exact arithmetic only rounding differs.
    static testing::AssertionResult alike(const Bitmap& a, const Bitmap& b) {
        return GetParam() != Motion::free ? same_picture(a, b, 4) : same_picture(a, b, 2, 0.999);
    }

    /// Each quad on a pixel may round it by one step, which shows where many are stacked. The heat map counts up
    /// to 21 of them, and a pixel under more is not judged.
    bool differs_by_rounding(const Bitmap& a, const Bitmap& b, const Scene& scene, const View& view) {
        constexpr int blue_per_quad = 12;
        plain_.render(scene, view, {.paint = Inspection::Paint::overdraw});
        Bitmap heat{view.size, transparent};
        gl.ReadPixels(0, 0, view.size.x, view.size.y, GL_RGBA, GL_UNSIGNED_BYTE, heat.pixels.data());
        for (int y = 0; y < view.size.y; ++y) {
            for (int x = 0; x < view.size.x; ++x) {
                const int blue = heat.at(x, view.size.y - 1 - y).b;
                const int quads = blue / blue_per_quad;
                if (blue != 255 && difference(a.at(x, y), b.at(x, y)) > std::max(4, quads)) {
                    ADD_FAILURE() << quads << " quads lie on the pixel " << x << ", " << y;
                    return false;
                }
            }
        }
        frames_with_stacked_rounding_ += 1;
        return true;
    }

    /// Says under which settings a scene with no history looks right.
    std::string what_mends(const EditedScene& made, const Bitmap& reference) {
        Settings without_caches = renderer.settings();
        without_caches.batching.caches = false;
        Settings without_atlas = renderer.settings();
        without_atlas.strategy = "none";
        std::string text;
        for (const auto& [name, settings] : {std::pair{"the same settings", renderer.settings()},
                                             {"caches off", without_caches},
                                             {"no atlas", without_atlas}}) {
            Renderer fresh{counting_loader, settings};
            const bool is_right = alike(fresh.snapshot(made.rebuilt(fresh), made.view), reference);
            text += std::string{"With no history and "} + name + (is_right ? " it is right. " : " it is wrong. ");
        }
        return text;
    }

    void check_frame(EditedScene& made) {
        SCOPED_TRACE(testing::Message() << "frame " << ++frame_);
        made.prepare(renderer);
        if (made.random.chance(0.25F)) {  // Either of drawing and recording may be the first to meet the edits.
            const Recording first{made.scene, made.view};
        }
        const std::size_t draws_before = gl_calls().draws;
        const Bitmap picture = renderer.snapshot(made.scene, made.view);
        const FrameStats stats = renderer.stats();
        EXPECT_EQ(gl_calls().draws - draws_before, stats.draw_calls);
        const Recording recording{made.scene, made.view};
        EXPECT_EQ(renderer.atlases(made.images).count(recording, renderer.settings()).draw_calls,
                  stats.draw_calls - stats.refresh_draws);

        const Scene copy = made.rebuilt(plain_);
        EXPECT_EQ(copy.size(), made.scene.size());
        const Bitmap reference = plain_.snapshot(copy, made.view);
        const testing::AssertionResult is_alike = alike(picture, reference);
        EXPECT_TRUE(is_alike || differs_by_rounding(picture, reference, copy, made.view))
            << is_alike.message() << ". " << what_mends(made, reference);
        if (const char* folder = std::getenv("BATCHWORK_EDIT_PICTURES"); folder != nullptr && HasFailure()) {
            write_files(std::vector<OutputFile>{{path_from_utf8(folder) / "edited.png", encode_png(picture)},
                                                {path_from_utf8(folder) / "rebuilt.png", encode_png(reference)}});
        }
        Switches only_caches{Batching::off};
        only_caches.caches = true;
        frames_with_pictures_ += recording.under(only_caches) != recording ? 1 : 0;
        new_pictures_ += reference != last_picture_ ? 1 : 0;
        last_picture_ = reference;
    }

    Renderer plain_{counting_loader, unbatched};
    int frame_ = 0;
    int new_pictures_ = 0;
    int frames_with_pictures_ = 0;
    int frames_with_stacked_rounding_ = 0;
    Bitmap last_picture_;
};

TEST_P(RandomEdits, OfASmallScene) {
    for_seeds(2, 1, [&](EditedScene& made) {
        made.populate(made.scene.root(), 30);
        made.add_crowd(made.scene.root(), 15);
        edited_frames(made, 70, 0, 5);
    });
}

TEST_P(RandomEdits, OfCachedGroupsThatMostlyRest) {
    for_seeds(1, 1, [&](EditedScene& made) {
        for (int group = 0; group < 4; ++group) {
            made.add_crowd(made.scene.root(), 3, {.cache = true});
        }
        if (made.random.chance(0.3F)) {
            made.add_inset();
        }
        frames(made, 100, [&] {
            if (made.random.chance(0.7F)) {
                made.edit();
            }
        });
    });
}

TEST_P(RandomEdits, OfEndlessLayersAmongSprites) {
    for_seeds(1, 12, [&](EditedScene& made) {
        const Node world = made.add_crowd(made.scene.root(), 100);
        made.add_endless_layer(world);
        made.add_endless_layer(world);
        made.add_inset();
        touring_frames(made, 10);
        edited_frames(made, 30, 0, 8);
    });
}

TEST_P(RandomEdits, OfAWideWorldUnderTheRoot) {
    for_seeds(1, 8, [&](EditedScene& made) {
        made.populate(made.scene.root(), 6000);
        touring_frames(made, 25);
        edited_frames(made, 50, 0, 8);
    });
}

TEST_P(RandomEdits, OfNestedLargeGroupsInSeveralLayers) {
    for_seeds(1, 6, [&](EditedScene& made) {
        const Node outer = made.add_crowd(made.scene.root(), 1100, {.position = {5, -3}});
        const Node inner = made.add_crowd(outer, 1300, {.position = {-8, 2}, .z = -1});
        made.add_crowd(inner, 1050, {.layer = 1});
        made.populate(outer, 100);
        made.add_crowd(made.scene.root(), 1200, {.layer = -1, .is_static = true});
        edited_frames(made, 70, 0, 8);
    });
}

TEST_P(RandomEdits, OfLargeGroupsSortedByYAndByZ) {
    for_seeds(1, 4, [&](EditedScene& made) {
        const std::vector by_y = made.scene.children(made.add_crowd(made.scene.root(), 1600, {.sort_by_y = true}));
        const std::vector by_z = made.scene.children(made.add_crowd(made.scene.root(), 1400));
        const auto restack = [&](Node node) { made.scene.set_z(node, made.random.between(-50, 50)); };
        std::ranges::for_each(by_z, restack);
        frames(made, 20, [&] {
            for (int i = made.random.below(6); i > 0; --i) {
                made.nudge(made.pick_in_view(by_y));
                restack(made.pick_in_view(by_z));
            }
        });
        frames(made, 5, [&] {
            std::ranges::for_each(by_y, [&](Node node) { made.nudge(node); });
            std::ranges::for_each(by_z, restack);
        });
        edited_frames(made, 40, 0, 8);
    });
}

TEST_P(RandomEdits, OfAHugeGroupInWhichFewMove) {
    for_seeds(1, 7, [&](EditedScene& made) {
        const std::vector children = made.scene.children(made.add_crowd(made.scene.root(), 5500));
        std::vector<Node> walkers(8);
        std::ranges::generate(walkers, [&] { return made.pick_in_view(children); });
        const auto walk = [&] { std::ranges::for_each(walkers, [&](Node node) { made.nudge(node); }); };
        frames(made, 25, walk);
        frames(made, 25, [&] {
            walk();
            made.move_camera();
            // One comes into view from afar, and one leaves it.
            made.scene.set_position(made.random.pick(children), made.view.center());
            const Node leaving = made.pick_in_view(children);
            made.scene.set_position(leaving, made.scene.position(made.random.pick(children)));
        });
        edited_frames(made, 20, 1, 3);
    });
}

TEST_P(RandomEdits, OfPlainSpritesThatOnlyMoveComeAndGo) {
    for_seeds(2, 1, [&](EditedScene& made) {
        Scene& scene = made.scene;
        const Node crowd = scene.add_group(scene.root());
        const std::vector<Image> palette = made.images.all();
        const Material material{Shader{"vec4 shade(vec2 uv) { return texture(image, uv).bgra; }"}};
        std::vector<Node> sprites;
        const auto add = [&] {
            sprites.push_back(scene.add_sprite(crowd, made.random.pick(palette),
                                               {.position = glm::floor(made.random.within({0, 0}, made.view.size)),
                                                .material = made.random.chance(0.01F) ? material : Material{}}));
        };
        while (sprites.size() < 1600) {
            add();
        }
        frames(made, 50, [&] {
            for (int i = made.random.pick(std::array{0, 1, 5, 60}); i > 0; --i) {
                const auto doomed = sprites.begin() + made.random.below(static_cast<int>(sprites.size()));
                scene.remove(*doomed);
                sprites.erase(doomed);
                add();
            }
            for (int i = made.random.pick(std::array{0, 3, 2000}); i > 0; --i) {
                made.nudge(made.random.pick(sprites));
            }
        });
    });
}

TEST_P(RandomEdits, OfASceneSoLargeThatWholeBlocksSkipTheCull) {
    for_seeds(1, 2, [&](EditedScene& made) {
        made.add_crowd(made.scene.root(), 17000);
        touring_frames(made, 4);
        edited_frames(made, 8, 1, 8);
    });
}

TEST_P(RandomEdits, InBurstsBetweenQuietSpells) {
    for_seeds(1, 5, [&](EditedScene& made) {
        const Node crowd = made.add_crowd(made.scene.root(), 2200);
        made.add_crowd(made.scene.root(), 1100, {.sort_by_y = true});
        for (int spell = 0; spell < 2; ++spell) {
            frames(made, 3,
                   [&] { std::ranges::for_each(made.scene.children(crowd), [&](Node node) { made.nudge(node); }); });
            edited_frames(made, 4, 60, 150);
            quiet_frames(made, 24);
            edited_frames(made, 20, 1, 1);
        }
    });
}

TEST_P(RandomEdits, OfAGroupThatGrowsLargeAndShrinks) {
    for_seeds(1, 4, [&](EditedScene& made) {
        const Node crowd = made.add_crowd(made.scene.root(), 600, {.position = {3, 4}});
        frames(made, 20, [&] {
            made.populate(crowd, made.scene.children(crowd).size() < 1500 ? 30 : 1);
            made.nudge(crowd);
        });
        edited_frames(made, 10, 1, 4);
        const Node other = made.add_crowd(made.scene.root(), 0);
        frames(made, 20, [&] {
            const std::vector children = made.scene.children(crowd);
            for (std::size_t i = 0; i < children.size(); i += 20) {
                made.scene.reparent(children[i], other);
            }
            made.nudge(made.random.chance(0.5F) ? crowd : other);
        });
        edited_frames(made, 10, 1, 4);
    });
}

TEST_P(RandomEdits, SeenThroughInsets) {
    for_seeds(1, 6, [&](EditedScene& made) {
        made.add_crowd(made.add_crowd(made.scene.root(), 1500), 1200, {.sort_by_y = true});
        made.populate(made.scene.root(), 200);
        made.add_inset();
        made.add_inset();
        touring_frames(made, 10);
        edited_frames(made, 45, 0, 8);
    });
}

std::string name_of_motion(const testing::TestParamInfo<Motion>& run) {
    return std::array{"WholePixels", "Eighths", "Free"}[run.index];
}

INSTANTIATE_TEST_SUITE_P(, RandomEdits, testing::Values(Motion::whole_pixels, Motion::eighths, Motion::free),
                         name_of_motion);

}  // namespace
}  // namespace test
