#pragma once

#include <span>

#include "batchwork/document.hpp"

namespace batchwork {

struct Exhibit {
    Image image;
    Blend blend = Blend::normal;
};

enum class Arrangement : std::uint8_t {
    listed,  ///< They read in the order given.
    tight,   ///< From the tallest down, unless they fit in one row.
};

/// Lays the images out on the screen, none overlapping, to be painted in the order given. The screen grows past
/// 1280x720 as needed, keeping about that shape.
void lay_out_apart(Screen& screen, std::span<const Exhibit> exhibits, Arrangement arrangement = Arrangement::tight);

}  // namespace batchwork
