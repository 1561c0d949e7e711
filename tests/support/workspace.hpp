#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <batchwork/batchwork.hpp>
#include <filesystem>
#include <functional>
#include <string>

namespace test {

using namespace batchwork;
using testing::AllOf;
using testing::HasSubstr;

std::filesystem::path project_folder();

inline const std::filesystem::path source_dir = project_folder();
inline const std::filesystem::path ledger_path = source_dir / "assets/ledger.json";
inline const std::filesystem::path inn_path = source_dir / "assets/inn/inn.json";

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// A folder of its own for one test.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    std::filesystem::path operator/(std::string_view name) const { return folder_ / path_from_utf8(name); }

    std::filesystem::path write(std::string_view name, const std::string& bytes) const;
    std::filesystem::path write(std::string_view name, const Bitmap& bitmap) const {
        return write(name, encode_png(bitmap));
    }

    /// Runs a shell command in the folder, with our programs on the path.
    Outcome run(const std::string& command) const;

private:
    std::filesystem::path folder_;
};

/// The message of the `Error` that `work` throws, or nothing.
std::string error_of(const std::function<void()>& work);

/// Other people's real files, from BATCHWORK_CORPUS; empty if that is not set.
std::filesystem::path corpus();

}  // namespace test

#define SKIP_WITHOUT_CORPUS()                          \
    if (test::corpus().empty()) {                      \
        GTEST_SKIP() << "BATCHWORK_CORPUS is not set"; \
    }
