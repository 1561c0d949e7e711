#pragma once

#include <span>
#include <vector>

#include "base/containers/sparse_column.hpp"
#include "batchwork/animation.hpp"
#include "batchwork/node.hpp"

namespace batchwork {

class SceneGraph;

/// In seconds. Throws unless that is finite and above 0, with no frame's time negative.
double length_of(const Animation& animation);

/// A scene's clock, and the frame animations that run on it.
class Animator {
public:
    void play(SceneGraph& scene, Node node, const Animation& animation, double speed);
    void set_speed(Node node, double speed);
    void stop(Node node) {
        if (playing(node)) {
            erase(playback_of_slot_[node.index] - 1);
        }
    }
    bool playing(Node node) const {
        const std::uint32_t number = playbacks_.empty() ? 0 : playback_of_slot_[node.index];
        return number != 0 && playbacks_[number - 1].node == node;
    }
    std::span<const Node> advance(SceneGraph& scene, double seconds);

    double seconds() const { return seconds_; }

private:
    struct Playback {
        Node node;
        Animation animation;
        double length = 0;
        double speed = 1;
        double time = 0;
    };

    static void show_frame(SceneGraph& scene, const Playback& playback);
    void erase(std::size_t index);

    std::vector<Playback> playbacks_;
    SparseColumn<std::uint32_t> playback_of_slot_;  ///< One more than its index, or 0 for none.
    std::vector<Node> ended_;
    double seconds_ = 0;
};

}  // namespace batchwork
