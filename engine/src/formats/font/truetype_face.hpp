#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "text/face.hpp"

namespace batchwork {

bool looks_like_truetype(std::string_view bytes);

/// Returns the face of a TrueType or OpenType file, or of the first font in a collection. `name` identifies the file in
/// error messages.
std::unique_ptr<const Face> make_truetype_face(std::string bytes, float size, const std::string& name);

}  // namespace batchwork
