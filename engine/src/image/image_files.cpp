#include "image/image_files.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/fail.hpp"
#include "base/jobs.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "image/decoding.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

/// `inside` holds the real paths of the folders that lead here, so that a link back to one is not followed.
void list_into(FolderListing& listing, const fs::path& root, const fs::path& relative, std::set<fs::path> inside) {
    const fs::path folder = relative.empty() ? root : root / relative;
    if (!inside.insert(fs::canonical(folder)).second) {
        return;
    }
    listing.folders.push_back(folder);
    for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
        const fs::path name = entry.path().filename();
        const ImageExtension extension = image_extension(name);
        std::error_code broken_link;
        if (utf8_of(name).starts_with('.')) {
            continue;
        }
        if (entry.is_directory(broken_link)) {
            list_into(listing, root, relative / name, inside);
        } else if (extension == ImageExtension::read) {
            listing.images.push_back({entry.path(), {.name = utf8_of(relative / name), .tags = folder_tags(relative)}});
        } else if (extension == ImageExtension::refused) {
            listing.unread.push_back(entry.path());
        } else if (entry.is_regular_file(broken_link)) {
            listing.others.push_back(relative / name);
        }
    }
}

}  // namespace

Tags folder_tags(const fs::path& relative) {
    return {{"folder", relative.empty() ? "." : utf8_of(relative)}};
}

FolderListing list_folder(const fs::path& folder) {
    FolderListing listing;
    try {
        list_into(listing, folder, {}, {});
    } catch (const fs::filesystem_error& error) {
        fail("{}: cannot be read: {}", utf8_of(error.path1().empty() ? folder : error.path1()), error.code().message());
    }
    std::ranges::sort(
        listing.images, {}, [](const ImageFile& file) -> const auto& { return file.options.name; });
    std::ranges::sort(listing.unread);
    std::ranges::sort(listing.others);
    return listing;
}

std::vector<std::shared_ptr<const Pixels>> load_pixels(std::span<const fs::path> files) {
    std::vector<std::string> bytes(files.size());
    std::vector<std::size_t> areas(files.size());
    parallel_for(files.size(), [&](std::size_t i) {
        bytes[i] = read_file(files[i]);
        areas[i] = area_of(encoded_size(bytes[i], utf8_of(files[i])));
    });
    std::size_t total = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        total += areas[i];
        if (total > limits::document_pixels) {
            fail("{}: brings the images past the limit of {} pixels in all", utf8_of(files[i]),
                 limits::document_pixels);
        }
    }
    std::vector<std::shared_ptr<const Pixels>> pixels(files.size());
    parallel_for(files.size(), [&](std::size_t i) {
        const std::string name = utf8_of(files[i]);
        pixels[i] = std::make_shared<Pixels>(decode_image(std::exchange(bytes[i], {}), name), name);
    });
    return pixels;
}

}  // namespace batchwork
