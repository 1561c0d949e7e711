#include "batchwork/document.hpp"

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "formats/descriptors.hpp"
#include "formats/export/manifest.hpp"
#include "formats/font/font_file.hpp"
#include "formats/gallery.hpp"
#include "formats/parse/xml.hpp"
#include "formats/scene_file/ledger_file.hpp"
#include "formats/scene_file/scene_file.hpp"
#include "image/decoding.hpp"
#include "image/image_store.hpp"

namespace batchwork {

namespace fs = std::filesystem;

struct DocumentOrigin {
    SourceFiles sources;
    std::vector<Image> images;  ///< The images that were loaded from the files.
};

namespace {

void show_all_images(DocumentReader& reading) {
    std::vector<GalleryItem> gallery_items;
    for (const Image image : reading.images()) {
        gallery_items.push_back({image});
    }
    for (const auto& [id, font] : reading.document.fonts) {
        for (const Image glyph : sample_glyphs(font)) {
            gallery_items.push_back({glyph});
        }
    }
    const fs::path path = fs::absolute(reading.document.path).lexically_normal();
    lay_out_gallery(reading.add_screen(utf8_of((path.has_filename() ? path : path.parent_path()).filename()), {}),
                    gallery_items);
}

void read_json_input(std::string_view bytes, const fs::path& path, DocumentReader& reading) {
    const JsonFile file{bytes, utf8_of(path), reading.document.warnings};
    const Json root = file.root();
    const auto has = [&](std::string_view key) {
        return root.is_object() && std::ranges::any_of(root.members(), [&](const auto& member) {
                   return case_folded(member.first) == key;
               });
    };
    if (is_manifest(root)) {
        root.fail("is the plan of an export; name the inputs that it was made from, and give it to pack with --keep");
    }
    if (has("screens") && (has("icons") || has("folder"))) {
        root.fail(R"(is a ledger, which lists its screens under "frames", not "screens")");
    }
    if (has("screens") || has("images")) {
        root.read("filter", reading.scene_filter, read_filter);
        read_scene_file(root, path.parent_path(), reading);
    } else if (has("icons") || has("folder")) {
        read_ledger(root, path.parent_path(), reading);
    } else {
        root.fail(R"(is neither a scene file, which has "screens", nor a ledger, which has "icons" or "folder", )"
                  R"(nor a sheet, which has "frames", nor a map, which has "layers" and "tilewidth")");
    }
    if (reading.document.screens.empty()) {
        root.fail("has no screens; it needs at least one");
    }
}

void read_input(const fs::path& path, DocumentReader& reading) {
    if (std::error_code error; fs::is_directory(path, error)) {
        std::vector<LoadedMap> maps;
        reading.add_folder(path, {}, &maps);
        show_all_images(reading);
        for (LoadedMap& map : maps) {
            show_map(std::move(map), reading);
        }
        return;
    }
    const std::string bytes = reading.sources.read(path);
    if (has_image_signature(bytes) || image_extension(path) != ImageExtension::none) {
        reading.add_images({{.options = {.name = utf8_of(path.filename())}, .file = path}});
        return show_all_images(reading);
    }
    if (Descriptors descriptors{path.parent_path(), {}, reading}; descriptors.read(path.filename(), bytes, {})) {
        descriptors.add_frames();
        std::vector<LoadedMap> maps = descriptors.take_maps();
        return maps.empty() ? show_all_images(reading) : show_map(std::move(maps.front()), reading);
    }
    if (std::string text = text_of_file(bytes); looks_like_xml(text)) {
        const XmlFile file{std::move(text), utf8_of(path)};
        file.root().fail(fmt::format("is XML, but <{}> holds no map, sheet or font", file.root().name()));
    }
    if (bytes.find('{') == std::string::npos && case_folded(utf8_of(path.extension())) != ".json") {
        fail("{}: {}", utf8_of(path),
             bytes.empty() ? "is empty"
                           : "is not a scene file, a ledger, a map, a sheet, a font or an image, or is cut off");
    }
    read_json_input(bytes, path, reading);
}

}  // namespace

Screen& Document::screen(std::string_view id) {
    const auto found = id.empty() ? screens.begin() : std::ranges::find(screens, id, &Screen::id);
    if (found == screens.end()) {
        std::vector<std::string_view> known(screens.size());
        std::ranges::transform(screens, known.begin(), &Screen::id);
        fail("{}: there is no screen \"{}\"{}", utf8_of(path), id, suggestion(id, known));
    }
    return *found;
}

bool Document::changed_on_disk(std::size_t most) {
    const std::shared_ptr<DocumentOrigin>& origin = Access::impl(reload_state);
    return origin && origin->sources.changed(most);
}

void Document::reload() {
    Document fresh;
    fresh.path = path;
    fresh.images = images;
    std::shared_ptr<DocumentOrigin>& origin = Access::impl(fresh.reload_state);
    origin = Access::impl(reload_state) ? Access::impl(reload_state) : std::make_shared<DocumentOrigin>();
    DocumentReader reading{fresh, origin->sources};
    reading.sources.begin_reading();
    const ImageStore before = *Access::impl(images);
    try {
        read_input(path, reading);
    } catch (...) {
        *Access::impl(images) = before;
        throw;
    }
    for (const Image image : std::exchange(origin->images, reading.images())) {
        if (images.contains(image) && !reading.has_image(images.options(image).name)) {
            images.remove(image);
        }
    }
    fresh.files = reading.sources.finish_reading();
    *this = std::move(fresh);
}

Document open_document(const fs::path& path) {
    Document document;
    document.path = path;
    document.reload();
    return document;
}

void Document::teach(Atlases& atlases) const {
    atlases.name_strategies(strategies);
    atlases.keep(plan);
    atlases.forget();
    for (const Screen& shown : screens) {
        atlases.learn(shown.id, Recording{shown.scene, shown.view}, shown.weight);
    }
}

}  // namespace batchwork
