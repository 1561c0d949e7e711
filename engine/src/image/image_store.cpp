#include "image/image_store.hpp"

#include <algorithm>
#include <tuple>

#include <glm/geometric.hpp>

#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "frame/frame.hpp"

namespace batchwork {

namespace {

/// Returns the pixels for writing if nothing else holds them, and otherwise null. None are constant when made.
Pixels* if_unshared(const std::shared_ptr<const Pixels>& pixels) {
    return pixels.use_count() == 1 ? const_cast<Pixels*>(pixels.get()) : nullptr;
}

/// All that counts as an `ImageChange::shape` when it changes.
auto shape_of(const Pixels& pixels) {
    return std::tuple{pixels.quad(), pixels.bitmap.size, pixels.opaque, pixels.emits_light};
}

}  // namespace

Image ImageStore::add(std::shared_ptr<const Pixels> pixels, ImageOptions options) {
    if (free_.empty()) {
        if (entries_.size() == limits::images) {
            fail("{}: there are {} images already, which is the limit", options.name, limits::images);
        }
        free_.push_back(entries_.size());
        entries_.push_back({nullptr, nullptr, first_generation_});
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
        if (shape_of(old) != shape_of(*pixels)) {
            journal_.record(image.index, ImageChange::shape);
        }
        spare_pixels_.erase(image.index);
        set_pixels(image.index, std::move(pixels));
    }
}

void ImageStore::patch(Image image, glm::ivec2 at, const Bitmap& part) {
    std::shared_ptr<const Pixels>& pixels = entries_[image.index].pixels;
    if (if_unshared(pixels) == nullptr) {
        std::shared_ptr<const Pixels>& spare = spare_pixels_[image.index];
        if (Pixels* reusable = if_unshared(spare)) {
            reusable->catch_up_with(*pixels);
        } else {
            spare = std::make_shared<Pixels>(*pixels);
        }
        std::swap(pixels, spare);
    }
    const auto shape_before = shape_of(*pixels);
    if_unshared(pixels)->patch(at, part);
    if (shape_of(*pixels) != shape_before) {
        journal_.record(image.index, ImageChange::shape);
    }
    set_pixels(image.index, pixels);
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
        places_among_named_.edit(image.index) = named_.emplace(options.name, image);
    }
    for (const auto& [tag, value] : options.tags) {
        tag_names_.insert(tag);
    }
    entries_[image.index].options = std::make_shared<const ImageOptions>(std::move(options));
    journal_.record(image.index, ImageChange::entry);
}

void ImageStore::remove(Image image) {
    free_slot(image);
    for (const ImageChange kind : {ImageChange::picture, ImageChange::shape, ImageChange::removal}) {
        journal_.record(image.index, kind);
    }
}

void ImageStore::free_slot(Image image) {
    forget_name(image);
    std::erase_if(target_passes, [&](const auto& pass) { return pass->target == image; });
    spare_pixels_.erase(image.index);
    entries_[image.index] = {nullptr, nullptr, image.generation + 1};
    shapes_[image.index].generation = image.generation + 1;
    free_.push_back(image.index);
    journal_.record(image.index, ImageChange::entry);
}

void ImageStore::remove_retired() {
    std::erase_if(retired_, [&](const auto& retired) {
        const auto& [image, lease] = retired;
        const bool is_unused = lease.expired();
        if (is_unused && contains(entries_, image)) {
            free_slot(image);  // No node shows it, so only layouts need to know.
        }
        return is_unused;
    });
}

bool ImageStore::has_issued(Image image) const {
    return image.index < entries_.size() &&
           image.generation - first_generation_ <= entries_[image.index].generation - first_generation_;
}

const ImageEntry& ImageStore::at(Image image) const {
    if (!contains(entries_, image)) {
        fail("the image handle is empty, was removed, or belongs to other Images");
    }
    return entries_[image.index];
}

ImageList ImageStore::entries_to_lay_out(bool caches) const {
    ImageList list(entries_.size());
    std::ranges::transform(entries_, list.begin(), [&](const ImageEntry& it) { return entry_to_lay_out(it, caches); });
    return list;
}

Image ImageStore::find(std::string_view name, bool among_group_pictures) const {
    const auto [first, last] = named_.equal_range(name);
    const auto found = std::find_if(first, last, [&](const auto& named) {
        return among_group_pictures || !entries_[named.second.index].pixels->is_group_picture();
    });
    return found != last ? found->second : Image{};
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
    entries_[index].pixels = std::move(pixels);
    journal_.record(index, ImageChange::entry);
}

void ImageStore::forget_name(Image image) {
    if (!at(image).options->name.empty()) {
        named_.erase(places_among_named_[image.index]);
    }
}

}  // namespace batchwork
