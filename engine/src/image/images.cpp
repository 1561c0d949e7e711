#include "batchwork/images.hpp"

#include "base/fail.hpp"
#include "batchwork/files.hpp"
#include "image/bitmap.hpp"
#include "image/image_files.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

std::string_view name_in_errors(const ImageOptions& options) {
    return options.name.empty() ? "bitmap" : std::string_view{options.name};
}

std::shared_ptr<const Pixels> pixels_of(Bitmap bitmap, const ImageOptions& options) {
    return std::make_shared<Pixels>(std::move(bitmap), name_in_errors(options));
}

}  // namespace

Images::Images() : impl_{std::make_shared<ImageStore>()} {}

Image Images::load(const std::filesystem::path& file, ImageOptions options) {
    if (options.name.empty()) {
        options.name = utf8_of(file);
    }
    return add(load_image(file), std::move(options));
}

Image Images::add(Bitmap bitmap, ImageOptions options) {
    std::shared_ptr<const Pixels> pixels = pixels_of(std::move(bitmap), options);
    return impl_->add(std::move(pixels), std::move(options));
}

Image Images::add_target(glm::ivec2 size, ImageOptions options) {
    check_image_size(options.name.empty() ? "target" : options.name, size.x, size.y);
    return impl_->add(std::make_shared<Pixels>(size, Pixels::Origin::target), std::move(options));
}

std::vector<Image> Images::load_folder(const std::filesystem::path& folder, Filter filter) {
    std::vector<ImageFile> files = list_folder(folder).images;
    std::vector<std::filesystem::path> paths;
    paths.reserve(files.size());
    for (const ImageFile& file : files) {
        paths.push_back(file.path);
    }
    std::vector<Image> loaded;
    for (std::shared_ptr<const Pixels>& pixels : load_pixels(paths)) {
        ImageOptions& options = files[loaded.size()].options;
        options.filter = filter;
        loaded.push_back(impl_->add(std::move(pixels), std::move(options)));
    }
    return loaded;
}

void Images::replace(Image image, Bitmap bitmap) {
    if (impl_->at(image).pixels->origin != Pixels::Origin::target) {
        return impl_->replace(image, pixels_of(std::move(bitmap), options(image)));
    }
    check_bitmap(name_in_errors(options(image)), bitmap);
    auto target = std::make_shared<Pixels>(bitmap.size, Pixels::Origin::target);
    target->patch({0, 0}, bitmap);
    impl_->replace(image, std::move(target));
}

void Images::update(Image image, glm::ivec2 at, const Bitmap& part) {
    const std::string_view name = name_in_errors(options(image));
    check_bitmap(std::string{name} + ": the new part", part);
    if (impl_->at(image).pixels->is_gpu_drawn()) {
        fail("{}: is a render target, so draw into it or replace it whole", name);
    }
    if (const glm::ivec2 whole = size(image); std::min(at.x, at.y) < 0 || !fits_in(at, whole - part.size)) {
        fail("{}: is {}x{} pixels, so a part of {}x{} does not fit at {}, {}", name, whole.x, whole.y, part.size.x,
             part.size.y, at.x, at.y);
    }
    impl_->patch(image, at, part);
}

void Images::set_options(Image image, ImageOptions options) {
    impl_->set_options(image, std::move(options));
}

void Images::remove(Image image) {
    impl_->remove(image);
}

bool Images::contains(Image image) const {
    return batchwork::contains(impl_->entries(), image);
}

Image Images::find(std::string_view name) const {
    return impl_->find(name, false);
}

std::vector<Image> Images::all() const {
    std::vector<Image> images;
    for (std::uint32_t index = 0; index < impl_->entries().size(); ++index) {
        if (const ImageEntry& entry = impl_->entries()[index]; entry && !entry.pixels->is_group_picture()) {
            images.push_back({index, entry.generation});
        }
    }
    return images;
}

const Bitmap& Images::bitmap(Image image) const {
    return impl_->at(image).pixels->bitmap;
}

const ImageOptions& Images::options(Image image) const {
    return *impl_->at(image).options;
}

}  // namespace batchwork
