#pragma once

#include "batchwork/figures.hpp"
#include "formats/parse/document_reader.hpp"

namespace batchwork {

/// Reads a box written as [x, y, width, height].
Box read_box(const Json& value);

/// Reads the shape that a node draws. Returns nothing if the node draws no more than a whole image.
std::optional<Figure> read_figure(const Json& node, const DocumentReader& reading);

}  // namespace batchwork
