#include "support/workspace.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <random>

namespace test {

namespace fs = std::filesystem;

std::filesystem::path project_folder() {
    return SOURCE_DIR;
}

Workspace::Workspace()
    : folder_{fs::temp_directory_path() / fmt::format("batchwork-test-{:x}", std::random_device{}())} {
    fs::create_directories(folder_);
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Workspace::write(std::string_view name, const std::string& bytes) const {
    const std::vector<OutputFile> files{{*this / name, bytes}};
    write_files(files);
    return files[0].path;
}

Outcome Workspace::run(const std::string& command) const {
    const std::string line =
        fmt::format("cd '{}' && export PATH='{}':\"$PATH\" && ({}) >.out 2>.err", utf8_of(folder_), BIN_DIR, command);
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(*this / ".out"), read_file(*this / ".err")};
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

fs::path corpus() {
    const char* folder = std::getenv("BATCHWORK_CORPUS");
    return folder != nullptr ? folder : "";
}

}  // namespace test
