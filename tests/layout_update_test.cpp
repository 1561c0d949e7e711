// Images that come, go and change while an application runs.
#include <glm/vector_relational.hpp>

#include "atlas/strategy/layout_cache.hpp"
#include "base/access.hpp"
#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

/// Every image is on its page, and two cells meet only where they hold the same pixels.
testing::AssertionResult is_sound(const Layout& layout) {
    for (std::uint32_t a = 0; a < layout.images.size(); ++a) {
        const Placement& one = layout.placements[a];
        if (!layout.images[a]) {
            continue;
        }
        if (one.page >= layout.pages.size() ||
            glm::any(glm::greaterThan(one.cell.end(), layout.pages[one.page].size))) {
            return testing::AssertionFailure() << "image " << a << " is off its page";
        }
        for (std::uint32_t b = 0; b < a; ++b) {
            const Placement& other = layout.placements[b];
            if (one.page == other.page && glm::all(glm::lessThan(one.cell.at, other.cell.end())) &&
                glm::all(glm::lessThan(other.cell.at, one.cell.end())) &&
                !(one == other && layout.images[a].pixels->can_share_cell(*layout.images[b].pixels))) {
                return testing::AssertionFailure() << "images " << a << " and " << b << " overlap";
            }
        }
    }
    return testing::AssertionSuccess();
}

Bitmap block_up_to(Random& random, int most) {
    return {{4 + random.below(most - 3), 4 + random.below(most - 3)}, random.color()};
}

TEST(LayoutUpdate, TenThousandAddAndRemoveCyclesKeepThePageCountBounded) {
    Random random{1};
    Images images;
    Atlases atlases{images};
    const Settings settings{.atlas = {.page_size = 256}};  // A hundred images take about two pages.
    std::vector<Image> alive(100);
    std::size_t most_pages = 0;
    for (int cycle = -100; cycle < 10'000; ++cycle) {
        Image& image = alive[cycle < 0 ? cycle + 100 : random.below(100)];
        if (image) {
            images.remove(image);
        }
        image = images.add(block_up_to(random, 60), {.filter = random.chance(0.5) ? Filter::linear : Filter::nearest});
        const std::shared_ptr<const Layout> layout = Access::impl(atlases)->layout(settings).layout;
        most_pages = std::max(most_pages, layout->pages.size());
        if (cycle % 16 == 0) {
            ASSERT_TRUE(is_sound(*layout)) << "cycle " << cycle;
        }
    }
    EXPECT_LE(most_pages, 4U);
}

TEST(LayoutUpdate, CellsStayApartThroughRandomEditsOfImagesThatOftenShareThem) {
    for (const char* strategy : {"none", "byKind", "auto"}) {
        Random random{2};
        Images images;
        Atlases atlases{images};
        const Settings settings{.strategy = strategy, .atlas = {.page_size = 64, .mipmaps = *strategy == 'a' ? 1 : 0}};
        const auto picture = [&] {
            return random.chance(0.4) ? Bitmap{{9, 5 + random.below(2)}, red}
                                      : block_up_to(random, random.chance(0.1) ? 90 : 24);
        };
        const auto options = [&] { return ImageOptions{.tags = {{"kind", random.chance(0.5) ? "a" : "b"}}}; };
        for (int step = 0; step < 1500; ++step) {
            const std::vector<Image> all = images.all();
            const int edit = all.size() < 5 ? 0 : random.below(step / 300 % 2 == 0 ? 5 : 7);
            if (edit < 2) {
                images.add(picture(), options());
            } else if (edit == 2) {
                images.replace(random.pick(all), picture());
            } else if (edit == 3) {
                images.set_options(random.pick(all), options());
            } else {
                images.remove(random.pick(all));
            }
            if (random.chance(0.4)) {
                ASSERT_TRUE(is_sound(*Access::impl(atlases)->layout(settings).layout)) << strategy << ", step " << step;
            }
        }
    }
}

TEST(LayoutUpdate, PagesAreCompactedWhenMostImagesHaveGone) {
    Random random{3};
    Images images;
    Atlases atlases{images};
    const Settings settings{.atlas = {.page_size = 256}};
    std::vector<Image> all(600);
    std::ranges::generate(all, [&] { return images.add(block_up_to(random, 40)); });
    ASSERT_GE(atlases.describe(settings).pages, 5U);
    for (std::size_t i = 30; i < all.size(); ++i) {
        images.remove(all[i]);
        atlases.describe(settings);
    }
    EXPECT_EQ(atlases.describe(settings).pages, 1U);
}

