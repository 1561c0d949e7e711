#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace batchwork {

std::string encode_base64(std::string_view bytes);

/// Passes over white space, and does not insist on padding. Gives nothing for text that is not base64.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace batchwork
