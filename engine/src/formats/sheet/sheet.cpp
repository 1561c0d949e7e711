#include "formats/sheet/sheet.hpp"

#include <glm/common.hpp>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/jobs.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/sheet/pages.hpp"
#include "image/bitmap.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

/// Pixels that overhang the original size are kept: the image grows to hold them.
Cut cut_of(const SheetFile::Frame& frame) {
    Cut cut = frame.cut;
    cut.offset = glm::max(cut.offset, 0);
    return cut;
}

void check_frames(const SheetFile& sheet, std::span<const SourcePage> pages) {
    std::size_t pixels = 0;
    for (const SheetFile::Frame& frame : sheet.frames) {
        const auto place = [&] {
            return fmt::format("{}: frame {}", utf8_of(sheet.pages[frame.page].descriptor), in_quotes(frame.name));
        };
        if (!pages[frame.page].holds(frame.cut.rect)) {
            fail("{} {}", place(), describe_out_of_bounds(pages[frame.page], frame.cut.rect));
        }
        const glm::ivec2 size = cut_of(frame).image_size();
        if (std::max(size.x, size.y) > limits::side) {
            check_image_size(place(), size.x, size.y);
        }
        pixels += area_of(size);
        if (pixels > limits::document_pixels) {
            fail("{} brings the frames past the limit of {} pixels in all", place(), limits::document_pixels);
        }
    }
}

/// Two borders that face each other never cross.
glm::ivec4 borders_within(glm::ivec4 borders, glm::ivec2 size) {
    const glm::ivec2 leading = glm::clamp({borders.x, borders.y}, glm::ivec2{0}, size);
    return {leading, glm::clamp({borders.z, borders.w}, glm::ivec2{0}, size - leading)};
}

std::vector<ImageRequest> cut_frames(const SheetFile& sheet, const SheetOptions& options, SourceFiles& sources) {
    if (!(options.frames_per_second > 0)) {
        fail("{}: the frames per second are {}, but must be above 0", utf8_of(sheet.path), options.frames_per_second);
    }
    const std::vector<SourcePage> pages = load_pages(sources, page_files(sheet));
    check_frames(sheet, pages);
    std::vector<ImageRequest> frames(sheet.frames.size());
    parallel_for(frames.size(), [&](std::size_t i) {
        const SheetFile::Frame& frame = sheet.frames[i];
        const SheetFile::Page& page = sheet.pages[frame.page];
        const Cut cut = cut_of(frame);
        Bitmap bitmap = cut_bitmap(pages[frame.page], cut);
        bitmap.premultiplied = options.premultiplied.value_or(page.premultiplied);
        frames[i].options = {options.prefix + frame.name, options.tags, options.filter.value_or(page.filter),
                             frame.pivot, borders_within(frame.borders, bitmap.size)};
        frames[i].ready = pixels_from(pages[frame.page], cut, std::move(bitmap));
    });
    return frames;
}

void add_animations(const SheetFile& sheet, std::span<const Image> frames, const std::string& prefix,
                    double frames_per_second, std::map<std::string, Animation, std::less<>>& animations) {
    for (const SheetFile::Sequence& sequence : sheet.sequences) {
        Animation animation{.frames = {}, .loop = sequence.loop};
        for (const std::size_t frame : sequence.frames) {
            const double seconds = sheet.frames[frame].seconds;
            animation.frames.push_back({frames[frame], seconds > 0 ? seconds : 1 / frames_per_second});
        }
        animations.emplace(prefix + sequence.name, std::move(animation));
    }
}

}  // namespace

std::vector<Image> add_sheet(const SheetFile& sheet, const std::string& id, const SheetOptions& options,
                             const std::optional<Json>& origin, DocumentReader& reading) {
    std::vector<ImageRequest> requests = cut_frames(sheet, options, reading.sources);
    for (ImageRequest& request : requests) {
        request.origin = origin;
        if (origin && reading.has_image(request.options.name)) {
            origin->fail(fmt::format(R"(there are two images named {}; give this sheet a "prefix")",
                                     in_quotes(request.options.name)));
        }
    }
    std::vector<Image> frames = reading.add_images(std::move(requests));
    add_animations(sheet, frames, id + '/', options.frames_per_second, reading.document.animations);
    return frames;
}

Sheet load_sheet(const Images& images, const std::filesystem::path& file, const SheetOptions& options) {
    SourceFiles sources;
    Sheet loaded;
    const SheetFile sheet = read_sheet(file, options, sources, loaded.warnings);
    ImageStore& store = *Access::impl(images);
    try {
        for (ImageRequest& frame : cut_frames(sheet, options, sources)) {
            loaded.frames.push_back(store.add(std::move(frame.ready), std::move(frame.options)));
        }
    } catch (const Error&) {
        for (const Image frame : loaded.frames) {
            store.remove(frame);
        }
        throw;
    }
    add_animations(sheet, loaded.frames, "", options.frames_per_second, loaded.animations);
    loaded.scale = sheet.scale;
    return loaded;
}

const Animation& Sheet::animation(std::string_view name) const {
    const auto found = animations.find(name);
    if (found == animations.end()) {
        fail("the sheet has no animation {}{}", in_quotes(name), suggestion(name, keys_of(animations)));
    }
    return found->second;
}

}  // namespace batchwork
