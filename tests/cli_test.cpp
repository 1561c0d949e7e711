#include <fmt/format.h>

#include "support/parsed.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::ElementsAre;

class Cli : public testing::Test {
protected:
    Cli() { space.write("ledger.json", read_file(ledger_path)); }

    /// "id pages draws permille (draws by screen)" for each strategy.
    std::vector<std::string> compared(const std::string& options) const {
        const Parsed output{space.run("batchwork compare ledger.json --json " + options).out};
        std::vector<std::string> lines;
        for (const Json& strategy : output.root.items("strategies")) {
            std::string& line =
                lines.emplace_back(fmt::format("{} {} {} {} ", strategy.at("id").text(), strategy.at("pages").integer(),
                                               strategy.at("drawCalls").integer(), strategy.at("permille").integer()));
            for (const Json& screen : strategy.items("screens")) {
                line += std::to_string(screen.at("drawCalls").integer());
            }
        }
        return lines;
    }

    Workspace space;
};

TEST_F(Cli, CompareGivesTheFiguresOfTheWorkedExample) {
    EXPECT_THAT(compared(""), ElementsAre("none 16 21 1000 55443", "single 1 5 110 11111", "byKind 6 15 18 33243",
                                          "byTheme 6 13 18 33133", "auto 1 5 110 11111"));
    EXPECT_EQ(compared("--batching adjacent")[3], "byTheme 6 14 18 34133");
    EXPECT_EQ(compared("--batching full")[2], "byKind 6 5 18 11111");
    EXPECT_EQ(compared("--target pixi")[0], "none 16 5 1000 11111");
    EXPECT_EQ(compared("--page-size 512 --capacity 2")[1], "single 1 12 441 33222");
    EXPECT_THAT(space.run("batchwork compare ledger.json").out,
                testing::ContainsRegex("byKind +15 +6 +1.8% +24.0 MiB"));
}

TEST_F(Cli, RenderWritesThePictureAndItsCounts) {
    space.write("scene.json", R"({"size": [8, 4], "images": [{"id": "b", "size": [4, 4], "color": "#ff000080"}],
        "screens": [{"id": "a"}, {"id": "b", "nodes": [{"image": "b"}]}]})");
    ASSERT_EQ(space.run("batchwork render scene.json -o out/b.png --screen b --stats out/b.json").status, 0);
    const Bitmap picture = load_image(space / "out/b.png");
    EXPECT_EQ(picture.at(3, 3), (Color{255, 0, 0, 128}));
    EXPECT_EQ(picture.at(4, 3), transparent);
    const Parsed stats{read_file(space / "out/b.json")};
    for (const char* key : {"drawCalls", "quads", "textureBinds", "shaderChanges", "blendChanges"}) {
        EXPECT_EQ(stats[key], 1) << key;
    }
    EXPECT_EQ(stats["refreshDraws"], 0);
    EXPECT_EQ(stats.root.items("batches").at(0).at("reason").text(), "first");
}

TEST_F(Cli, BadInputOrUsageExitsWithTwoAndLeavesEarlierOutputWhole) {
    space.write("out.png", "earlier");
    for (const auto& [arguments, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"render gone.json -o out.png", "gone.json: cannot be read"},
             {"render ledger.json -o out.png --screen shpo", R"(no screen "shpo"; did you mean "shop"?)"},
             {"render ledger.json -o out.png --strategy best", "none, single, byKind, byTheme, auto"},
             {"render ledger.json -o out.png --batching most", "--batching"},
             {"render ledger.json -o out.png --capacity 10923", "--capacity"},
             {"render ledger.json -o out.png --stats ledger.json/stats.json", "cannot be written"},
             {"render ledger.json -o out.png --stats ledger.json", "is one of the inputs"},
             {"render ledger.json -o out.png --stats ./out.png", "two outputs"},
             {"render ledger.json", "--output"},
             {"compare ledger.json --strategy best", "none, single"},
             {"", "name a command"}}) {
        const Outcome outcome = space.run("batchwork " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_EQ(read_file(space / "out.png"), "earlier");
    EXPECT_EQ(space.run("ls -A").out, ".err\n.out\nledger.json\nout.png\n");
}

TEST_F(Cli, WithoutOpenGlRenderExitsWithThreeAndCompareStillWorks) {
    const std::string no_driver = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json ";
    const Outcome outcome = space.run(no_driver + "batchwork render ledger.json -o out.png");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("no usable OpenGL"));
    EXPECT_EQ(space.run(no_driver + "batchwork compare ledger.json").status, 0);
}

TEST_F(Cli, CountsAgreeWithApitrace) {
    std::string nodes;
    for (int i = 0; i < 10922; ++i) {
        nodes += R"({"image": "dot"},)";
    }
    space.write("dots.json", fmt::format(R"({{"images": [{{"id": "dot", "size": [1, 1]}}], "screens": [
        {{"id": "full", "nodes": [{0}]}}, {{"id": "over", "nodes": [{0} {{"image": "dot"}}]}}]}})",
                                         nodes));
    const std::string inn = "'" + utf8_of(inn_path) + "'";
    for (const auto& [arguments, expected] : std::initializer_list<std::pair<std::string, int>>{
             {"dots.json --screen full --batching adjacent", 1},
             {"dots.json --screen over --batching adjacent", 2},
             {"ledger.json --screen inn --strategy byKind --batching reorder", 4},
             {inn, 1},
             {inn + " --strategy none --batching reorder", -1}}) {
        const Outcome traced = space.run(
            "apitrace trace --api egl -o calls.trace batchwork render -o out.png --stats stats.json " + arguments +
            " && apitrace dump calls.trace | grep -cE '^[0-9]+ gl(Multi)?Draw(Arrays|Elements|Range)'");
        ASSERT_EQ(traced.status, 0) << traced.err;
        EXPECT_EQ(std::stoi(traced.out), Parsed{read_file(space / "stats.json")}["drawCalls"]) << arguments;
        EXPECT_TRUE(expected < 0 ? std::stoi(traced.out) > 50 : std::stoi(traced.out) == expected) << arguments;
    }
}

}  // namespace
}  // namespace test
