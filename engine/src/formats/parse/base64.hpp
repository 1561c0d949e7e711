#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace batchwork {

std::string encode_base64(std::string_view bytes);

/// Decodes base64, skipping white space and allowing missing padding. Returns nothing for invalid text.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace batchwork
