// A game's worth of art, tagged by kind and by theme, and more than one page holds.
#include <fmt/format.h>

#include "app/assets.hpp"
#include "scenes/inn_motion.hpp"
#include "scenes/show.hpp"

namespace demo {
namespace {

class Inn : public Show {
public:
    Inn() : Show{batchwork::open_document(asset("inn/inn.json"))} { enlist_actors(); }

    void update(const Input& input) override { motions_[screen_index].animate(screen().scene, input.seconds); }
    void reloaded() override { enlist_actors(); }

    /// The file shows one frame of each animation, so `auto` is shown the screens in motion too.
    void teach(batchwork::Atlases& atlases) override {
        document.teach(atlases);
        for (std::size_t i = 0; i < motions_.size(); ++i) {
            batchwork::Screen& shown = document.screens[i];
            for (const double seconds : {3.1, 0.0}) {
                motions_[i].animate(shown.scene, seconds);
                atlases.learn(fmt::format("{} at {}", shown.id, seconds), {shown.scene, shown.view}, shown.weight);
            }
        }
    }

private:
    void enlist_actors() {
        motions_.clear();
        for (const batchwork::Screen& shown : document.screens) {
            motions_.emplace_back(shown.scene);
        }
    }

    std::vector<InnMotion> motions_;  ///< By screen.
};

}  // namespace

std::unique_ptr<Show> make_inn() {
    return std::make_unique<Inn>();
}

}  // namespace demo
