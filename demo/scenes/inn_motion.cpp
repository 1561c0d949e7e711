#include "inn_motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <string>
#include <string_view>

namespace demo {
namespace {

using batchwork::Scene;
using Actor = InnMotion::Actor;

/// How far the actor is through a loop that repeats about `hertz` times a second, from 0 to 1.
float progress(const Actor& actor, double seconds, double hertz) {
    return static_cast<float>(glm::fract(seconds * hertz * (0.8 + 0.4 * actor.phase) + actor.phase * 37));
}

float wave(const Actor& actor, double seconds, double hertz) {
    return std::sin(2 * std::numbers::pi_v<float> * progress(actor, seconds, hertz));
}

void fade(Scene& scene, const Actor& actor, float opacity) {
    batchwork::Color color = actor.rest.color;
    color.a = static_cast<std::uint8_t>(color.a * std::clamp(opacity, 0.0f, 1.0f));
    scene.set_color(actor.node, color);
}

/// The turn that moves the tip of the actor's image by `pixels`, so that a tree moves no more than a flower.
float lean(const Scene& scene, const Actor& actor, float pixels) {
    const batchwork::Image image = scene.image(actor.node);
    const int height = scene.images().contains(image) ? scene.images().size(image).y : 0;
    return actor.rest.rotation + pixels / std::max(height, 16);
}

void show_frame(Scene& scene, const Actor& actor, std::size_t frame) {
    if (frame < actor.frames.size() && scene.images().contains(actor.frames[frame])) {
        scene.set_image(actor.node, actor.frames[frame]);
    }
}

/// Runs through the frames and back as `fraction` goes from 0 to 1.
void show_frames(Scene& scene, const Actor& actor, float fraction) {
    const std::size_t steps = 2 * std::max<std::size_t>(actor.frames.size(), 2) - 2;
    const std::size_t step = static_cast<std::size_t>(fraction * steps) % steps;
    show_frame(scene, actor, std::min(step, steps - step));
}

void cycle(Scene& scene, const Actor& actor, double seconds) {
    // Two frames are a slow breath; more are a flame.
    show_frames(scene, actor, progress(actor, seconds, actor.frames.size() > 2 ? 2.2 : 0.4));
}

void walk(Scene& scene, const Actor& actor, double seconds) {
    constexpr double pause = 1.5;
    constexpr std::size_t standing_frame = 1;
    const double speed = (26 + 16 * actor.phase) * std::abs(actor.rest.scale.y);
    const double crossing = std::max(glm::distance(actor.rest.position, actor.goal) / speed, 0.1);
    const double legs = seconds / (crossing + pause);
    const bool returning = glm::fract(legs / 2) >= 0.5;
    const float done = static_cast<float>(std::min(glm::fract(legs) * (crossing + pause) / crossing, 1.0));
    const glm::vec2 foot = glm::mix(actor.rest.position, actor.goal, returning ? 1 - done : done);

    constexpr double strides_per_second = 1.7;
    const float hop = done < 1 ? 1.5f * std::abs(wave(actor, seconds, strides_per_second)) : 0;
    scene.set_position(actor.node, foot - glm::vec2{0, hop});
    scene.set_scale(actor.node, actor.rest.scale * glm::vec2{returning ? -1 : 1, 1});
    scene.set_z(actor.node, std::round(foot.y));
    if (done < 1) {
        show_frames(scene, actor, progress(actor, seconds, strides_per_second));
    } else {
        show_frame(scene, actor, standing_frame);
    }
}

void bob(Scene& scene, const Actor& actor, double seconds) {
    scene.set_position(actor.node, actor.rest.position + glm::vec2{0, 1.2f * wave(actor, seconds, 0.6)});
    scene.set_rotation(actor.node, lean(scene, actor, 2 * wave(actor, seconds, 0.3)));
}

void sway(Scene& scene, const Actor& actor, double seconds) {
    scene.set_rotation(actor.node, lean(scene, actor, 2.2f * wave(actor, seconds, 0.35)));
}

void drift(Scene& scene, const Actor& actor, double seconds) {
    const glm::vec2 offset{18 * wave(actor, seconds, 0.09), 9 * wave(actor, seconds, 0.14)};
    scene.set_position(actor.node, actor.rest.position + offset);
    if (actor.rest.blend == batchwork::Blend::add) {
        fade(scene, actor, 0.7f + 0.6f * wave(actor, seconds, 0.4));
    }
}

void rise(Scene& scene, const Actor& actor, double seconds) {
    const float life = progress(actor, seconds, 0.55);
    scene.set_position(actor.node, actor.rest.position + glm::vec2{2 * wave(actor, seconds, 0.8), 10 - 26 * life});
    fade(scene, actor, 5 * life * (1 - life));
}

void flicker(Scene& scene, const Actor& actor, double seconds) {
    fade(scene, actor, 0.88f + 0.07f * wave(actor, seconds, 1.3) + 0.05f * wave(actor, seconds, 3.7));
}

void twinkle(Scene& scene, const Actor& actor, double seconds) {
    const glm::vec2 offset{5 * wave(actor, seconds, 0.11), 4 * wave(actor, seconds, 0.17)};
    scene.set_position(actor.node, actor.rest.position + offset);
    fade(scene, actor, 0.7f + 0.5f * wave(actor, seconds, 0.5));
}

struct Motion {
    std::string_view prefix;
    decltype(Actor::move) move;
};

constexpr std::array<Motion, 8> motions{{{"walk-", walk},
                                         {"cycle-", cycle},

                                         {"bob-", bob},
                                         {"sway-", sway},
                                         {"drift-", drift},
                                         {"rise-", rise},
                                         {"flicker-", flicker},
                                         {"twinkle-", twinkle}}};

/// The images `<name>-0`, `<name>-1`, ... of which `image` is one; otherwise none.
std::vector<batchwork::Image> frames_of(const batchwork::Images& images, batchwork::Image image) {
    std::vector<batchwork::Image> frames;
    if (images.contains(image)) {
        const std::string& name = images.options(image).name;
        const std::string stem = name.substr(0, name.rfind('-') + 1);
        while (const batchwork::Image frame = images.find(stem + std::to_string(frames.size()))) {
            frames.push_back(frame);
        }
    }
    return frames;
}

}  // namespace

InnMotion::InnMotion(const Scene& scene) {
    std::vector<batchwork::Node> nodes{scene.root()};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        enlist(scene, nodes[i]);
        const std::vector<batchwork::Node> children = scene.children(nodes[i]);
        nodes.insert(nodes.end(), children.begin(), children.end());
    }
}

void InnMotion::enlist(const Scene& scene, batchwork::Node node) {
    const batchwork::NodeOptions rest = scene.options(node);
    const auto motion = std::ranges::find_if(motions, [&](const Motion& m) { return rest.id.starts_with(m.prefix); });
    if (motion == motions.end()) {
        return;
    }
    const batchwork::Node goal =
        motion->move == walk ? scene.find("goal-" + rest.id.substr(motion->prefix.size())) : batchwork::Node{};
    // Multiples of the golden ratio spread evenly, with successive ones far apart.
    const double phase = glm::fract(static_cast<double>(actors_.size()) * std::numbers::phi);
    actors_.push_back({motion->move, node, rest, phase, goal ? scene.position(goal) : rest.position,
                       frames_of(scene.images(), scene.image(node))});
}

void InnMotion::animate(Scene& scene, double seconds) const {
    for (const Actor& actor : actors_) {
        if (scene.contains(actor.node)) {
            actor.move(scene, actor, seconds);
        }
    }
}

}  // namespace demo
