// Every figure that is not a whole image. All of them join the sprites' batch.
#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class ShapesShow : public Stage {
public:
    ShapesShow() {
        add_screen("shapes", "Shapes and meshes",
                   "All of these join the sprites' batch. Press T to tint by draw, and M for other modes.");
        add_chart(add_card({{12, 100}, {402, 296}}, "Rectangles, lines, circles"));
        add_polygons(add_card({{426, 100}, {402, 296}}, "Polygons"));
        panel_ = scene().add_group(add_card({{12, 408}, {264, 300}}, "Nine-slice"),
                                   {.position = {132, 166}, .anchor = middle});
        crop_ = scene().add_group(add_card({{288, 408}, {264, 300}}, "Crop"),
                                  {.position = {132, 166}, .scale = {2, 2}, .anchor = middle});
        wall_ = scene().add_group(add_card({{564, 408}, {264, 300}}, "Repeat"), {.position = {16, 48}});
        flag_ = scene().add_group(add_card({{840, 456}, {428, 252}}, "A textured mesh"), {.position = {60, 56}});
        update({});
    }

    void update(const Input& input) override {
        const double time = input.seconds;
        glm::vec2 last{};
        for (std::size_t i = 0; i < bars_.size(); ++i) {
            const float height = 110 + 70 * heading(time + 0.6 * static_cast<double>(i)).y;
            const glm::vec2 point = scene().position(bars_[i].bar) - glm::vec2{0, height + 26};
            scene().set_figure(bars_[i].bar, Rectangle{{28, height}});
            scene().set_figure(bars_[i].line, Line{i == 0 ? point : last, point, 3});
            scene().set_position(bars_[i].dot, last = point);
        }
        for (const Node polygon : polygons_) {
            scene().set_rotation(polygon, static_cast<float>(0.5 * time));
        }
        scene().set_figure(panel_, NineSlice{art("kit/frame"), glm::vec2{170} + 55.0F * heading(time)});
        scene().set_figure(crop_,
                           Crop{art("character/hero"), {glm::vec2{42, 60} + 36.0F * heading(0.7 * time), {116, 116}}});
        scene().set_figure(wall_, Repeat{art("tile/cobble"), {232, 236}, 60.0F * heading(0.4 * time)});
        scene().set_figure(flag_, waving_flag(time));
    }

private:
    struct Bar {
        Node bar;
        Node line;
        Node dot;
    };

    void add_chart(Node card) {
        for (std::size_t i = 0; i < 10; ++i) {
            const glm::vec2 foot{34 + 37 * i, 278};
            bars_.push_back(
                {scene().add_group(
                     card, {.position = foot, .anchor = {0.5F, 1}, .color = hue::bright[i % hue::bright.size()]}),
                 scene().add_group(card, {.color = hue::lilac}),
                 scene().add(card, Circle{7}, {.color = hue::cream, .z = 1})});
        }
    }

    void add_polygons(Node card) {
        for (int i = 0; i < 6; ++i) {
            const int sides = 3 + i;
            Polygon polygon;
            for (int corner = 0; corner < sides; ++corner) {
                polygon.points.push_back(52.0F * heading(double{full_turn} * corner / sides));
            }
            const glm::vec2 place{76 + 125 * (i % 3), 102 + 122 * (i / 3)};
            polygons_.push_back(scene().add(card, polygon, {.position = place, .color = hue::bright[i]}));
            scene().add_sprite(card, art(std::string{"icon/"} + wares[i]),
                               {.position = place, .scale = {0.65F, 0.65F}, .anchor = middle});
        }
    }

    Mesh waving_flag(double time) {
        constexpr std::uint32_t strips = 40;
        Mesh mesh{art("tile/rug"), {}};
        for (std::uint32_t i = 0; i <= strips; ++i) {
            const float u = static_cast<float>(i) / strips;
            const glm::vec2 top = glm::vec2{300 * u, 0} + glm::vec2{8, 20} * u * heading(9 * u - 4 * time);
            mesh.vertices.push_back({top, {u, 0}});
            mesh.vertices.push_back({top + glm::vec2{0, 166}, {u, 1}});
        }
        for (std::uint32_t i = 0; i < 2 * strips; ++i) {
            mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + 2});
        }
        return mesh;
    }

    std::vector<Bar> bars_;
    std::vector<Node> polygons_;
    Node panel_, crop_, wall_, flag_;
};

}  // namespace

std::unique_ptr<Show> make_shapes() {
    return std::make_unique<ShapesShow>();
}

}  // namespace demo
