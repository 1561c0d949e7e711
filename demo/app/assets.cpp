#include "app/assets.hpp"

#include <array>
#include <batchwork/files.hpp>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace demo {
namespace {

std::filesystem::path program_file() {
#if defined(_WIN32)
    std::array<wchar_t, 4096> name{};
    GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size()));
    return name.data();
#elif defined(__APPLE__)
    std::array<char, 4096> name{};
    auto size = static_cast<std::uint32_t>(name.size());
    _NSGetExecutablePath(name.data(), &size);
    return name.data();
#else
    return "/proc/self/exe";
#endif
}

}  // namespace

std::filesystem::path asset(std::string_view name) {
    using batchwork::path_from_utf8;
    std::error_code error;
    const std::filesystem::path program = std::filesystem::canonical(program_file(), error);
    const std::filesystem::path installed = (program.parent_path() / INSTALLED_ASSETS).lexically_normal();
    const bool is_installed = std::filesystem::exists(installed / "ledger.json", error);
    return (is_installed ? installed : path_from_utf8(SOURCE_ASSETS)) / path_from_utf8(name);
}

}  // namespace demo
