#include "formats/parse/document_reader.hpp"

#include <algorithm>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/jobs.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/descriptors.hpp"
#include "formats/export/exported_files.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

[[noreturn]] void fail_at(const std::optional<Json>& origin, const Document& document, const std::string& cause) {
    fail("{}: {}", origin ? origin->place() : utf8_of(document.path), cause);
}

}  // namespace

std::vector<Image> DocumentReader::add_images(std::vector<ImageRequest> requests) {
    std::vector<std::filesystem::path> files;
    for (const ImageRequest& request : requests) {
        if (!image_names_.insert(request.options.name).second) {
            fail_at(request.origin, document, fmt::format("there are two images named \"{}\"", request.options.name));
        }
        pixels_ += area_of(request.ready ? request.ready->bitmap.size : request.size);
        if (pixels_ > limits::document_pixels) {
            fail_at(request.origin, document,
                    fmt::format("the images have over {} pixels in all, which is the limit", limits::document_pixels));
        }
        if (!request.draw && !request.ready) {
            files.push_back(request.file);
        }
    }
    const std::vector<std::shared_ptr<const Pixels>> decoded = sources.pixels(files);
    parallel_for(files.size() == requests.size() ? 0 : requests.size(), [&](std::size_t i) {
        if (ImageRequest& request = requests[i]; request.draw) {
            request.ready = std::make_shared<Pixels>(request.draw(request.size), request.options.name);
        }
    });

    ImageStore& store = *Access::impl(document.images);
    std::vector<Image> added;
    auto next_decoded = decoded.begin();
    for (ImageRequest& request : requests) {
        const std::shared_ptr<const Pixels>& pixels = request.ready ? request.ready : *next_decoded++;
        if (const Image earlier = store.find(request.options.name, true)) {
            store.replace(earlier, pixels);
            store.set_options(earlier, std::move(request.options));
            added.push_back(earlier);
        } else {
            added.push_back(store.add(pixels, std::move(request.options)));
        }
    }
    images_.insert(images_.end(), added.begin(), added.end());
    return added;
}

std::vector<Image> DocumentReader::add_folder(const std::filesystem::path& folder, std::optional<Filter> filter,
                                              std::vector<LoadedMap>* maps) {
    FolderListing listing = sources.list(folder);
    for (const std::filesystem::path& packed : leave_out_exports(folder, listing)) {
        document.warnings.push_back(fmt::format("{}: left out the pages that pack wrote there", utf8_of(packed)));
    }
    Descriptors descriptors{folder, filter, *this};
    bool described = false;
    for (const std::filesystem::path& relative : listing.others) {
        if (may_be_descriptor(relative) && !descriptors.uses(folder / relative)) {
            described |=
                descriptors.read(relative, sources.read(folder / relative), folder_tags(relative.parent_path()));
        }
    }
    const std::string unread = listing.unread.empty()
                                   ? ""
                                   : fmt::format("{} pictures in formats that are not read, such as {}",
                                                 listing.unread.size(), utf8_of(listing.unread.front()));
    if (listing.images.empty() && !described) {
        fail("{}: holds no images{}", utf8_of(folder), unread.empty() ? "" : ", only " + unread);
    }
    if (!unread.empty()) {
        document.warnings.push_back(fmt::format("{}: left out {}", utf8_of(folder), unread));
    }
    std::vector<ImageRequest> requests;
    for (ImageFile& image : listing.images) {
        if (!described || !descriptors.uses(image.path)) {
            image.options.filter = filter.value_or(Filter::linear);
            requests.push_back({.options = std::move(image.options), .file = std::move(image.path)});
        }
    }
    std::vector<Image> added = add_images(std::move(requests));
    std::ranges::copy(descriptors.add_frames(), std::back_inserter(added));
    if (maps != nullptr) {
        *maps = descriptors.take_maps();
    }
    return added;
}

Image DocumentReader::image_named(const Json& name) const {
    const std::string wanted = read_label(name);
    if (!has_image(wanted)) {
        const std::vector<std::string_view> known{image_names_.begin(), image_names_.end()};
        name.fail(fmt::format("there is no image \"{}\"{}", wanted, suggestion(wanted, known)));
    }
    return Access::impl(document.images)->find(wanted, true);
}

void DocumentReader::add_font(const std::string& id, const Font& font, const std::optional<Json>& origin) {
    if (!document.fonts.emplace(id, font).second) {
        fail_at(origin, document, fmt::format("there are two fonts named \"{}\"", id));
    }
    document.warnings.insert(document.warnings.end(), font.warnings().begin(), font.warnings().end());
}

Font DocumentReader::font_named(const Json& name) const {
    return value_named(document.fonts, "font", name);
}

const Animation& DocumentReader::animation_named(const Json& name) const {
    const std::string ending = '/' + read_label(name);
    std::vector<std::string_view> matches = keys_of(document.animations);
    std::erase_if(matches, [&](std::string_view whole) { return !whole.ends_with(ending); });
    if (matches.empty() || document.animations.contains(ending.substr(1))) {
        return value_named(document.animations, "animation", name);
    }
    if (matches.size() > 1) {
        name.fail(fmt::format("could be {} or {}; write one of those", in_quotes(matches[0]), in_quotes(matches[1])));
    }
    return document.animations.find(matches[0])->second;
}

std::filesystem::path DocumentReader::file_named(const std::filesystem::path& folder, const Json& name) {
    const std::string_view written = name.text();
    return name.with_location([&] { return sources.resolve(folder, written); });
}

Screen& DocumentReader::add_screen(std::string id, const std::optional<Json>& origin) {
    if (!screen_ids_.insert(id).second) {
        fail_at(origin, document, fmt::format("there are two screens named \"{}\"", id));
    }
    return document.screens.emplace_back(Screen{std::move(id), Scene{document.images}});
}

void check_version(const Json& version, int newest) {
    if (version.integer(1) > newest) {
        version.fail(fmt::format("is {}, but this release reads versions up to {}; use a newer Batchwork",
                                 version.integer(), newest));
    }
}

Filter read_filter(const Json& name) {
    return static_cast<Filter>(name.choice({"linear", "nearest"}));
}

Blend read_blend(const Json& name) {
    return static_cast<Blend>(
        name.choice({name_of(Blend::normal), name_of(Blend::add), name_of(Blend::multiply), name_of(Blend::screen)}));
}

std::string read_label(const Json& value) {
    return value.is_number() ? fmt::format("{}", value.number())
           : value.is_flag() ? fmt::format("{}", value.flag())
                             : std::string{value.text()};
}

glm::vec4 read_four(const Json& list) {
    const std::vector<double> numbers = list.numbers(4);
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

glm::ivec4 read_borders(const Json& list) {
    list.numbers(4);
    const auto side = [parts = list.items()](std::size_t index) { return parts[index].integer(0, limits::side); };
    return {side(0), side(1), side(2), side(3)};
}

Tags read_tags(const Json& object) {
    Tags tags;
    for (const auto& [tag, value] : object.members()) {
        if (!tags.emplace(tag, read_label(value)).second) {
            value.fail("is given twice; remove one");
        }
    }
    return tags;
}

}  // namespace batchwork
