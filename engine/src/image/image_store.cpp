#include "image/image_store.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "batchwork/limits.hpp"
#include "frame/frame.hpp"

namespace batchwork {

namespace {

bool is_cache(const ImageEntry& entry) {
    return entry && entry.pixels->origin == Pixels::Origin::cache;
}

}  // namespace

Image ImageStore::add(std::shared_ptr<const Pixels> pixels, ImageOptions options) {
    if (free_.empty()) {
        if (entries_.size() == limits::images) {
            fail("{}: there are {} images already, which is the limit", options.name, limits::images);
        }
        free_.push_back(entries_.size());
        entries_.push_back({nullptr, nullptr, first_generation(this)});
        shapes_.resize(entries_.size());
    }
    const Image image{free_.back(), entries_[free_.back()].generation};
    free_.pop_back();
    set_pixels(image.index, std::move(pixels));
    set_options(image, std::move(options));
    return image;
}

void ImageStore::replace(Image image, std::shared_ptr<const Pixels> pixels) {
    const Pixels& old = *at(image).pixels;
    if (&old != pixels.get() && (old.is_gpu_drawn() || old.source != pixels->source || old.bitmap != pixels->bitmap)) {
        if (old.quad() != pixels->quad() || old.bitmap.size != pixels->bitmap.size || old.opaque != pixels->opaque) {
            journal_.record(image.index, ImageChange::shape);
        }
        set_pixels(image.index, std::move(pixels));
    }
}

void ImageStore::set_options(Image image, ImageOptions options) {
    if (const auto& old = at(image).options) {
        if (*old == options) {
            return;
        }
        if (old->filter != options.filter) {
            journal_.record(image.index, ImageChange::picture);
        }
        if (old->borders != options.borders) {
            journal_.record(image.index, ImageChange::shape);
        }
        forget_name(image);
    }
    if (!options.name.empty()) {
        named_.emplace(options.name, image);
    }
    entries_[image.index].options = std::make_shared<const ImageOptions>(std::move(options));
    journal_.record(image.index, ImageChange::entry);
}

void ImageStore::remove(Image image) {
    forget_name(image);
    std::erase_if(target_passes, [&](const auto& pass) { return pass->target == image; });
    caches_ -= is_cache(entries_[image.index]) ? 1 : 0;
    entries_[image.index] = {nullptr, nullptr, image.generation + 1};
    shapes_[image.index].generation = image.generation + 1;
    free_.push_back(image.index);
    for (const ImageChange kind :
         {ImageChange::entry, ImageChange::picture, ImageChange::shape, ImageChange::removal}) {
        journal_.record(image.index, kind);
    }
}

const ImageEntry& ImageStore::at(Image image) const {
    if (!contains(entries_, image)) {
        fail("the image handle is empty, was removed, or belongs to other Images");
    }
    return entries_[image.index];
}

ImageList ImageStore::entries_to_lay_out(bool caches) const {
    ImageList list = entries_;
    if (!caches && has_caches()) {
        std::ranges::replace_if(list, is_cache, ImageEntry{});
    }
    return list;
}

Image ImageStore::find(std::string_view name) const {
    const auto found = named_.lower_bound(name);
    return found != named_.end() && found->first == name ? found->second : Image{};
}

void ImageStore::set_pixels(std::uint32_t index, std::shared_ptr<const Pixels> pixels) {
    shapes_[index] = {pixels->quad(), pixels->bitmap.size, glm::length(glm::vec2{pixels->bitmap.size}),
                      entries_[index].generation};
    if (pixels->opaque != opaque_rect_of(*opaque_, index)) {
        if (opaque_.use_count() != 1) {
            opaque_ = std::make_shared<std::vector<glm::vec4>>(*opaque_);
        }
        opaque_->resize(entries_.size());
        (*opaque_)[index] = pixels->opaque;
    }
    journal_.record(index, ImageChange::picture);
    std::erase_if(target_passes, [&](const auto& pass) { return pass->target.index == index; });
    caches_ -= is_cache(entries_[index]) ? 1 : 0;
    entries_[index].pixels = std::move(pixels);
    caches_ += is_cache(entries_[index]) ? 1 : 0;
    journal_.record(index, ImageChange::entry);
}

void ImageStore::forget_name(Image image) {
    const auto [first, last] = named_.equal_range(at(image).options->name);
    const auto found = std::find_if(first, last, [&](const auto& named) { return named.second == image; });
    if (found != last) {
        named_.erase(found);
    }
}

}  // namespace batchwork
