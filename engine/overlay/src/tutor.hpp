#pragma once

#include <batchwork/atlases.hpp>
#include <vector>

#include "clock.hpp"

namespace batchwork::hud {

/// Teaches `auto` the running frames that show images which no earlier lesson had, unless the application teaches it.
class Tutor {
public:
    void consider(const Recording& frame, Atlases& atlases);

private:
    const void* images_ = nullptr;  ///< Only compared.
    std::vector<Image> taught_;     ///< By index.
    std::size_t lessons_ = 0;
    Clock::time_point last_look_;
};

}  // namespace batchwork::hud
