// Costs that must follow the job and not the size of the game. Each figure is the CPU time of the main thread in the
// worst frame of a run, and the median of several runs.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "systems/ours.hpp"
#include "workloads/captions.hpp"
#include "workloads/workloads.hpp"

namespace bench {
namespace {

constexpr int runs = 5;

double thread_ms() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// A game whose frames are timed one by one.
struct Game {
    World world;
    Ours ours{world};
    Counts counts;
    std::vector<double> times;

    /// Times `edit` together with the frame that follows it.
    void frame(const std::function<void()>& edit) {
        const double start = thread_ms();
        edit();
        counts = ours.draw(world);
        times.push_back(thread_ms() - start);
    }
    void warm_up(int frames = 3) {
        for (; frames > 0; --frames) {
            ours.draw(world);
        }
    }
    /// No two are alike.
    Bitmap art(int least_side, int most_side) {
        const auto side = [&] { return least_side + static_cast<int>(world.random() % (most_side - least_side + 1)); };
        return {{side(), side()}, world.any_color()};
    }
    Node show(Image image, Node parent = {}) {
        return ours.scene.add_sprite(parent ? parent : ours.scene.root(), image,
                                     {.position = glm::floor(world.anywhere(16))});
    }
};

Result worst_frame(std::string system, const std::function<void(Game&)>& play) {
    std::vector<double> worst;
    std::vector<double> all;
    Counts counts;
    for (int run = 0; run < runs; ++run) {
        Game game;
        play(game);
        worst.push_back(std::ranges::max(game.times));
        all.insert(all.end(), game.times.begin(), game.times.end());
        counts = game.counts;
    }
    return {
        std::move(system), quantile(worst, 0.5), counts, {}, fmt::format("median frame {:.4f}", quantile(all, 0.5))};
}

/// Ours, and what its target is measured against.
std::vector<Result> against(Result ours, const Result& other) {
    ours.note += fmt::format("; {}: {}", other.system, other.note);
    return {ours, other};
}

/// Makes one `edit` in each frame, among 20,000 small images and among 2,000. A hundred of them are on the screen.
Workload among_many_images(const std::function<std::function<void(int)>(Game&, std::vector<Image>&)>& make_edit) {
    return [make_edit](Measure /*measure*/) {
        const auto among = [&](int count) {
            return [&, count](Game& game) {
                std::vector<Image> images(count);
                std::ranges::generate(images, [&] { return game.ours.images.add(game.art(8, 24)); });
                std::ranges::for_each_n(images.begin(), 100, [&](Image image) { game.show(image); });
                const std::function<void(int)> edit = make_edit(game, images);
                game.warm_up();
                for (int frame = 0; frame < 90; ++frame) {
                    game.frame([&] { edit(frame); });
                }
            };
        };
        return against(worst_frame("batchwork", among(20'000)), worst_frame("2,000", among(2000)));
    };
}

std::function<void(int)> adding(Game& game, std::vector<Image>& /*images*/) {
    return [&](int /*frame*/) { game.show(game.ours.images.add(game.art(8, 24))); };
}

std::function<void(int)> replacing(Game& game, std::vector<Image>& images) {
    return [&](int frame) { game.ours.images.replace(images[frame], game.art(8, 24)); };
}

std::function<void(int)> removing(Game& game, std::vector<Image>& images) {
    return [&](int frame) { game.ours.images.remove(images[frame]); };
}

std::function<void(int)> typing(Game& game, std::vector<Image>& /*images*/) {
    const Node label = game.ours.scene.add(game.ours.scene.root(), Text{"!", body_font(game.ours.images)});
    return
        [&game, label](int frame) { game.ours.scene.set_text(label, std::string(1, static_cast<char>('"' + frame))); };
}

/// Twenty images of 32 to 128 pixels arrive in each frame, and the newest 200 are on the screen.
std::vector<Result> streaming(Measure /*measure*/) {
    const auto up_to = [](int count) {
        return [count](Game& game) {
            std::vector<Node> sprites(200);
            const Image first = game.ours.images.add(game.art(32, 128));
            std::ranges::generate(sprites, [&] { return game.show(first); });
            game.warm_up();
            for (int added = 0; added < count;) {
                std::vector<Bitmap> arrived(20);
                std::ranges::generate(arrived, [&] { return game.art(32, 128); });
                game.frame([&] {
                    for (Bitmap& bitmap : arrived) {
                        game.ours.scene.set_image(sprites[added++ % sprites.size()],
                                                  game.ours.images.add(std::move(bitmap)));
                    }
                });
            }
        };
    };
    return against(worst_frame("batchwork", up_to(10'000)), worst_frame("1,000", up_to(1000)));
}

/// Every target of 16 pixels is drawn into, and then shown, in every frame.
std::vector<Result> refreshing_targets(Measure /*measure*/) {
    const auto of = [](int count) {
        return [count](Game& game) {
            Scene portrait{game.ours.images};
            portrait.add_sprite(portrait.root(), game.ours.images.add(game.art(16, 16)));
            std::vector<Image> targets(count);
            std::ranges::generate(targets, [&] { return game.ours.images.add_target({16, 16}); });
            std::ranges::for_each(targets, [&](Image target) { game.show(target); });
            for (int frame = 0; frame < 4; ++frame) {
                game.frame([&] {
                    std::ranges::for_each(targets,
                                          [&](Image target) { game.ours.renderer.render_to(target, portrait); });
                });
            }
            game.times.erase(game.times.begin());  // The first frame makes them.
        };
    };
    return against(worst_frame("batchwork", of(3000)), worst_frame("1,000", of(1000)));
}

/// Still groups of `sprites` sprites each, all in view.
auto idle_groups(int count, int sprites, bool cache) {
    return [=](Game& game) {
        const Image image = game.ours.images.add(disc(8, game.world.any_color()));
        Scene& scene = game.ours.scene;
        for (int i = 0; i < count; ++i) {
            const Node group =
                scene.add_group(scene.root(), {.position = glm::floor(game.world.anywhere(24)), .cache = cache});
            for (int sprite = 0; sprite < sprites; ++sprite) {
                scene.add_sprite(group, image, {.position = {sprite % 8 * 2, sprite / 8 % 8 * 2}});
            }
        }
        game.warm_up(12);
        for (int frame = 0; frame < 12; ++frame) {
            game.frame([] {});
        }
    };
}

/// The third figure is for a fifth as many groups.
Workload idle_caches(int count, int sprites) {
    return [=](Measure /*measure*/) {
        std::vector results = against(worst_frame("batchwork", idle_groups(count, sprites, true)),
                                      worst_frame("plain", idle_groups(count, sprites, false)));
        results.push_back(worst_frame("fifth", idle_groups(count / 5, sprites, true)));
        return results;
    };
}

std::vector<Result> fading_labels(Measure /*measure*/) {
    const auto labels = [](bool cache) {
        return [cache](Game& game) {
            Scene& scene = game.ours.scene;
            const Font font = body_font(game.ours.images);
            std::vector<Node> nodes(250);
            std::ranges::generate(nodes, [&] {
                return scene.add(scene.root(), Text{fmt::format("Level {} goblin", game.world.random() % 100), font},
                                 {.position = glm::floor(game.world.anywhere(100)), .cache = cache});
            });
            scene.set_color(nodes[0], {.a = 254});  // The shader for colours is compiled before the timing.
            game.warm_up();
            for (int frame = 0; frame < 60; ++frame) {
                const Color faded{.a = static_cast<std::uint8_t>(250 - 4 * frame)};
                game.frame([&] { std::ranges::for_each(nodes, [&](Node node) { scene.set_color(node, faded); }); });
            }
        };
    };
    return against(worst_frame("batchwork", labels(true)), worst_frame("plain", labels(false)));
}

/// One pixel changes in each frame, of an image of 1,024 pixels and of one of 64. The first update copies the
/// image in main memory, and is reported apart.
std::vector<Result> changing_a_pixel(Measure /*measure*/) {
    std::size_t uploaded = 0;
    double first_ms = 0;
    const auto of = [&](int side) {
        return [&, side](Game& game) {
            const Image image = game.ours.images.add(game.art(side, side));
            game.ours.scene.add_sprite(game.ours.scene.root(), image, {.scale = glm::vec2{64.0F / side}});
            game.warm_up();
            for (int frame = 1; frame < 60; ++frame) {
                game.frame([&] { game.ours.images.update(image, {frame, frame}, {{1, 1}, game.world.any_color()}); });
            }
            first_ms = game.times.front();
            game.times.erase(game.times.begin());
            uploaded = game.ours.renderer.stats().texture_bytes;
        };
    };
    Result large = worst_frame("batchwork", of(1024));
    large.note += fmt::format(", {} bytes of pixels, first update {:.2f}", uploaded, first_ms);
    return against(large, worst_frame("64px", of(64)));
}

}  // namespace

void add_hitch_trials(std::vector<Trial>& trials) {
    const auto add = [&](const std::string& name, const Workload& run, const Target& target) {
        add_both(trials, name, run, target, target, std::string{target.over});
    };
    add("image-add", among_many_images(adding), within(2, "2,000"));
    add("image-replace", among_many_images(replacing), within(2, "2,000"));
    add("image-remove", among_many_images(removing), within(2, "2,000"));
    add("new-glyph", among_many_images(typing), within(2, "2,000"));
    add("streaming", streaming, within(2, "1,000"));
    add("targets", refreshing_targets, within(3.9, "1,000"));  // Linear, with the margin that scaling rows have.
    add("idle-caches", idle_caches(5000, 4), within(1, "plain"));
    // These get pictures, which cost the CPU a check in each frame and save the device drawing.
    add_both(trials, "idle-panels", idle_caches(50, 40), {}, within(1, "plain"), "plain");
    add_both(trials, "idle-posters", idle_caches(100, 600), {}, within(1, "plain"), "plain");
    add("fading-caches", fading_labels, within(1.25, "plain"));
    add("one-pixel", changing_a_pixel, within(2, "64px"));
}

}  // namespace bench
