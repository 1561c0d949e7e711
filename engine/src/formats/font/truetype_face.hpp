#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "text/face.hpp"

namespace batchwork {

bool starts_as_truetype(std::string_view bytes);

/// Of a TrueType or OpenType file, or the first font of a collection. `name` stands for it in error messages.
std::unique_ptr<const Face> make_truetype_face(std::string bytes, float size, const std::string& name);

}  // namespace batchwork
