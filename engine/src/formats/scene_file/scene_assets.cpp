#include "formats/scene_file/scene_assets.hpp"

#include <fmt/format.h>

#include <array>
#include <glm/common.hpp>
#include <set>

#include "base/access.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/font/font_file.hpp"
#include "formats/sheet/sheet.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

/// Also applies the properties that a capture records for an image because a PNG cannot store them.
std::shared_ptr<const Pixels> annotated(const Json& image, const Pixels& decoded) {
    Bitmap bitmap = decoded.bitmap;
    image.read("premultiplied", bitmap.premultiplied, &Json::flag);
    Pixels pixels{std::move(bitmap), image.at("file").text()};
    if (const std::optional<Json> source = image.find("home")) {
        source->expect_keys({"page", "size", "at", "turned"});
        pixels.source.page = source->at("page").integer(1);
        source->read("size", pixels.source.page_size, &Json::size);
        source->read("at", pixels.source.at,
                     [](const Json& at) { return glm::clamp(at.pair(), 0.0, double{limits::side}); });
        source->read("turned", pixels.source.rotated, &Json::flag);
    }
    return std::make_shared<Pixels>(std::move(pixels));
}

ImageRequest read_image(const Json& image, Filter filter, const std::filesystem::path& folder,
                        DocumentReader& reading) {
    image.expect_keys(
        {"id", "file", "size", "color", "screen", "tags", "filter", "pivot", "borders", "premultiplied", "home"});
    const std::optional<Json> file = image.find("file");
    ImageRequest request{
        .options = {.name = read_label(file && !image.find("id") ? *file : image.at("id")), .filter = filter},
        .origin = image};
    image.read("tags", request.options.tags, read_tags);
    image.read("filter", request.options.filter, read_filter);
    image.read("pivot", request.options.pivot, &Json::pair);
    image.read("borders", request.options.borders, read_borders);
    if (file.has_value() == image.find("size").has_value()) {
        image.fail(R"(needs either "file" or "size", and not both)");
    }
    if (image.find("screen")) {
        request.size = image.at("size").size();
        request.ready = std::make_shared<Pixels>(request.size, Pixels::Origin::target);
    } else if (file) {
        request.file = reading.file_named(folder, *file);
        if (image.find("premultiplied") || image.find("home")) {
            request.ready = annotated(image, *reading.sources.pixels(std::array{request.file}).front());
        }
    } else {
        Color color;
        image.read("color", color, &Json::color);
        request.size = image.at("size").size();
        request.draw = [color](glm::ivec2 size) { return Bitmap{size, color}; };
    }
    return request;
}

void read_font_entry(const Json& entry, Filter filter, const std::filesystem::path& folder, DocumentReader& reading) {
    entry.expect_keys({"id", "file", "size", "filter", "tags"});
    FontOptions options{.filter = filter, .name = read_label(entry.find("id").value_or(entry.at("file")))};
    entry.read("size", options.size, [](const Json& size) {
        if (size.number() < 1 || size.number() > limits::font_size) {
            size.fail_wrong_type(fmt::format("from 1 to {}", limits::font_size));
        }
        return size.number();
    });
    entry.read("filter", options.filter, read_filter);
    entry.read("tags", options.tags, read_tags);
    const std::filesystem::path file = reading.file_named(folder, entry.at("file"));
    reading.add_font(options.name, read_font(reading.document.images, file, options, reading.sources), entry);
}

Grid read_grid(const Json& entry) {
    const auto one_or_two = [](std::int64_t least) {
        return [least](const Json& value) {
            if (!value.is_number()) {
                value.pair();
            }
            const std::vector<Json> both = value.is_number() ? std::vector{value, value} : value.items();
            return glm::ivec2{both[0].integer(least, limits::side), both[1].integer(least, limits::side)};
        };
    };
    entry.expect_keys({"cell", "margin", "spacing", "count"});
    Grid grid{one_or_two(1)(entry.at("cell"))};
    entry.read("margin", grid.margin, one_or_two(0));
    entry.read("spacing", grid.spacing, one_or_two(0));
    entry.read("count", grid.count, [](const Json& count) { return count.integer(1); });
    return grid;
}

/// The descriptors read so far, each with the prefix that it was given.
using SheetsRead = std::set<std::pair<std::filesystem::path, std::string>>;

void read_sheet_entry(const Json& entry, Filter filter, const std::filesystem::path& folder, SheetsRead& done,
                      DocumentReader& reading) {
    entry.expect_keys({"file", "prefix", "image", "grid", "premultiplied", "fps", "filter", "tags"});
    SheetOptions options{.filter = filter};
    entry.read("prefix", options.prefix, read_label);
    entry.read("image", options.image, [&](const Json& name) { return reading.file_named(folder, name); });
    entry.read("grid", options.grid, read_grid);
    entry.read("premultiplied", options.premultiplied, &Json::flag);
    entry.read("fps", options.frames_per_second, &Json::positive_number);
    entry.read("filter", options.filter, read_filter);
    entry.read("tags", options.tags, read_tags);
    const std::filesystem::path file = reading.file_named(folder, entry.at("file"));
    if (done.contains({file.lexically_normal(), options.prefix})) {
        return;  // Another file of its multipack has already loaded it.
    }
    const SheetFile sheet = read_sheet(file, options, reading.sources, reading.document.warnings);
    for (const SheetFile::Page& page : sheet.pages) {
        if (page.descriptor != file) {
            done.emplace(page.descriptor.lexically_normal(), options.prefix);
        }
    }
    add_sheet(sheet, utf8_of(file.lexically_proximate(folder).replace_extension()), options, entry, reading);
}

}  // namespace

void read_assets(const Json& root, Filter filter, const std::filesystem::path& folder, DocumentReader& reading) {
    std::vector<ImageRequest> images;
    for (const Json& image : root.items("images")) {
        images.push_back(read_image(image, filter, folder, reading));
    }
    reading.add_images(std::move(images));
    SheetsRead sheets;
    for (const Json& sheet : root.items("sheets")) {
        read_sheet_entry(sheet, filter, folder, sheets, reading);
    }
    for (const Json& font : root.items("fonts")) {
        read_font_entry(font, filter, folder, reading);
    }
}

}  // namespace batchwork