TEST(LayoutUpdate, AddingFiveHundredImagesOneByOneToFiveThousandMovesNone) {
    Random random{4};
    Images images;
    Atlases atlases{images};
    for (int i = 0; i < 5000; ++i) {
        images.add(block_up_to(random, 64), {.tags = {{"kind", std::to_string(i % 7)}}});
    }
    const Settings settings;
    const Layout before = *Access::impl(atlases)->layout(settings).layout;
    for (int i = 0; i < 500; ++i) {
        images.add(block_up_to(random, 24));
        Access::impl(atlases)->layout(settings);
    }
    const Layout after = *Access::impl(atlases)->layout(settings).layout;
    EXPECT_TRUE(std::ranges::equal(before.placements, std::span{after.placements}.first(5000)));
    EXPECT_EQ(after.pages.size(), before.pages.size());
}

class HotReload : public GlTest {
protected:
    void SetUp() override {
        workspace.write("big.png", Bitmap{{100, 100}, blue});
        workspace.write("small.png", Bitmap{{20, 10}, red});
        document = open_document(write_scene(0));
        show();
    }

    std::filesystem::path write_scene(int x) const {
        return workspace.write("scene.json", R"({"size": [256, 128],
            "images": [{"id": "big", "file": "big.png"}, {"id": "small", "file": "small.png"}],
            "screens": [{"id": "a", "nodes": [{"image": "big", "position": [)" +
                                                 std::to_string(x) +
                                                 R"(, 0]}, {"image": "small", "position": [200, 0]}]}]})");
    }

    /// As an editor would, later than the clock of the file system can miss.
    void save(std::string_view name, const std::string& bytes) const {
        const auto later = std::filesystem::last_write_time(workspace / name) + std::chrono::seconds{2};
        std::filesystem::last_write_time(workspace.write(name, bytes), later);
    }

    Bitmap show() {
        document.teach(renderer.atlases(document.images));
        renderer.atlases(document.images).prepare(renderer.settings());
        renderer.atlases(document.images).settle();
        return renderer.snapshot(document.screen().scene, document.screen().view);
    }

    Workspace workspace;
    Document document;
};

TEST_F(HotReload, ChangingOneImageUploadsOnlyItsRectangle) {
    for (const Batching mode : {Batching::reorder, Batching::full}) {
        renderer.settings().batching = mode;
        show();
        const Color color = mode == Batching::full ? green : white;
        EXPECT_FALSE(document.changed_on_disk());
        save("small.png", encode_png({{20, 10}, color}));
        ASSERT_TRUE(document.changed_on_disk());
        document.reload();
        EXPECT_EQ(count_of(show(), color), 200U);
        EXPECT_EQ(renderer.stats().texture_bytes, 22 * 12 * sizeof(Color));
    }
}

TEST_F(HotReload, AnImageThatGrowsOrShrinksUploadsOnlyItsRectangle) {
    for (const glm::ivec2 size : {glm::ivec2{50, 40}, glm::ivec2{8, 8}}) {
        save("small.png", encode_png({size, green}));
        document.reload();
        const Bitmap picture = show();
        EXPECT_EQ(count_of(picture, green), area_of(size));
        EXPECT_EQ(count_of(picture, blue), 10'000U);
        EXPECT_EQ(renderer.stats().texture_bytes, area_of(size + 2) * sizeof(Color));
    }
}

TEST_F(HotReload, ChangingTheSceneUploadsNoPixels) {
    write_scene(50);
    document.reload();
    EXPECT_EQ(show().at(149, 0), blue);
    EXPECT_EQ(renderer.stats().texture_bytes, 0U);
}

TEST_F(HotReload, AHalfWrittenFileLeavesTheOldPictureShowing) {
    const Bitmap before = show();
    const std::string png = encode_png({{20, 10}, green});
    save("big.png", encode_png({{100, 100}, white}));
    for (const auto& [name, whole] :
         {std::pair{"small.png", png}, {"scene.json", read_file(workspace / "scene.json")}}) {
        for (const std::size_t length : {std::size_t{0}, whole.size() / 2}) {
            save(name, whole.substr(0, length));
            EXPECT_THAT(error_of([&] { document.reload(); }), HasSubstr(name));
            EXPECT_TRUE(same_picture(show(), before));
            EXPECT_EQ(renderer.stats().texture_bytes, 0U);
        }
        save(name, whole);
    }
    ASSERT_TRUE(document.changed_on_disk());
    document.reload();
    EXPECT_EQ(count_of(show(), green), 200U);
}

}  // namespace
}  // namespace test
