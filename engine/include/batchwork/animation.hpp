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

    bool operator==(const Animation&) const = default;
};

}  // namespace batchwork
