// Other people's real sheets.
#include <sstream>

#include "image/bitmap.hpp"
#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

Bitmap as_drawn(Bitmap bitmap) {
    if (!std::exchange(bitmap.premultiplied, true)) {
        premultiply(bitmap.pixels);
    }
    return bitmap;
}

/// Of the one sheet in a folder, without extensions, which only some formats keep.
std::map<std::string, Bitmap> frames_in(const std::string& folder) {
    std::map<std::string, Bitmap> frames;
    for (const fs::directory_entry& file : fs::directory_iterator{corpus() / "sheets" / folder}) {
        if (file.is_regular_file() && file.path().extension() != ".png") {
            const Images images;
            for (const Image frame : load_sheet(images, file).frames) {
                frames[utf8_of(path_from_utf8(images.options(frame).name).replace_extension())] =
                    as_drawn(images.bitmap(frame));
            }
        }
    }
    return frames;
}

std::vector<std::string> cells_of_row(const std::string& row) {
    std::vector<std::string> cells;
    std::istringstream stream{row};
    for (std::string cell; std::getline(stream, cell, '|');) {
        cells.push_back(cell);
    }
    return cells;
}

using RealSheets = GlTest;

TEST_F(RealSheets, HaveTheFramesAndPagesThatTheirListGivesAndDrawAlikeOnThosePagesAndOurs) {
    SKIP_WITHOUT_CORPUS();
    std::istringstream list{read_file(corpus() / "SOURCES.md")};
    int sheets = 0;
    for (std::string row; std::getline(list, row);) {
        if (!row.starts_with("| `sheets/") || row.find("pixi-related") != std::string::npos) {
            continue;
        }
        const std::vector<std::string> cells = cells_of_row(row);
        const auto path_in = [](const std::string& cell) {
            return path_from_utf8(cell.substr(2, cell.find('`', 2) - 2));
        };
        Document document = open_document(corpus() / path_in(cells[1]) / path_in(cells[3]).filename());
        SCOPED_TRACE(document.path);
        EXPECT_EQ(document.images.all().size(), std::stoul(cells[5]));
        LayoutStats listed;
        std::istringstream sizes{cells[8]};
        char separator = 0;
        for (std::size_t width = 0, height = 0; sizes >> width >> separator >> height; sizes >> separator) {
            listed.pages += 1;
            listed.bytes += 4 * width * height;
        }
        const LayoutStats own = Atlases{document.images}.describe({.strategy = "none"});
        EXPECT_EQ(std::pair(own.pages, own.bytes), std::pair(listed.pages, listed.bytes));
        const Screen& screen = document.screen();
        const Bitmap on_own_pages = draw(screen.scene, screen.view, unbatched);
        EXPECT_TRUE(same_picture(draw(screen.scene, screen.view), on_own_pages, 1));
        ++sheets;
    }
    EXPECT_EQ(sheets, 43);
    EXPECT_EQ(open_document(corpus() / "sheets/json-multipack/pixi-related/multi-pack-1.json").images.all().size(), 5);
}

TEST_F(RealSheets, RestoreTheImagesThatTheyWerePackedFrom) {
    SKIP_WITHOUT_CORPUS();
    for (const std::string folder : {"json-hash/twemoji", "json-array/stagexl-atlas", "json-array/stagexl-walk",
                                     "plist-2/cocos-tiles", "libgdx-old/visui"}) {
        std::map<std::string, Bitmap> originals;
        const fs::path source = corpus() / "sheets" / folder / "source";
        for (const auto& file : fs::recursive_directory_iterator{source}) {
            if (file.is_regular_file()) {
                const Bitmap whole = load_image(file);
                const int guides = file.path().stem().extension() == ".9" ? 1 : 0;
                Bitmap inner{whole.size - 2 * guides, transparent};
                for (int y = 0; y < inner.size.y; ++y) {
                    std::copy_n(&whole.at(guides, y + guides), inner.size.x, &inner.at(0, y));
                }
                originals[utf8_of(fs::relative(file, source).replace_extension().replace_extension())] =
                    as_drawn(inner);
            }
        }
        const std::map<std::string, Bitmap> frames = frames_in(folder);
        EXPECT_GE(frames.size(), 17);
        for (const auto& [name, frame] : frames) {
            const std::string file = originals.contains(name) ? name : name.substr(name.find('/') + 1);
            EXPECT_TRUE(same_picture(frame, originals[file])) << folder << " " << name;
        }
    }
}

TEST_F(RealSheets, OfTheSameSpritesAgreeAcrossFormats) {
    SKIP_WITHOUT_CORPUS();
    for (const auto& [first, second, alike] : {std::tuple{"json-hash/korge-atlas-test", "starling/korge-atlas-test", 7},
                                               {"json-hash/korge-atlas-test", "libgdx-old/korge-atlas-test", 7},
                                               {"libgdx-new/robot-plain", "libgdx-new/robot-trimmed", 12},
                                               {"libgdx-new/robot-plain", "libgdx-new/robot-multipage", 12},
                                               {"libgdx-new/robot-plain", "libgdx-old/robot-multipage", 12},
                                               {"plist-1/untp-v1", "plist-2/untp-v2", 20},
                                               {"plist-1/untp-v1", "plist-3/untp-v3", 18}}) {
        std::map<std::string, Bitmap> others = frames_in(second);
        EXPECT_EQ(std::ranges::count_if(frames_in(first),
                                        [&](const auto& frame) { return others[frame.first] == frame.second; }),
                  alike)
            << second;
    }
}

}  // namespace
}  // namespace test
