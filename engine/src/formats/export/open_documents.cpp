#include <algorithm>
#include <set>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/export.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

/// Reading a known name again replaces the image's pixels and tags. The only change allowed is additional tags.
void check_shared_images(Images& images, const ImageList& before, const fs::path& path) {
    for (std::uint32_t index = 0; index < before.size(); ++index) {
        const ImageEntry& old = before[index];
        const ImageEntry& now = Access::impl(images)->entries()[index];
        if (old && now && old.pixels != now.pixels && old.pixels->bitmap != now.pixels->bitmap) {
            fail(
                "{}: has an image \"{}\", and an earlier input has another of that name; rename one, or name a folder "
                "that holds both",
                utf8_of(path), old.options->name);
        }
        if (old && now && old.options != now.options) {
            ImageOptions options = *old.options;
            options.tags.insert(now.options->tags.begin(), now.options->tags.end());
            images.set_options({index, now.generation}, std::move(options));
        }
    }
}

/// Two folders' own images are not in one folder, though both are tagged ".".
void qualify_folder_tags(Images& images, std::size_t first_new, const std::string& folder) {
    for (const Image image : images.all()) {
        ImageOptions options = images.options(image);
        if (const auto tag = options.tags.find("folder"); image.index >= first_new && tag != options.tags.end()) {
            tag->second = tag->second == "." ? folder : folder + "/" + tag->second;
            images.set_options(image, std::move(options));
        }
    }
}

void append_document(Document& all, Document part, std::set<std::string>& screen_ids) {
    for (Screen& screen : part.screens) {
        const std::string id = screen.id;
        for (int number = 2; !screen_ids.insert(screen.id).second; ++number) {
            screen.id = fmt::format("{}#{}", id, number);
        }
        all.screens.push_back(std::move(screen));
    }
    if (all.atlas == AtlasOptions{}) {
        all.atlas = part.atlas;
    } else if (part.atlas != AtlasOptions{} && part.atlas != all.atlas) {
        all.warnings.push_back(fmt::format("{}: its atlas options give way to an earlier input's", utf8_of(part.path)));
    }
    all.fonts.merge(part.fonts);
    all.animations.merge(part.animations);
    all.plan = all.plan ? all.plan : part.plan;
    std::ranges::move(part.strategies, std::back_inserter(all.strategies));
    std::ranges::move(part.warnings, std::back_inserter(all.warnings));
    std::ranges::move(part.files, std::back_inserter(all.files));
}

}  // namespace

Document open_documents(std::span<const fs::path> paths) {
    if (paths.empty()) {
        fail("there is no input to open");
    }
    Document all;
    all.path = paths.front();
    std::set<std::string> screen_ids;
    for (const fs::path& path : paths) {
        const ImageList before = Access::impl(all.images)->entries();
        Document part;
        part.path = path;
        part.images = all.images;
        part.reload();
        check_shared_images(all.images, before, path);
        if (std::error_code ignored; paths.size() > 1 && fs::is_directory(path, ignored)) {
            qualify_folder_tags(all.images, before.size(), part.screens.front().id);
        }
        append_document(all, std::move(part), screen_ids);
    }
    return all;
}

}  // namespace batchwork
