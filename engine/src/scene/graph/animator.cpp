#include "scene/graph/animator.hpp"

#include "base/access.hpp"
#include "base/fail.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {
namespace {

void check_speed(double speed) {
    if (!std::isfinite(speed)) {
        fail("an animation's speed is {}; it must be finite", speed);
    }
}

}  // namespace

double length_of(const Animation& animation) {
    double length = 0;
    for (const Animation::Frame& frame : animation.frames) {
        length += frame.seconds;
        if (frame.seconds < 0 || !std::isfinite(length)) {
            fail("an animation's frame lasts {} seconds; that must be finite and not negative", frame.seconds);
        }
    }
    if (length == 0) {
        fail("an animation needs at least one frame that lasts some time");
    }
    return length;
}

void Animator::play(SceneGraph& scene, Node node, const Animation& animation, double speed) {
    check_speed(speed);
    Playback playback{node, animation, length_of(animation), speed};
    for (const Animation::Frame& frame : animation.frames) {
        Access::impl(scene.images)->at(frame.image);
    }
    playback.time = speed < 0 ? playback.length : 0;
    show_frame(scene, playback);
    std::uint32_t& number = playback_of_slot_.edit(node.index);
    if (number == 0) {
        playbacks_.emplace_back();
        number = playbacks_.size();
    }
    playbacks_[number - 1] = std::move(playback);
}

void Animator::set_speed(Node node, double speed) {
    check_speed(speed);
    if (playing(node)) {
        playbacks_[playback_of_slot_[node.index] - 1].speed = speed;
    }
}

std::span<const Node> Animator::advance(SceneGraph& scene, double seconds) {
    if (!(seconds >= 0) || !std::isfinite(seconds_ + seconds)) {
        fail("a scene cannot advance by {} seconds", seconds);
    }
    seconds_ += seconds;
    ended_.clear();
    for (std::size_t i = playbacks_.size(); i-- > 0;) {
        Playback& playback = playbacks_[i];
        if (!scene.columns.contains(playback.node)) {
            erase(i);
            continue;
        }
        playback.time += seconds * playback.speed;
        const bool past = playback.speed > 0 ? playback.time >= playback.length : playback.time < 0;
        if (past && playback.animation.loop) {
            playback.time -= std::floor(playback.time / playback.length) * playback.length;
        }
        show_frame(scene, playback);
        if (past && !playback.animation.loop) {
            ended_.push_back(playback.node);
            erase(i);
        }
    }
    return ended_;
}

void Animator::show_frame(SceneGraph& scene, const Playback& playback) {
    auto frame = playback.animation.frames.begin();
    for (double end = frame->seconds; playback.time >= end && frame + 1 != playback.animation.frames.end();) {
        end += (++frame)->seconds;
    }
    if (scene.image(playback.node.index) != frame->image) {
        scene.show(playback.node.index, scene.images.contains(frame->image) ? frame->image : Image{});
    }
}

void Animator::erase(std::size_t index) {
    playback_of_slot_.edit(playbacks_.back().node.index) = index + 1;
    playback_of_slot_.reset(playbacks_[index].node.index);
    std::swap(playbacks_[index], playbacks_.back());
    playbacks_.pop_back();
}

}  // namespace batchwork
