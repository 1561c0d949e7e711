// A static group: baked once, free to move, and still open to edits.

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class StaticShow : public Stage {
public:
    StaticShow() {
        techniques = {{"Merge", &Switches::merge},
                      {"Static buffers", &Switches::static_buffers},
                      {"Skip unchanged", &Switches::skip_unchanged}};
        add_screen("static", "1,000 static blocks",
                   "Baked once, so moving them uploads nothing. Click a block away to bake again.",
                   Color::hex(0x3b4f8a));
        island_ = scene().add_group(root(), {.position = home, .scale = {0.72F, 0.72F}, .is_static = true});

        // The side of each level of a stepped hill. Their squares add up to 1,000.
        constexpr std::array<std::pair<int, const char*>, 9> levels{{{16, "earth"},
                                                                     {16, "grass"},
                                                                     {14, "moss"},
                                                                     {12, "grass"},
                                                                     {8, "stone"},
                                                                     {6, "stone"},
                                                                     {4, "brick"},
                                                                     {4, "brick"},
                                                                     {4, "snow"}}};
        for (int level = 0; level < std::ssize(levels); ++level) {
            const auto [side, kind] = levels[level];
            for (int y = -side / 2; y < side / 2; ++y) {
                for (int x = -side / 2; x < side / 2; ++x) {
                    scene().add_sprite(island_, art(std::string{"block/"} + kind),
                                       {.position = {32 * (x - y - 1), 16 * (x + y - level)}});
                }
            }
        }
    }

    void update(const Input& input) override {
        scene().set_position(island_, home + glm::vec2{16, 24} * heading(0.8 * input.seconds));
        if (const Node block = input.clicked ? scene().pick(input.view, input.pixel, Picking::alpha) : Node{};
            block && scene().parent(block) == island_) {
            scene().remove(block);
        }
    }

private:
    static constexpr glm::vec2 home{420, 410};

    Node island_;
};

}  // namespace

std::unique_ptr<Show> make_static() {
    return std::make_unique<StaticShow>();
}

}  // namespace demo
