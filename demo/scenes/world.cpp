// An endless isometric world of stacked blocks, made chunk by chunk on a worker thread.
#include <imgui.h>
#include <algorithm>
#include <batchwork/comparison.hpp>
#include <batchwork/tiles.hpp>
#include <cmath>
#include <glm/gtc/noise.hpp>
#include <map>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

/// What the land is like before anybody digs. The worker thread has a copy.
struct Terrain {
    static constexpr int highest = 9;

    std::array<Tile, highest + 1> ground{};  ///< By level; 0 is the sea.
    std::array<Tile, 3> trees{};

    static int height(glm::ivec2 cell) {
        const glm::dvec2 at{cell};
        const double land =
            0.6 * glm::simplex(at / 260.0 + 0.3) + 0.55 * glm::simplex(at / 47.0) + 0.14 * glm::simplex(at / 13.0);
        return std::clamp(static_cast<int>(2.6 + 6.5 * land), 0, highest);
    }

    Tile tree(glm::ivec2 cell, int top) const {
        const std::uint32_t hash =
            (static_cast<std::uint32_t>(cell.x) * 73856093U ^ static_cast<std::uint32_t>(cell.y) * 19349663U) *
                2654435761U >>
            20U;
        return top >= 2 && top <= 6 && hash % 17 == 0 ? trees[top >= 5 ? 0 : 1 + hash % 2] : 0;
    }

    /// Blocks that their neighbours in front hide are left out.
    void operator()(const TileChunk& chunk) const {
        std::array<std::array<int, TileChunk::side + 1>, TileChunk::side + 1> tops{};
        for (int y = TileChunk::side; y >= 0; --y) {
            for (int x = TileChunk::side; x >= 0; --x) {
                const glm::ivec2 cell = chunk.first_cell + glm::ivec2{x, y};
                const int top = tops[y][x] = height(cell);
                if (x < TileChunk::side && y < TileChunk::side) {
                    for (int level = std::min({top, tops[y][x + 1], tops[y + 1][x]}); level <= top; ++level) {
                        chunk.at(x, y, level) = ground[level];
                    }
                    chunk.at(x, y, top + 1) = tree(cell, top);
                }
            }
        }
    }
};

class WorldShow : public Stage {
public:
    WorldShow() {
        techniques = {{"Merge", &Switches::merge},
                      {"Static buffers", &Switches::static_buffers},
                      {"Skip unchanged", &Switches::skip_unchanged}};
        add_screen("world", "An endless world",
                   "Walk with the arrows, and zoom far out. Click to build, right-click to dig.", Color::hex(0x2b5d8f));
        add_tiles(scene(), root(), layer_);
        cursor_ = scene().add(root(), Polygon{{{0, -16}, {32, 0}, {0, 16}, {-32, 0}}},
                              {.color = hue::cream.faded(0.5), .visible = false});
        walker_ = scene().add_group(root(), {.anchor = feet});
        scene().play(walker_, walk_of("fox"));
        screen().view.camera.zoom = 0.75;
        update({});
    }

    void update(const Input& input) override {
        // The pace is in pixels of the window, so from far out the fox crosses continents.
        place_ +=
            glm::dvec2{input.direction} * glm::dvec2{300, 190} * input.step / std::min(input.view.camera.zoom, 1.0);
        const double ground = (top_of(grid.cell_at(place_)) + 1) * grid.level_height;
        lift_ += (ground - lift_) * (1 - std::exp(-14 * input.step));
        scene().set_position(walker_, place_ - glm::dvec2{0, lift_});
        scene().set_speed(walker_, input.direction == glm::vec2{0} ? 0 : 1.5);
        screen().view.camera.center = place_ + glm::dvec2{200, -100};

        scene().set_visible(cursor_, input.pointer.has_value());
        if (input.pointer) {
            const glm::ivec2 cell = column_at(input.view.to_world(input.pixel));
            scene().set_position(cursor_, grid.center_of(cell, top_of(cell) + 1));
            if (input.clicked || input.right_clicked) {
                set_top(cell, top_of(cell) + (input.clicked ? 1 : -1));
            }
        }
    }

