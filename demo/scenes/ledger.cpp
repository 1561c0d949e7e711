// Sixteen icons on five screens: few enough to count the draw calls by eye.
#include "app/assets.hpp"
#include "scenes/show.hpp"

namespace demo {
namespace {

class Ledger : public Show {
public:
    Ledger() : Show{batchwork::open_document(asset("ledger.json"))} { frame_the_icons(); }

    void reloaded() override { frame_the_icons(); }

private:
    /// Each screen is one row in the top left corner; this brings it beside the HUD, and closer.
    void frame_the_icons() {
        for (batchwork::Screen& shown : document.screens) {
            shown.view.camera.center = {396, 100};
            shown.view.camera.zoom = 1.5;
        }
    }
};

}  // namespace

std::unique_ptr<Show> make_ledger() {
    return std::make_unique<Ledger>();
}

}  // namespace demo
