#include "scenes/catalogue.hpp"

#include <algorithm>
#include <array>

namespace demo {

// Each is in the file of its name.
std::unique_ptr<Show> make_inn();
std::unique_ptr<Show> make_ledger();
std::unique_ptr<Show> make_game();
std::unique_ptr<Show> make_text();
std::unique_ptr<Show> make_shapes();
std::unique_ptr<Show> make_clips();
std::unique_ptr<Show> make_materials();
std::unique_ptr<Show> make_callback();
std::unique_ptr<Show> make_order();
std::unique_ptr<Show> make_views();
std::unique_ptr<Show> make_picking();
std::unique_ptr<Show> make_canvas();
std::unique_ptr<Show> make_static();
std::unique_ptr<Show> make_still();
std::unique_ptr<Show> make_instances();
std::unique_ptr<Show> make_cached();
std::unique_ptr<Show> make_world();
std::unique_ptr<Show> make_bunnymark();

std::span<const CatalogueEntry> catalogue() {
    static constexpr std::array entries{
        CatalogueEntry{"inn", "The Stardust Inn", make_inn},
        CatalogueEntry{"ledger", "Worked example", make_ledger},
        CatalogueEntry{"game", "Game: Apple Run", make_game},
        CatalogueEntry{"text", "Drawing: text", make_text},
        CatalogueEntry{"shapes", "Drawing: shapes, meshes", make_shapes},
        CatalogueEntry{"clips", "Drawing: clips", make_clips},
        CatalogueEntry{"materials", "Drawing: materials", make_materials},
        CatalogueEntry{"callback", "Drawing: your own GL", make_callback},
        CatalogueEntry{"order", "Drawing: order", make_order},
        CatalogueEntry{"views", "Drawing: views", make_views},
        CatalogueEntry{"picking", "Drawing: picking", make_picking},
        CatalogueEntry{"canvas", "Drawing: canvas", make_canvas},
        CatalogueEntry{"static", "Speed: static blocks", make_static},
        CatalogueEntry{"still", "Speed: little changes", make_still},
        CatalogueEntry{"instances", "Speed: instances", make_instances},
        CatalogueEntry{"cached", "Speed: caches", make_cached},
        CatalogueEntry{"world", "Speed: endless world", make_world},
        CatalogueEntry{"bunnymark", "Speed: bunnymark", make_bunnymark},
    };
    return entries;
}

std::unique_ptr<Show> open_scene(std::string_view id) {
    const CatalogueEntry& entry = *std::ranges::find(catalogue(), id, &CatalogueEntry::id);
    std::unique_ptr<Show> show = entry.make();
    show->id = entry.id;
    show->screen_index = 0;
    return show;
}

}  // namespace demo
