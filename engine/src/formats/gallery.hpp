#pragma once

#include <span>

#include "batchwork/document.hpp"

namespace batchwork {

struct Exhibit {
    Image image;
    Blend blend = Blend::normal;
};

/// Lays the images out on the screen in rows, in order, none overlapping. The screen grows past 1280x720 as needed.
void lay_out_apart(Screen& screen, std::span<const Exhibit> exhibits);

}  // namespace batchwork
