// Fragment shaders from assets/shaders, which reload when they are saved.
#include <cmath>

#include "app/assets.hpp"
#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class MaterialsShow : public Stage {
public:
    MaterialsShow() {
        techniques = {{"Share values", &Switches::share_values}};
        add_effects();
        add_thousand();
    }

    void update(const Input& input) override {
        const double time = input.seconds;
        for (std::size_t i = 0; i < dissolving_.size(); ++i) {
            dissolving_[i].set("burnt", 0.35F + 0.45F * heading(0.9 * time - 0.2 * static_cast<double>(i)).y);
        }
        outlined_.set("width", 4 + 2 * heading(4 * time).y);
        lit_.set("warm", middle + 0.3F * heading(time - 2)).set("cool", middle - 0.3F * heading(time - 2));
    }

private:
    static Shader shader(const std::string& name) { return Shader::load(asset("shaders/" + name + ".frag")); }

    /// A card with one large figure and four small ones. `material_for` is given their numbers.
    template <typename Maker>
    void add_effect(float x, const char* title, const char* large, Maker material_for) {
        const Node card = add_card({{x, 100}, {195, 608}}, title);
        scene().add_sprite(
            card, art(large),
            {.position = {97, 180}, .scale = {0.92F, 0.92F}, .anchor = middle, .material = material_for(0)});
        for (int i = 0; i < 4; ++i) {
            const glm::vec2 place{54 + 88 * (i % 2), 400 + 120 * (i / 2)};
            scene().add_sprite(
                card, art(std::string{"icon/"} + wares[i + 2]),
                {.position = place, .scale = {1.2F, 1.2F}, .anchor = middle, .material = material_for(i + 1)});
        }
    }

    void add_effects() {
        add_screen("effects", "Materials",
                   "One draw for each shader, whatever its values. Edit one in assets/shaders.");
        const Shader palette = shader("palette");
        add_effect(12, "Palette swap", "character/hero", [&](int i) {
            constexpr std::array names{"frost", "gold", "moss", "dusk"};
            return Material{palette}.set("palette", art(std::string{"kit/palette-"} + names[i % names.size()]));
        });
        const Shader dissolve = shader("dissolve");
        add_effect(219, "Dissolve", "character/keeper", [&](int i) {
            return dissolving_.emplace_back(dissolve).set("mask", art("kit/clouds")).set("glow", hue::bright[i]);
        });
        const Shader outline = shader("outline");
        outlined_ = Material{outline};
        add_effect(426, "Outline", "character/hero", [&](int i) {
            return i == 0 ? outlined_ : Material{outline}.set("color", hue::bright[i + 1]).set("width", 2.0F);
        });
        lit_ = Material{shader("lights")};
        add_effect(633, "Lights", "character/keeper", [&](int) { return lit_; });
    }

    void add_thousand() {
        add_screen("thousand", "1,000 materials",
                   "Each gem has a material of its own. Switch Share values off: one draw for each.");
        const Shader turned = shader("hue");
        for (int i = 0; i < 1000; ++i) {
            const float outwards = std::sqrt(static_cast<float>(i) / 1000);
            const float angle = 2.399963F * static_cast<float>(i);
            scene().add_sprite(root(), art("icon/ruby"),
                               {.position = glm::vec2{420, 404} + glm::vec2{392, 296} * outwards * heading(angle),
                                .scale = {0.3F, 0.3F},
                                .anchor = middle,
                                .material = Material{turned}.set("turn", angle + 5 * outwards)});
        }
    }

    std::vector<Material> dissolving_;
    Material outlined_;
    Material lit_;
};

}  // namespace

std::unique_ptr<Show> make_materials() {
    return std::make_unique<MaterialsShow>();
}

}  // namespace demo