    void show_controls() override {
        if (ImGui::Checkbox("Level of detail", &level_of_detail_)) {
            layer_.set_level_of_detail(level_of_detail_);
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::SliderInt("##distance", &draw_distance_, 0, 12, "Draw distance %d", ImGuiSliderFlags_AlwaysClamp)) {
            layer_.set_draw_distance(draw_distance_);
        }
        const TileLayer::Stats stats = layer_.stats();
        ImGui::Text("%zu chunks and %zu pictures in %s; %zu waiting", stats.chunks, stats.pictures,
                    format_bytes(stats.bytes).c_str(), stats.waiting);
    }

    void settle() override { layer_.settle(); }

    /// Recording a frame asks for its chunks, so `auto` is then shown the land.
    void teach(Atlases& atlases) override {
        const Recording asking{scene(), screen().view};
        settle();
        document.teach(atlases);
    }

private:
    static constexpr TileGrid grid{
        .shape = TileGrid::Shape::isometric, .cell_size = {64, 32}, .levels = Terrain::highest + 2, .level_height = 16};

    Terrain make_terrain() {
        const auto block = [&](const std::string& name) { return art("block/" + name); };
        const auto solid = [&](const char* name) { return tiles_.add(block(name)); };
        const auto tree = [&](const char* name) { return tiles_.add(art(name), {.offset = {10, -10}}); };
        const Tile water =
            tiles_.add(Animation::of({block("water-0"), block("water-1"), block("water-2"), block("water-3")}, 3));
        const Tile grass = solid("grass");
        const Tile moss = solid("moss");
        const Tile stone = solid("stone");
        return {{water, solid("sand"), grass, grass, grass, moss, moss, stone, stone, solid("snow")},
                {tree("plant/fir"), tree("plant/small-oak"), tree("plant/small-maple")}};
    }

    int top_of(glm::ivec2 cell) const {
        const auto edited = tops_.find({cell.x, cell.y});
        return edited != tops_.end() ? edited->second : Terrain::height(cell);
    }

    /// The frontmost column that covers a point of the world.
    glm::ivec2 column_at(glm::dvec2 point) const {
        int level = Terrain::highest;
        while (level > 0 && top_of(grid.cell_at(point, level + 1)) < level) {
            --level;
        }
        return grid.cell_at(point, level + 1);
    }

    void set_top(glm::ivec2 cell, int top) {
        top = tops_[{cell.x, cell.y}] = std::clamp(top, 0, Terrain::highest);
        for (int level = top + 1; level < grid.levels; ++level) {
            layer_.set(cell, 0, level);
        }
        // Digging lays bare the columns behind, so their hidden blocks are filled in.
        for (const glm::ivec2 column : {cell, cell - glm::ivec2{1, 0}, cell - glm::ivec2{0, 1}}) {
            for (int level = top_of(column); level >= 0; --level) {
                layer_.set(column, level > Terrain::height(column) ? brick_ : terrain_.ground[level], level);
            }
        }
    }

    int draw_distance_ = 3;
    bool level_of_detail_ = true;
    TileSet tiles_{document.images};
    Terrain terrain_ = make_terrain();
    Tile brick_ = tiles_.add(art("block/brick"));
    TileLayer layer_{tiles_, {grid, terrain_, draw_distance_, level_of_detail_}};
    std::map<std::pair<int, int>, int> tops_;  ///< Of the columns that were edited.
    Node cursor_, walker_;
    glm::dvec2 place_{};  ///< On the plane of level 0.
    double lift_ = (Terrain::height({0, 0}) + 1) * grid.level_height;
};

}  // namespace

std::unique_ptr<Show> make_world() {
    return std::make_unique<WorldShow>();
}

}  // namespace demo
