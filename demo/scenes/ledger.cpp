// Sixteen icons on five screens: few enough to count the draw calls by eye.
#include "app/assets.hpp"
#include "scenes/show.hpp"

namespace demo {

std::unique_ptr<Show> make_ledger() {
    return std::make_unique<Show>(batchwork::open_document(asset("ledger.json")));
}

}  // namespace demo
