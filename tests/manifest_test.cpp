#include "formats/export/manifest.hpp"

#include "atlas/strategy/layout_cache.hpp"
#include "base/access.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

std::string plan_with_cells(const std::string& cells, const std::string& size = "[32, 32]") {
    return R"({"version": 1, "strategy": "auto", "pageSize": 64, "gutter": 2, "pages": [{"size": )" + size +
           R"(, "cells": [)" + cells + "]}]}";
}

TEST(Manifest, APlanReadsBackAsItWasWritten) {
    const Document inn = open_document(inn_path);
    Atlases atlases{inn.images};
    SavedPlan plan =
        save_plan(*Access::impl(atlases)->layout({.strategy = "byKind", .atlas = {.page_size = 128}}).layout);
    SavedPlan read = read_manifest(write_manifest({plan}), "manifest.json").plan;
    for (SavedPlan* either : {&plan, &read}) {
        std::ranges::sort(either->spots, {}, &SavedPlan::Spot::image);
    }
    EXPECT_EQ(plan.spots.size(), inn.images.all().size());
    EXPECT_TRUE(read == plan);
}

TEST(Manifest, ADamagedPlanIsRefusedWithItsCause) {
    const Workspace workspace;
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"({"frames": {}})", "is not a plan"},
             {R"({"version": 2, "strategy": "auto", "pages": []})", "newer"},
             {plan_with_cells(R"({"image": "a", "rect": [30, 0, 4, 4]})"), "past its page"},
             {plan_with_cells(R"({"image": "a", "rect": [-1, 0, 4, 4]})"), "rect"},
             {plan_with_cells(R"({"image": "a", "rect": [0, 0, 4]})"), "four numbers"},
             {plan_with_cells(R"({"image": "a", "rect": [0, 0, 4, 4]})", "[65, 8]"), "page size"},
             {plan_with_cells(R"({"image": "a", "rect": [0, 0, 4, 4]}, {"image": "a", "rect": [8, 0, 4, 4]})"),
              "two cells"}}) {
        EXPECT_THAT(error_of([&, &bytes = text] { load_plan(workspace.write("plan.json", bytes)); }),
                    AllOf(HasSubstr("plan.json"), HasSubstr(cause)));
    }
}

TEST(Manifest, APlanIsRefusedExactlyWhenTwoCellsOverlapWithoutBeingTheSame) {
    Random random{1};
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        SavedPlan plan{"auto", 64, 2, 0, true, {{{16, 16}}}, {}};
        bool overlap = false;
        for (const char* name : {"a", "b", "c", "d", "e"}) {
            const Rect cell{{random.below(10), random.below(10)}, {1 + random.below(5), 1 + random.below(5)}};
            for (const SavedPlan::Spot& other : plan.spots) {
                overlap = overlap ||
                          (cell != other.cell && cell.at.x < other.cell.end().x && other.cell.at.x < cell.end().x &&
                           cell.at.y < other.cell.end().y && other.cell.at.y < cell.end().y);
            }
            plan.spots.push_back({name, 0, cell});
        }
        ASSERT_EQ(!error_of([&] { read_manifest(write_manifest({plan}), "plan"); }).empty(), overlap) << round;
        refused += overlap ? 1 : 0;
    }
    EXPECT_THAT(refused, AllOf(testing::Gt(200), testing::Lt(1800)));
}

TEST(Manifest, ASceneFileKeepsThePagesOfItsPlan) {
    const Workspace workspace;
    workspace.write("out/manifest.json", plan_with_cells(R"({"image": "a", "rect": [11, 13, 6, 6]})"));
    const auto open = [&](const std::string& atlas) {
        return open_document(
            workspace.write("scene.json", R"({"atlas": )" + atlas + R"(, "images": [{"id": "a", "size": [4, 4]}],
            "screens": [{"id": "s", "nodes": [{"image": "a"}]}]})"));
    };
    const Document document = open(R"({"plan": "out\\Manifest.json"})");
    Atlases atlases{document.images};
    document.teach(atlases);
    EXPECT_EQ(Access::impl(atlases)->layout({.atlas = document.atlas}).layout->placements[0].at, glm::ivec2(12, 14));
    EXPECT_THAT(error_of([&] { open(R"({"plan": "out/manifest.json", "pageSize": 128})"); }),
                HasSubstr("page size 64"));
}

}  // namespace
}  // namespace test
