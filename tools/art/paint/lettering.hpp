#pragma once

#include <string_view>

#include "shape.hpp"

namespace art {

/// One line of capitals and digits, `height` tall and centred on `centre`. Any other character is a space.
Shape lettering(std::string_view text, Point centre, float height);

float lettering_width(std::string_view text, float height);

}  // namespace art
