// What `batchwork compare` says beyond its counts.
#include "support/parsed.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::Not;

class Report : public testing::Test {
protected:
    Report() {
        space.write("ledger.json", read_file(ledger_path));
        space.write("names.json", R"({"images": [{"id": "<b>a&\"%s", "size": [8, 8], "color": "#ff000080"},
                                                 {"id": "</script><!--{0}金币", "size": [9, 9], "color": "#00ff0080"}],
            "screens": [{"id": "<i>shop", "nodes": [{"image": "<b>a&\"%s"}, {"image": "</script><!--{0}金币"}]},
                        {"id": "empty"}]})");
    }

    Workspace space;
};

TEST_F(Report, TheOptionOfEachPieceOfAdviceGivesTheDrawsThatItPromised) {
    const Parsed output{space.run("batchwork compare ledger.json --json --strategy byKind").out};
    int followed = 0;
    for (const Json& advice : output.root.items("advice")) {
        const std::string option{advice.at("option").text()};
        if (option.empty()) {
            continue;
        }
        const std::string strategy = option.starts_with("--strategy") ? "" : " --strategy byKind";
        const Parsed again{space.run(("batchwork compare ledger.json --json " + option).append(strategy)).out};
        for (const Json& cost : again.root.items("strategies")) {
            if (cost.at("id").text() == again.root.at("strategy").text()) {
                EXPECT_EQ(cost.at("drawCalls").integer(), 15 - advice.at("saving").integer()) << option;
                EXPECT_EQ(cost.at("lowerBound").integer(), advice.at("drawCalls").integer()) << option;
                ++followed;
            }
        }
    }
    EXPECT_EQ(followed, 3);
}

TEST_F(Report, AScreenOverTheBudgetFailsTheBuildAndIsNamedWithItsCause) {
    const Outcome within = space.run("batchwork compare ledger.json --strategy byKind --max-draws 4");
    EXPECT_EQ(within.status, 0);
    EXPECT_EQ(within.err, "");
    const Outcome over = space.run("batchwork compare names.json --strategy none --max-draws 1 --json --html r.html");
    EXPECT_EQ(over.status, 1);
    EXPECT_THAT(over.err, AllOf(HasSubstr(R"(screen "<i>shop" takes 2 draw calls under none, 1 over the budget of 1)"),
                                HasSubstr("1 texture"), HasSubstr(R"("<b>a&"%s" before it)"), HasSubstr("Advice: "),
                                Not(HasSubstr("empty"))));
    EXPECT_EQ(Parsed{over.out}.root.at("strategy").text(), "none");
    EXPECT_TRUE(std::filesystem::exists(space / "r.html"));
    EXPECT_EQ(space.run("batchwork compare names.json --max-draws -1").status, 2);
}

TEST_F(Report, NeverReplacesItsInput) {
    EXPECT_EQ(space.run("batchwork compare ledger.json --html ledger.json").status, 2);
    EXPECT_EQ(read_file(space / "ledger.json"), read_file(ledger_path));
}

TEST_F(Report, HoldsNoMarkupOfTheUsersAndNoAddress) {
    ASSERT_EQ(space.run("batchwork compare names.json --strategy none --html r.html").status, 0);
    EXPECT_THAT(read_file(space / "r.html"), AllOf(HasSubstr("金币"), Not(HasSubstr("<b>")), Not(HasSubstr("<i>")),
                                                   Not(HasSubstr("<!--")), Not(HasSubstr("://"))));
}

TEST_F(Report, OpensInChromiumWithoutErrorsAndShowsNamesAsTyped) {
    if (space.run("command -v chromium").status != 0) {
        GTEST_SKIP() << "chromium is not installed";
    }
    ASSERT_EQ(space.run("batchwork compare names.json --strategy none --html r.html").status, 0);
    // The page's policy forbids every request, so one would show as an error. Root cannot start the sandbox.
    const Outcome shown = space.run(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --user-data-dir=profile --enable-logging=stderr "
        "$([ $(id -u) = 0 ] && echo --no-sandbox) --virtual-time-budget=5000 --dump-dom \"file://$PWD/r.html\"");
    EXPECT_THAT(shown.err, Not(HasSubstr("CONSOLE")));
    EXPECT_THAT(shown.out, AllOf(HasSubstr(R"(<div>&lt;b&gt;a&amp;"%s<)"), HasSubstr("&lt;/script&gt;&lt;!--{0}金币"),
                                 HasSubstr(">Draw 2: 1 quad, texture<")));
}

}  // namespace
}  // namespace test
