#pragma once

#include "batchwork/figures.hpp"
#include "formats/parse/reading.hpp"

namespace batchwork {

/// [x, y, width, height].
Box read_box(const Json& value);

/// What a node of a scene file shows, if that is more than a whole image.
std::optional<Figure> read_figure(const Json& node, const Reading& reading);

}  // namespace batchwork
