#pragma once

#include <batchwork/atlases.hpp>
#include <vector>

#include "clock.hpp"

namespace batchwork::hud {

/// Trains the `auto` strategy on the application's frames, unless the application trains it itself.
class AtlasTrainer {
public:
    /// Passes `frame` to `Atlases::learn` if it shows an image that no earlier training frame did. Looks at a frame at
    /// most once every few seconds.
    void observe(const Recording& frame, Atlases& atlases);

private:
    const void* images_ = nullptr;  ///< The identity of the images. It is never dereferenced.
    std::vector<Image> seen_;       ///< The images seen so far, by `Image::index`.
    std::size_t frames_learned_ = 0;
    Clock::time_point last_observed_;
};

}  // namespace batchwork::hud
