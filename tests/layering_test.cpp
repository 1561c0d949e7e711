// Holds the includes to the table in docs/architecture.md.
#include <map>
#include <set>
#include <sstream>

#include "support/workspace.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, std::vector<std::string>> uses{
    {"base", {}},
    {"frame", {"base"}},
    {"image", {"frame"}},
    {"text", {"image"}},
    {"scene", {"text"}},
    {"batch", {"image"}},
    {"atlas", {"batch"}},
    {"gl", {"atlas"}},
    {"renderer", {"scene", "gl"}},
    {"formats", {"scene", "atlas"}},
    {"analysis", {"formats"}},
};

bool may_include(const std::string& part, const std::string& other) {
    return part == other ||
           std::ranges::any_of(uses.at(part), [&](const std::string& used) { return may_include(used, other); });
}

/// Calls `check(file, included)` for each include below `folder`.
void for_each_include(const fs::path& folder, const std::function<void(const fs::path&, const std::string&)>& check) {
    int includes = 0;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator{source_dir / folder}) {
        std::istringstream lines{file.is_regular_file() ? read_file(file) : ""};
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("#include ")) {
                check(fs::relative(file, source_dir / folder), line.substr(10, line.find_first_of("\">", 10) - 10));
                ++includes;
            }
        }
    }
    EXPECT_GT(includes, 0) << folder;
}

std::string folder_of(const std::string& included) {
    return included.find('/') == std::string::npos ? "" : included.substr(0, included.find('/'));
}

TEST(Layering, EachPartOfTheEngineIncludesOnlyThoseBelowIt) {
    for_each_include("engine/src", [](const fs::path& file, const std::string& included) {
        const std::string other = folder_of(included) == "glad" ? "gl" : folder_of(included);
        EXPECT_TRUE(!uses.contains(other) || may_include(utf8_of(*file.begin()), other))
            << file << " includes " << included;
    });
}

TEST(Layering, GlmIsTheOnlyOtherLibraryInThePublicHeaders) {
    for_each_include("engine/include", [](const fs::path& file, const std::string& included) {
        EXPECT_TRUE(included.find('.') == std::string::npos || folder_of(included) == "glm" ||
                    folder_of(included) == "batchwork")
            << file << " includes " << included;
    });
}

TEST(Layering, TheDemoTheOverlayAndTheCommandLineUseOnlyThePublicApi) {
    for (const char* folder : {"demo", "engine/overlay", "tools/cli"}) {
        for_each_include(folder, [](const fs::path& file, const std::string& included) {
            EXPECT_FALSE(uses.contains(folder_of(included))) << file << " includes " << included;
        });
    }
}

}  // namespace
}  // namespace test
