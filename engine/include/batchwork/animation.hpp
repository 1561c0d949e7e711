#pragma once

#include <vector>

#include "batchwork/images.hpp"

namespace batchwork {

/// Images shown one after another. A sheet's ping-pongs and repeats come unrolled.
struct Animation {
    struct Frame {
        Image image;
        double seconds = 0;

        bool operator==(const Frame&) const = default;
    };

    std::vector<Frame> frames;
    bool loop = true;

    /// Each image for the same time.
    static Animation of(const std::vector<Image>& images, double frames_per_second, bool looping = true) {
        Animation animation{{}, looping};
        for (const Image image : images) {
            animation.frames.push_back({image, 1 / frames_per_second});
        }
        return animation;
    }

    bool operator==(const Animation&) const = default;
};

}  // namespace batchwork
