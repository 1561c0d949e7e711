#include "formats/scene_file/scene_atlas.hpp"

#include <fmt/format.h>

#include "batchwork/error.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/export/manifest.hpp"

namespace batchwork {

void read_atlas(const Json& atlas, const std::filesystem::path& folder, DocumentReader& reading) {
    atlas.expect_keys(
        {"pageSize", "gutter", "exactSize", "powerOfTwo", "rotate", "mipmaps", "apart", "maxResidentBytes", "plan"});
    const auto from = [](std::int64_t least, std::int64_t most) {
        return [=](const Json& value) { return value.integer(least, most); };
    };
    AtlasOptions& options = reading.document.atlas;
    Plan& plan = reading.document.plan;
    if (const std::optional<Json> name = atlas.find("plan")) {
        const std::filesystem::path file = reading.file_named(folder, *name);
        plan = std::make_shared<const SavedPlan>(read_manifest(reading.sources.read(file), utf8_of(file)).plan);
        options.page_size = plan->page_size;
        options.gutter = plan->gutter;
        options.mipmaps = plan->mipmaps;
    }
    atlas.read("pageSize", options.page_size, from(limits::smallest_page, limits::side));
    atlas.read("gutter", options.gutter, from(0, limits::gutter));
    atlas.read("exactSize", options.exact_size, &Json::flag);
    atlas.read("powerOfTwo", options.power_of_two, &Json::flag);
    atlas.read("rotate", options.rotate, &Json::flag);
    atlas.read("mipmaps", options.mipmaps, from(0, limits::mipmaps));
    atlas.read("maxResidentBytes", options.max_resident_bytes, from(0, std::int64_t{1} << 48));
    for (const Json& group : atlas.items("apart")) {
        options.apart.emplace_back(group.text());
    }
    if (plan && !plan->suits({.strategy = plan->strategy, .atlas = options})) {
        atlas.fail(fmt::format(
            "its plan was made for page size {}, gutter {} and {} mipmap levels; leave those out, or pack again",
            plan->page_size, plan->gutter, plan->mipmaps));
    }
    atlas.with_location([&] { validate({.atlas = options}); });
}

}  // namespace batchwork
