// A large scene in which little changes. Nothing is marked static.
#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class StillShow : public Stage {
public:
    StillShow() {
        techniques = {{"Skip unchanged", &Switches::skip_unchanged}};
        add_screen("still", "Little changes",
                   "20,000 flowers and 10 walkers, none marked static. Only what moved is uploaded.",
                   Color::hex(0x2f6b4a));
        const std::array flowers{art("plant/flower-a"), art("plant/flower-b"), art("plant/flower-c"),
                                 art("plant/flower-d")};
        constexpr int flower_count = 20'000;
        for (int planted = 0; planted < flower_count;) {
            // Beds of one colour each, in rings, with a path between them.
            const glm::vec2 place{between(0, 1280), 730.0F * static_cast<float>(planted) / flower_count};
            const glm::vec2 from_centre = (place - centre) / oval;
            const float ring = std::hypot(from_centre.x, from_centre.y) / ring_width;
            if (ring - std::floor(ring) > 0.3F) {
                scene().add_sprite(root(), flowers[static_cast<std::size_t>(ring) % flowers.size()],
                                   {.position = place, .scale = {0.8F, 0.8F}, .anchor = feet});
                ++planted;
            }
        }
        for (const char* name : folk) {
            scene().play(walkers_.emplace_back(scene().add_group(root(), {.anchor = feet})), walk_of(name));
        }
        update({});
    }

    void update(const Input& input) override {
        for (int i = 0; i < std::ssize(walkers_); ++i) {
            const float radius = ring_width * (1.12F + static_cast<float>(i % 3));
            scene().set_position(walkers_[i], centre + oval * radius * heading(2.4 * i + 50 * input.seconds / radius));
        }
    }

private:
    static constexpr glm::vec2 centre{420, 420};
    static constexpr glm::vec2 oval{1, 0.7F};
    static constexpr float ring_width = 120;

    std::vector<Node> walkers_;
};

}  // namespace

std::unique_ptr<Show> make_still() {
    return std::make_unique<StillShow>();
}

}  // namespace demo
