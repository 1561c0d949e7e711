#include "formats/scene_file/ledger_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "batchwork/error.hpp"
#include "batchwork/limits.hpp"
#include "formats/gallery.hpp"
#include "formats/parse/base64.hpp"
#include "image/decoding.hpp"

namespace batchwork {
namespace {

/// An opaque badge with a mirrored pattern that follows from the name. No two of a ledger are alike.
Bitmap draw_stand_in(glm::ivec2 size, const std::string& name, std::uint32_t number) {
    constexpr int cells = 7;
    const std::uint64_t bits = hash_bytes(name.data(), name.size());
    const auto shade = [&](int percent) {
        const auto channel = [&](int shift) {
            return static_cast<std::uint8_t>(std::min<int>(255, (70 + (bits >> shift & 127)) * percent / 100));
        };
        return Color{channel(32), channel(40), channel(48)};
    };
    Bitmap bitmap{size, shade(100)};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const int column = std::min(x, size.x - 1 - x) * cells / size.x;
            const int row = y * cells / size.y;
            if (std::min({x, y, size.x - 1 - x, size.y - 1 - y}) < 2) {
                bitmap.at(x, y) = shade(60);
            } else if (column > 0 && row > 0 && row < cells - 1 && (bits >> (row * 4 + column) & 1) != 0) {
                bitmap.at(x, y) = shade(165);
            }
        }
    }
    // The number is encoded invisibly, so that the packer never merges two badges as duplicates.
    for (std::size_t i = 0; i < std::min<std::size_t>(bitmap.pixels.size(), 8); ++i, number >>= 3) {
        bitmap.pixels[i].b = static_cast<std::uint8_t>((bitmap.pixels[i].b & ~7U) | (number & 7));
    }
    return bitmap;
}

/// A picture that the ledger itself holds, as the recorder writes it.
void read_embedded_png(const Json& png, ImageRequest& request) {
    std::optional<std::string> bytes = decode_base64(png.text());
    if (!bytes) {
        png.fail("is not base64; record the ledger again");
    }
    request.size = png.with_location([&] { return encoded_size(*bytes, request.options.name); });
    request.draw = [png, name = request.options.name, file = std::move(*bytes)](glm::ivec2 /*size*/) {
        return png.with_location([&] { return decode_image(file, name); });
    };
}

ImageRequest read_icon(const Json& icon, std::uint32_t number, const std::filesystem::path& folder,
                       DocumentReader& reading) {
    ImageRequest request{.options = {.name = read_label(icon.at("id"))}, .origin = icon};
    icon.read("tags", request.options.tags, read_tags);
    icon.read("pivot", request.options.pivot, [](const Json& pivot) { return glm::vec2{pivot.pair()}; });
    icon.read("borders", request.options.borders, read_borders);
    constexpr std::array<std::string_view, 8> not_tags{"id", "w", "h", "file", "png", "tags", "pivot", "borders"};
    for (const auto& [key, value] : icon.members()) {
        if (std::ranges::count(not_tags, key) == 0 && icon.find(key)) {
            request.options.tags.emplace(key, read_label(value));
        }
    }
    if (const std::optional<Json> file = icon.find("file")) {
        request.file = reading.file_named(folder, *file);
    } else if (const std::optional<Json> png = icon.find("png")) {
        read_embedded_png(*png, request);
    } else {
        request.size = {icon.at("w").integer(1, limits::side), icon.at("h").integer(1, limits::side)};
        request.draw = [name = request.options.name, number](glm::ivec2 size) {
            return draw_stand_in(size, name, number);
        };
    }
    return request;
}

/// Finds images by name or pattern: as written, or else as typed on Windows.
class Catalogue {
public:
    explicit Catalogue(const DocumentReader& reading) : reading_{reading} {
        for (const Image image : reading.images()) {
            names_.push_back(reading.document.images.options(image).name);
            loose_names_.push_back(loosely(names_.back()));
        }
    }

