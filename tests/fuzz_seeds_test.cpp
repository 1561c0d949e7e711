// Keeps the fuzzer's seeds worth starting from, and what it once found mended.
#include "fuzz/readers.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class FuzzInputs : public testing::Test {
protected:
    FuzzInputs() { fuzz::prepare(space / "files"); }

    /// The error of each file in a folder that has a folder for each reader.
    std::map<std::string, std::string> errors_in(const std::string& folder) const {
        std::map<std::string, std::string> errors;
        for (const auto& reader : std::filesystem::directory_iterator{source_dir / "tests/fuzz" / folder}) {
            for (const auto& input : std::filesystem::directory_iterator{reader}) {
                errors[utf8_of(input)] =
                    error_of([&] { fuzz::read(utf8_of(reader.path().filename()), read_file(input), space / "files"); });
            }
        }
        return errors;
    }

    Workspace space;
};

TEST_F(FuzzInputs, EverySeedIsReadAndCounted) {
    const auto errors = errors_in("seeds");
    EXPECT_GE(errors.size(), 20);
    EXPECT_THAT(errors, testing::Each(testing::Pair(testing::_, "")));
}

}  // namespace
}  // namespace test
