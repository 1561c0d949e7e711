// Draws the demo's art and fonts, and lays out its screens. `batchwork-art assets` rebuilds the committed files.
#include <exception>
#include <iostream>

#include "fonts/typeface.hpp"
#include "pictures/pictures.hpp"
#include "scene_file.hpp"

namespace art {
namespace {

void write_assets(const std::filesystem::path& folder) {
    Gallery gallery;
    for (const auto paint : {paint_tiles, paint_furniture, paint_decor, paint_plants, paint_characters,
                             paint_provisions, paint_gear, paint_landmarks, paint_interface, paint_effects}) {
        paint(gallery);
    }
    gallery.save(folder / "inn");
    const std::array stages{inn_screen(), shop_screen(), inventory_screen(), map_screen()};
    write_scene_file(folder / "inn/inn.json", gallery, stages);
    Gallery extras;
    paint_kit(extras);
    extras.save(folder / "stage");
    write_font(folder / "fonts", body_face());
    write_font(folder / "fonts", pixel_face());
}

}  // namespace
}  // namespace art

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::cerr << "usage: batchwork-art OUT_DIR\n";
        return 2;
    }
    try {
        art::write_assets(argv[1]);
    } catch (const std::exception& error) {
        std::cerr << "batchwork-art: " << error.what() << '\n';
        return 2;
    }
    return 0;
}
