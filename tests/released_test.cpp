// What release 0.1 stored still opens, and draws as it did.
#include <fmt/format.h>

#include "support/parsed.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

std::filesystem::path released(std::string_view name) {
    return source_dir / "tests/released-0.1" / name;
}

Bitmap premultiplied_picture(const std::filesystem::path& file) {
    Bitmap picture = load_image(file);
    for (Color& pixel : picture.pixels) {
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
            *channel = static_cast<std::uint8_t>((*channel * pixel.a + 127) / 255);
        }
    }
    return picture;
}

TEST(Released, ScenesAndCapturesGiveTheirPicturesInNoMoreDraws) {
    const Parsed expected{read_file(released("expected.json"))};
    const std::vector<Json> cases = expected.root.items();
    ASSERT_EQ(cases.size(), 8);
    for (const Json& stored : cases) {
        const std::filesystem::path input = released(stored.at("input").text());
        std::string command = fmt::format("batchwork render '{}' -o out.png --stats stats.json", utf8_of(input));
        for (const Json& option : stored.items("options")) {
            command += fmt::format(" {}", option.text());
        }
        SCOPED_TRACE(command);
        EXPECT_THAT(open_document(input).warnings, testing::IsEmpty());

        const Workspace space;
        const Outcome outcome = space.run(command);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.err, "");
        EXPECT_LE(Parsed{read_file(space / "stats.json")}["drawCalls"], stored.at("drawCalls").integer());
        EXPECT_TRUE(same_picture(premultiplied_picture(space / "out.png"),
                                 premultiplied_picture(released(stored.at("picture").text())), 2, 0.999));
    }
}

TEST(Released, TheLedgerOpensWithItsCounts) {
    Document ledger = open_document(released("ledger.json"));
    EXPECT_THAT(ledger.warnings, testing::IsEmpty());
    EXPECT_EQ(ledger.images.all().size(), 9);
    ASSERT_EQ(ledger.screens.size(), 2);
    EXPECT_EQ(ledger.screen("a").weight, 1);
    EXPECT_EQ(ledger.screen("b").weight, 3);

    Atlases atlases{ledger.images};
    ledger.teach(atlases);
    for (const auto& [id, sprites] : {std::pair{"a", 3U}, {"b", 9U}}) {
        const Recording frame{ledger.screen(id).scene, ledger.screen(id).view};
        for (const std::string strategy : {"none", "single", "byFolder", "auto"}) {
            SCOPED_TRACE(fmt::format("{} under {}", id, strategy));
            const FrameCounts counts =
                atlases.count(frame, {.strategy = strategy, .batching = Batching::reorder, .atlas = ledger.atlas});
            EXPECT_EQ(counts.quads, sprites);
            EXPECT_EQ(counts.draw_calls, strategy == "none" ? sprites : 1);
        }
    }
}

class ReleasedExport : public testing::TestWithParam<const char*> {
protected:
    const std::filesystem::path folder = released(fmt::format("export-{}", GetParam()));
};

TEST_P(ReleasedExport, OpensWithAllItsFrames) {
    const Document exported = open_document(folder);
    EXPECT_THAT(exported.warnings, testing::IsEmpty());
    EXPECT_EQ(exported.images.all().size(), 9);
    for (const std::string name :
         {"0.png", "1.png", "2.png", "3.png", "4.png", "5.png", "6.png", "7.png", "tiles.png"}) {
        SCOPED_TRACE(name);
        const Image frame = exported.images.find(name);
        ASSERT_TRUE(frame);
        Bitmap original = load_image(released("scene/art/" + name));
        Bitmap restored = exported.images.bitmap(frame);
        // Trimming drops the colour of clear pixels.
        for (Bitmap* bitmap : {&original, &restored}) {
            std::ranges::replace_if(
                bitmap->pixels, [](Color pixel) { return pixel.a == 0; }, transparent);
        }
        EXPECT_TRUE(same_picture(restored, original));
    }
}

TEST_P(ReleasedExport, HasAManifestThatKeepsItsPages) {
    const Plan plan = load_plan(folder / "manifest.json");
    const Settings settings = settings_of(plan, {.strategy = "none"});
    EXPECT_EQ(settings.strategy, "auto");
    EXPECT_EQ(settings.atlas.page_size, 64);

    Document ledger = open_document(released("ledger.json"));
    ledger.plan = plan;
    const AtlasExport again{ledger, settings, {.reader_turns_frames = true}};
    const auto cells_of = [](const std::string& manifest) {
        const Parsed parsed{manifest};
        std::map<std::string, std::vector<std::int64_t>> cells;
        std::int64_t page_number = 0;
        for (const Json& page : parsed.root.items("pages")) {
            for (const Json& cell : page.items("cells")) {
                const std::vector<Json> rect = cell.items("rect");
                cells[std::string{cell.at("image").text()}] = {page_number, rect.at(0).integer(), rect.at(1).integer()};
            }
            ++page_number;
        }
        return cells;
    };
    const auto stored = cells_of(read_file(folder / "manifest.json"));
    EXPECT_EQ(stored.size(), 9);
    EXPECT_EQ(cells_of(again.files().back().bytes), stored);
}

INSTANTIATE_TEST_SUITE_P(, ReleasedExport, testing::Values("json", "phaser", "plist", "libgdx"),
                         [](const auto& format) { return format.param; });

}  // namespace
}  // namespace test