    std::vector<Image> matching(const Json& written) const {
        const std::string pattern = read_label(written);
        if (reading_.has_image(pattern)) {
            return {reading_.image_named(written)};
        }
        std::vector<Image> found = among(names_, pattern);
        if (found.empty()) {
            found = among(loose_names_, loosely(pattern));
        }
        if (pattern.find_first_of("*?") == std::string::npos) {
            return found.size() == 1 ? found : std::vector{reading_.image_named(written)};
        }
        if (found.empty()) {
            written.fail(fmt::format("no image matches \"{}\"", pattern));
        }
        return found;
    }

private:
    static std::string loosely(std::string_view name) {
        std::string loose = case_folded(name);
        std::ranges::replace(loose, '\\', '/');
        return loose.starts_with("./") ? loose.substr(2) : loose;
    }

    std::vector<Image> among(const std::vector<std::string>& names, std::string_view pattern) const {
        std::vector<Image> found;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (matches_pattern(pattern, names[i])) {
                found.push_back(reading_.images()[i]);
            }
        }
        return found;
    }

    const DocumentReader& reading_;
    std::vector<std::string> names_;
    std::vector<std::string> loose_names_;
};

void read_frame(const Json& frame, const Catalogue& catalogue, DocumentReader& reading) {
    frame.expect_keys({"id", "sprites", "weight"});
    std::vector<GalleryItem> gallery_items;
    for (const Json& sprite : frame.at("sprites").items()) {
        Blend blend = Blend::normal;
        if (sprite.is_object()) {
            sprite.expect_keys({"id", "blend"});
            sprite.read("blend", blend, read_blend);
        }
        for (const Image image : catalogue.matching(sprite.is_object() ? sprite.at("id") : sprite)) {
            gallery_items.push_back({image, blend});
        }
    }
    Screen& screen = reading.add_screen(read_label(frame.at("id")), frame);
    frame.read("weight", screen.weight, &Json::positive_number);
    lay_out_gallery(screen, gallery_items, Arrangement::listed);
}

Strategy read_strategy(const Json& entry, const DocumentReader& reading) {
    entry.expect_keys({"id", "key"});
    const Json key = entry.at("key");
    const std::string id = read_label(entry.at("id"));
    const std::vector<Strategy>& earlier = reading.document.strategies;
    if (id == "none" || id == "auto" || (id == "single" && key.text() != "all") ||
        std::ranges::count(earlier, id, &Strategy::id) != 0) {
        entry.fail(fmt::format("the name \"{}\" belongs to another strategy; choose a new one", id));
    }
    if (key.text() == "all") {
        return {id, Strategy::Kind::single};
    }
    std::vector<std::string_view> tags{"all"};
    for (const Image image : reading.images()) {
        for (const auto& tag : reading.document.images.options(image).tags) {
            if (tag.first == key.text()) {
                return {id, Strategy::Kind::tag, tag.first};
            }
            tags.push_back(tag.first);
        }
    }
    key.fail(fmt::format("no icon has the tag \"{}\"{}", key.text(), suggestion(key.text(), tags)));
}

}  // namespace

void read_ledger(const Json& root, const std::filesystem::path& folder, DocumentReader& reading) {
    root.expect_keys(
        {"project", "specVersion", "note", "atlasSize", "gutter", "filter", "icons", "folder", "frames", "strategies"});
    Document& document = reading.document;
    if (const std::optional<Json> version = root.find("specVersion")) {
        check_version(*version);
    }
    if (const std::optional<Json> size = root.find("atlasSize")) {
        document.atlas.page_size = size->integer(limits::smallest_page, limits::side);
        document.atlas.exact_size = true;
    }
    root.read("gutter", document.atlas.gutter, [](const Json& gutter) { return gutter.integer(0, limits::gutter); });
    Filter filter = Filter::linear;
    root.read("filter", filter, read_filter);

    const std::optional<Json> art = root.find("folder");
    if (art) {
        reading.add_folder(reading.file_named(folder, *art), filter);
    }
    std::vector<ImageRequest> icons;
    for (const Json& icon : art ? root.items("icons") : root.at("icons").items()) {
        icons.push_back(read_icon(icon, icons.size(), folder, reading));
        icons.back().options.filter = filter;
    }
    reading.add_images(std::move(icons));

    const Catalogue catalogue{reading};
    for (const Json& frame : root.at("frames").items()) {
        read_frame(frame, catalogue, reading);
    }
    for (const Json& strategy : root.items("strategies")) {
        document.strategies.push_back(read_strategy(strategy, reading));
    }
}

}  // namespace batchwork
