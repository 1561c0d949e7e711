#include "formats/scene_atlas.hpp"

#include "batchwork/error.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {

void read_atlas(const Json& atlas, const std::filesystem::path& /*folder*/, Reading& reading) {
    atlas.expect_keys(
        {"pageSize", "gutter", "exactSize", "powerOfTwo", "rotate", "mipmaps", "apart", "maxResidentBytes"});
    const auto from = [](std::int64_t least, std::int64_t most) {
        return [=](const Json& value) { return value.integer(least, most); };
    };
    AtlasOptions& options = reading.document.atlas;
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
    try {
        validate({.atlas = options});
    } catch (const Error& error) {
        atlas.fail(error.what());
    }
}

}  // namespace batchwork
