#include "readers.hpp"

#include <batchwork/batchwork.hpp>

namespace fuzz {
namespace {

using namespace batchwork;
namespace fs = std::filesystem;

void count_frame(const Scene& scene, const View& view, Atlases& atlases, const AtlasOptions& options) {
    const Recording frame{scene, view};
    atlases.count(frame, {.strategy = "none", .batching = Batching::reorder, .atlas = options});
    atlases.count(frame, {.strategy = "single", .atlas = options});
}

void read_shader(std::string_view source) {
    Images images;
    Scene scene{images};
    scene.add(scene.root(), Rectangle{{4, 4}}, {.material = Material{Shader{source}}});
    Atlases atlases{images};
    count_frame(scene, {}, atlases, {});
}

void read_document(const fs::path& file) {
    Document document = open_document(file);
    for (const auto& [id, font] : document.fonts) {
        Scene& scene = document.screen().scene;
        scene.add(scene.root(), Text{"AVA\té A-V\n?", font, {.width = 20, .align = Align::center}});
    }
    Atlases atlases{document.images};
    document.teach(atlases);
    for (Screen& screen : document.screens) {
        screen.scene.advance(0.25);
        count_frame(screen.scene, screen.view, atlases, document.atlas);
    }
}

void read_manifest(const fs::path& file) {
    const Plan plan = load_plan(file);
    Images images;
    images.add({{4, 4}, Color{}}, {.name = "a"});
    images.add({{8, 3}, Color{}}, {.name = "b"});
    Atlases atlases{images};
    atlases.keep(plan);
    atlases.describe(settings_of(plan, {}));
}

}  // namespace

void read(std::string_view reader, std::string_view bytes, const fs::path& folder) {
    if (reader == "shader") {
        return read_shader(bytes);
    }
    const std::vector<OutputFile> input{{folder / "input", std::string{bytes}}};
    write_files(input);
    // The other readers are told apart by content, so their seeds and words are what steers a run.
    const bool is_manifest = reader == "scene" && bytes.find("\"pages\"") != std::string_view::npos;
    (is_manifest ? read_manifest : read_document)(input[0].path);
}

void prepare(const fs::path& folder) {
    Bitmap page{{16, 16}, transparent};
    for (int i = 0; i < 16 * 13; ++i) {
        page.pixels[i] = {static_cast<std::uint8_t>(i), 200, 90, static_cast<std::uint8_t>(i < 128 ? 255 : i)};
    }
    const std::vector<OutputFile> pictures{{folder / "page.png", encode_png(page)}};
    write_files(pictures);
    fs::copy(path_from_utf8(FUZZ_DIR) / "beside", folder);
}

}  // namespace fuzz
