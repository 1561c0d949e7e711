#pragma once

#include <filesystem>
#include <string_view>

namespace demo {

/// One of the demo's own files: beside the installed program, wherever that was moved, or else in the source tree.
std::filesystem::path asset(std::string_view name);

}  // namespace demo
