#include "scenes/catalogue.hpp"

#include <algorithm>
#include <array>

namespace demo {

// Each is in the file of its name.
std::unique_ptr<Show> make_inn();
std::unique_ptr<Show> make_ledger();
std::unique_ptr<Show> make_bunnymark();

std::span<const CatalogueEntry> catalogue() {
    static constexpr std::array entries{
        CatalogueEntry{"inn", "The Stardust Inn", make_inn},
        CatalogueEntry{"ledger", "Worked example", make_ledger},
        CatalogueEntry{"bunnymark", "Bunnymark", make_bunnymark},
    };
    return entries;
}

std::unique_ptr<Show> open_scene(std::string_view id) {
    const CatalogueEntry& entry = *std::ranges::find(catalogue(), id, &CatalogueEntry::id);
    std::unique_ptr<Show> show = entry.make();
    show->id = entry.id;
    return show;
}

}  // namespace demo
