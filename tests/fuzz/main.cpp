// libFuzzer's way into the readers. tools/fuzz sets the two variables that it needs.
#include <algorithm>
#include <array>
#include <batchwork/error.hpp>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <random>
#include <string>

#include "readers.hpp"

namespace {

/// A few bytes may rightly ask for a picture of a gigabyte. Refusing large blocks keeps each run cheap.
constexpr std::size_t largest_block = 4 << 20;

std::string_view reader;
std::filesystem::path folder;
bool is_reading = false;  ///< libFuzzer has large blocks of its own.

/// Whether the text could name a file outside its folder, which would make a run depend on the machine.
bool may_leave_folder(std::string_view text) {
    for (std::size_t at = 0; (at = text.find_first_of("/\\", at)) != std::string_view::npos; ++at) {
        const unsigned char before = at == 0 ? ' ' : text[at - 1];
        if (std::isalnum(before) == 0 && before != '<' && before != '+' && !text.substr(at).starts_with("/>")) {
            return true;
        }
    }
    return text.find("&#") != std::string_view::npos;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): libFuzzer and the linker choose these.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
void* __real__Znwm(std::size_t bytes);

/// Stands in for `operator new` in the library.
void* __wrap__Znwm(std::size_t bytes) {
    if (bytes > largest_block && is_reading) {
        throw std::bad_alloc{};
    }
    return __real__Znwm(bytes);
}

int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char* name = std::getenv("BATCHWORK_FUZZ_READER");
    const char* scratch = std::getenv("BATCHWORK_FUZZ_FOLDER");
    if (name == nullptr || scratch == nullptr) {
        throw batchwork::Error{"run this through tools/fuzz"};
    }
    reader = name;
    folder = std::filesystem::path{scratch} / "files";
    fuzz::prepare(folder);
    return 0;
}

/// Most changes of bytes only break the syntax, so every other change puts an extreme in place of a number.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    constexpr std::array extremes{"0",    "-1",    "1",          "2",          "0.5",         "7",          "33",
                                  "255",  "16384", "-16384",     "1e6",        "1e9",         "3e38",       "-3e38",
                                  "1e99", "1e-40", "2147483647", "2147483648", "-2147483648", "4294967295", "nan"};
    std::mt19937 random{seed};
    std::string text{data, data + size};
    const std::size_t first = text.find_first_of("-0123456789", random() % (size + 1));
    if (random() % 2 == 0 || first == std::string::npos) {
        return LLVMFuzzerMutate(data, size, most);
    }
    text.replace(first, text.find_first_not_of("-.e0123456789", first) - first, extremes[random() % extremes.size()]);
    return text.copy(reinterpret_cast<char*>(data), most);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes{reinterpret_cast<const char*>(data), size};
    if (reader != "shader" && may_leave_folder(bytes)) {
        return -1;
    }
    int verdict = 0;
    is_reading = true;
    try {
        fuzz::read(reader, bytes, folder);
    } catch (const batchwork::Error&) {  // NOLINT(bugprone-empty-catch): refusing is right.
    } catch (const std::bad_alloc&) {
        verdict = -1;
    }
    is_reading = false;
    return verdict;
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
