// Real maps, against Tiled's own renderer.
#include <fmt/format.h>

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

/// Where Tiled 1.8 draws something else, and how much of the picture must still agree.
struct MapException {
    std::string_view file;
    double share;
    std::string_view reason;
};

constexpr std::array map_exceptions{
    MapException{"forest.tmx", 0, "1.8 does not know tiles that are part of an image"},
    MapException{"example-isometric.tmx", 0.997, "cells are 111 wide, and Tiled rounds one layer the other way"},
    MapException{"sandbox.tmx", 0.9999, "objects that are turned or stretched round differently at their edges"},
    MapException{"orthogonal-complex.tmx", 0.9999, "a turned object rounds differently at its edge"},
    MapException{"orthogonal-complex.tmj", 0.9999, "a turned object rounds differently at its edge"},
};

bool is_map(const fs::path& file) {
    return file.extension() == ".tmx" || file.extension() == ".tmj" ||
           (file.extension() == ".json" && read_file(file).find(R"("layers")") != std::string::npos);
}

/// Tiled draws the shapes of objects, with a shadow, and text. A game does not.
void blank_outline(const TiledMap& map, const Scene& scene, const MapLayer& layer, const MapObject& object,
                   Bitmap& picture) {
    std::vector<glm::vec2> corners = object.points;
    corners.insert(corners.end(), {{0, 0}, object.size, {object.size.x, 0}, {0, object.size.y}});
    glm::dvec2 low{1e9};
    glm::dvec2 high{-1e9};
    const glm::dvec2 pivot = map.to_pixels(object.position);
    const glm::dvec2 turn{std::cos(object.rotation), std::sin(object.rotation)};
    for (const glm::vec2 corner : corners) {
        const glm::dvec2 arm = map.to_pixels(object.position + corner) - pivot;
        const glm::dvec2 pixel =
            scene.to_world(layer.node, pivot + arm.x * turn + arm.y * glm::dvec2{-turn.y, turn.x}) -
            glm::dvec2{map.bounds.at};
        low = glm::min(low, pixel);
        high = glm::max(high, pixel);
    }
    const bool is_marker = object.size == glm::vec2{0} && object.points.empty();
    const glm::ivec2 first = glm::max(low - (is_marker ? glm::dvec2{14, 34} : glm::dvec2{5}), 0.0);
    const glm::ivec2 end = glm::min(high + (is_marker ? 14.0 : 5.0), glm::dvec2{picture.size});
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            picture.at(x, y) = transparent;
        }
    }
}

Bitmap premultiplied(Bitmap picture) {
    for (Color& pixel : picture.pixels) {
        const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255); };
        pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
    }
    picture.premultiplied = true;
    return picture;
}

class TiledCorpus : public GlTest {
protected:
    void SetUp() override {
        if (workspace.run("command -v tmxrasterizer").status != 0) {
            GTEST_SKIP() << "Tiled's tmxrasterizer is not installed";
        }
    }

    void expect_as_tiled_draws(const fs::path& file, double share = 1) {
        SCOPED_TRACE(utf8_of(file));
        Scene scene{Images{}};
        const TiledMap map = load_map(scene, scene.root(), file);
        const auto has_tiles = [](const MapLayer& layer) {
            return layer.kind != MapLayer::Kind::objects || std::ranges::any_of(layer.objects, &MapObject::tile);
        };
        std::string hidden;
        for (const MapLayer& layer : map.layers) {
            const bool needed = std::ranges::any_of(
                map.layers, [&](const MapLayer& other) { return other.name == layer.name && has_tiles(other); });
            hidden += needed ? "" : fmt::format(R"( --hide-layer "{}")", layer.name);
        }
        // The rasteriser of 1.8 cannot load templates, but the editor can fill them in.
        fs::path whole = file;
        if (read_file(file).find("template") != std::string::npos) {
            whole = workspace / "whole.tmx";
            const Outcome detached =
                workspace.run(fmt::format("XDG_CONFIG_HOME=. XDG_DATA_HOME=. QT_QPA_PLATFORM=offscreen "
                                          R"(tiled --export-map --detach-templates tmx "{}" "{}")",
                                          utf8_of(file), utf8_of(whole)));
            ASSERT_EQ(detached.status, 0) << detached.err;
        }
        const Outcome outcome = workspace.run(fmt::format(
            R"(QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing{} "{}" tiled.png)", hidden, utf8_of(whole)));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        Bitmap theirs = premultiplied(load_image(workspace / "tiled.png"));

        Document document = open_document(file);
        Bitmap ours = draw(document.screen().scene, document.screen().view);
        EXPECT_EQ(renderer.stats().draw_calls, 1);
        for (const MapLayer& layer : map.layers) {
            for (const MapObject& object : layer.objects) {
                if (object.tile == 0 && has_tiles(layer)) {
                    blank_outline(map, scene, layer, object, theirs);
                    blank_outline(map, scene, layer, object, ours);
                }
            }
        }
        if (share != 0) {
            EXPECT_TRUE(same_picture(ours, theirs, 2, share));
        }
    }

    Workspace workspace;
};

TEST_F(TiledCorpus, EveryMapIsOneDrawAndLooksAsInTiled) {
    SKIP_WITHOUT_CORPUS();
    int maps = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{corpus() / "maps"}) {
        if (is_map(entry.path())) {
            const auto* exception =
                std::ranges::find(map_exceptions, utf8_of(entry.path().filename()), &MapException::file);
            expect_as_tiled_draws(entry.path(), exception != map_exceptions.end() ? exception->share : 1);
            ++maps;
        }
    }
    EXPECT_EQ(maps, 49);
}

TEST_F(TiledCorpus, OverlappingFlippedTilesLookAsInTiledOnEveryGrid) {
    Random random{8};
    Bitmap art{{48, 20}, transparent};
    std::ranges::generate(art.pixels, [&] { return random.color(); });
    workspace.write("art.png", art);
    std::vector<std::string> grids{R"(orientation="isometric")"};
    for (const char* order : {"right-down", "right-up", "left-down", "left-up"}) {
        grids.push_back(fmt::format(R"(orientation="orthogonal" renderorder="{}")", order));
    }
    for (int i = 0; i < 8; ++i) {
        grids.push_back(fmt::format(R"(orientation="{}" hexsidelength="4" staggeraxis="{}" staggerindex="{}")",
                                    i < 4 ? "staggered" : "hexagonal", i % 4 < 2 ? "x" : "y",
                                    i % 2 == 0 ? "odd" : "even"));
    }
    for (const std::string& grid : grids) {
        const unsigned flips =
            grid.find("hexagonal") != std::string::npos ? flip::x | flip::y : flip::x | flip::y | flip::diagonal;
        std::string cells;
        for (int i = 0; i < 37 * 35; ++i) {
            cells += fmt::format("{}{}", i == 0 ? "" : ",",
                                 (1 + random.below(3)) | (static_cast<unsigned>(random.below(8)) << 29 & flips));
        }
        SCOPED_TRACE(grid);
        expect_as_tiled_draws(
            workspace.write("grid.tmx", fmt::format(R"(<map {} width="37" height="35" tilewidth="12" tileheight="8">
            <tileset firstgid="1" name="art" tilewidth="16" tileheight="20"><tileoffset x="-2" y="3"/><image source="art.png"/></tileset>
            <layer name="cells" width="37" height="35"><data encoding="csv">{}</data></layer></map>)",
                                                    grid, cells)));
    }
}

}  // namespace
}  // namespace test
