#include "gl/textures/page_textures.hpp"

#include <algorithm>
#include <utility>

#include "atlas/layout/compose.hpp"
#include "base/fail.hpp"

namespace batchwork {
namespace {

/// Updating the mipmaps of one rectangle costs about as much as recomputing this many texels with the whole texture.
constexpr std::size_t texels_per_mipmap_update = std::size_t{64} * 64;
/// A large cell is uploaded in strips of about this many texels, so that composing it takes little memory.
constexpr int texels_per_strip = 256 * 1024;

std::size_t patched_area(std::span<const Pixels::Patch> patches) {
    std::size_t area = 0;
    for (const Pixels::Patch& patch : patches) {
        area += area_of(patch.rect.size);
    }
    return area;
}

void check_fits_device(const Layout& layout, const Texture& texture, int longest_side) {
    if (fits_in(texture.size, glm::ivec2{longest_side})) {
        return;
    }
    const auto image = std::ranges::find_if(layout.placements, [&](const Placement& place) {
        return place.page != no_index && std::ranges::count(texture.pages, place.page) != 0;
    });
    fail("\"{}\" is on a page of {}x{}, but this device's textures end at {}; use smaller images",
         layout.images[image - layout.placements.begin()].options->name, texture.size.x, texture.size.y, longest_side);
}

}  // namespace

void PageTextures::update(const AtlasSource& source, std::span<const std::uint32_t> needed, FrameStats& stats) {
    follow_changes(source);
    stats.table_bytes += regions_.upload();
    TextureTransfer transfer{gl_, read_framebuffer_, draw_framebuffer_};
    for (const std::uint32_t number : needed) {
        if (textures_[number].ready_at != followed_at_) {
            const Texture& texture = source.binding.textures[number];
            ArrayTexture& storage = place_pages(source, number, transfer).texture;
            storage.set_filter(transfer, texture.nearest);
            stats.texture_bytes += write_pending(source, texture, storage, transfer);
            textures_[number].ready_at = followed_at_;
        }
    }
}

void PageTextures::follow_changes(const AtlasSource& source) {
    const Layout& layout = source.layout;
    const ChangeJournal& journal = source.images.journal();
    const bool is_new = std::exchange(layout_bound_at_, layout.bound_at) != layout.bound_at;
    if (!is_new && !layout.edited_images.any_since(followed_at_) &&
        !journal.any_since(followed_at_, ImageChange::picture)) {
        return;
    }
    const auto extend = [is_new](auto& held, const auto& listed) {
        held.reserve(is_new ? listed.capacity() : 0);
        held.resize(std::max(held.size(), listed.size()));
    };
    extend(textures_, source.binding.textures);
    extend(pages_, layout.pages);
    extend(images_, layout.images);
    regions_.extend(layout);

    const auto page = [&](std::uint32_t number) { follow_page(source, number); };
    const auto image = [&](std::uint32_t index) { follow_image(source, index); };
    if (is_new) {
        for (std::uint32_t number = 0; number < pages_.size(); ++number) {
            page(number);
        }
        for (std::uint32_t index = 0; index < images_.size(); ++index) {
            image(index);
        }
    } else {
        layout.edited_pages.for_each_since(followed_at_, page);
        layout.edited_images.for_each_since(followed_at_, image);
        journal.for_each_since(followed_at_, ImageChange::picture, image);
    }
    if (layout.edited_pages.any_since(followed_at_)) {  // Their arrays may have changed size, or closed a gap.
        for (const std::uint32_t texture : source.binding.shared_textures()) {
            std::ranges::for_each(source.binding.textures[texture].pages, page);
        }
    }
    followed_at_ = close_version();
}

void PageTextures::follow_page(const AtlasSource& source, std::uint32_t page) {
    if (page < source.layout.pages.size() && source.layout.pages[page].in_use()) {
        regions_.set_page(source.binding, page);
    } else if (page != no_index) {
        pages_[page].storage.reset();
    }
}

void PageTextures::follow_image(const AtlasSource& source, std::uint32_t image) {
    if (image >= images_.size()) {
        return;
    }
    HeldImage& held = images_[image];
    const Placement place = image < source.layout.placements.size() ? source.layout.placements[image] : Placement{};
    if (held.placement != place) {
        held.placement = {};  // Another image may now take its old cell.
    }
    if (place.page != no_index) {
        regions_.set_image(source.layout, image);
        if (std::exchange(held.pending_on, place.page) != place.page) {
            pages_[place.page].pending.push_back(image);
        }
    }
}

/// A layer is not free while the page that was there has yet to be copied out of it.
bool PageTextures::can_hold(const Storage& storage, const Texture& texture) const {
    if (storage.texture.size != texture.size || storage.pages.size() != texture.pages.size()) {
        return false;
    }
    for (std::uint32_t layer = 0; layer < texture.pages.size(); ++layer) {
        const std::uint32_t before = storage.pages[layer];
        if (before != no_index && before != texture.pages[layer] && texture.pages[layer] != no_index &&
            pages_[before].storage.get() == &storage && pages_[before].layer == layer) {
            return false;
        }
    }
    return true;
}

/// Gives the texture storage of the right size, and brings each of its pages there.
PageTextures::Storage& PageTextures::place_pages(const AtlasSource& source, std::uint32_t number,
                                                 TextureTransfer& transfer) {
    const Texture& texture = source.binding.textures[number];
    std::shared_ptr<Storage> storage = textures_[number].storage.lock();
    if (!storage || !can_hold(*storage, texture)) {
        check_fits_device(source.layout, texture, source.images.longest_texture_side);
        storage = std::make_shared<Storage>(
            Storage{{transfer, texture.size, static_cast<int>(texture.pages.size()), source.layout.options.mipmaps},
                    std::vector(texture.pages.size(), no_index)});
        textures_[number] = {storage, storage->texture.name()};
    }
    for (std::uint32_t layer = 0; layer < texture.pages.size(); ++layer) {
        const std::uint32_t page = texture.pages[layer];
        if (page == no_index || (pages_[page].storage == storage && pages_[page].layer == layer)) {
            continue;
        }
        HeldPage& held = pages_[page];
        const Page& wanted = source.layout.pages[page];
        const bool is_covered = wanted.size == texture.size &&
                                (wanted.own || (held.storage && fits_in(wanted.size, held.storage->texture.size)));
        if (!is_covered) {
            storage->texture.clear(transfer, static_cast<int>(layer));
        }
        if (held.storage) {
            storage->texture.copy(transfer, static_cast<int>(layer), held.storage->texture,
                                  static_cast<int>(held.layer), wanted.size);
        }
        held.storage = storage;
        held.layer = layer;
        storage->pages[layer] = page;
    }
    return *storage;
}

std::size_t PageTextures::write_pending(const AtlasSource& source, const Texture& texture, const ArrayTexture& storage,
                                        TextureTransfer& transfer) {
    const std::vector<Placement>& placements = source.layout.placements;
    std::size_t bytes = 0;
    bool is_one_image = false;
    written_.clear();
    for (const std::uint32_t page : texture.pages) {
        if (page == no_index) {
            continue;
        }
        is_one_image = source.layout.pages[page].own;
        std::vector<std::uint32_t>& pending = pages_[page].pending;
        std::erase_if(pending, [&](std::uint32_t image) {
            const bool is_listed_here = images_[image].pending_on == page;
            images_[image].pending_on = is_listed_here ? no_index : images_[image].pending_on;
            return !is_listed_here || image >= placements.size() || placements[image].page != page;
        });
        // Images that share a cell then follow one another, and the cell is written for the first only.
        std::ranges::sort(pending, {}, [&](std::uint32_t it) {
            return std::pair{placements[it].at.y, placements[it].at.x};
        });
        for (std::size_t i = 0; i < pending.size(); ++i) {
            const std::uint32_t image = pending[i];
            if (i != 0 && placements[image] == placements[pending[i - 1]]) {
                images_[image] = {placements[image], source.layout.images[image].pixels->hash};
            } else {
                bytes += write_image(source, image, storage, transfer);
            }
        }
        pending.clear();
    }

    std::size_t mipmap_cost = 0;
    for (const Written& written : written_) {
        mipmap_cost += area_of(written.rect.size) + texels_per_mipmap_update;
    }
    if (mipmap_cost != 0 && (is_one_image || mipmap_cost > area_of(storage.size) * storage.layers)) {
        storage.update_all_mipmaps(transfer);
    } else {
        std::ranges::for_each(written_,
                              [&](const Written& it) { storage.update_mipmaps(transfer, it.layer, it.rect); });
    }
    return bytes;
}

std::size_t PageTextures::write_image(const AtlasSource& source, std::uint32_t image, const ArrayTexture& storage,
                                      TextureTransfer& transfer) {
    const Layout& layout = source.layout;
    const Placement& place = layout.placements[image];
    const Pixels& pixels = *layout.images[image].pixels;
    const auto layer = static_cast<int>(pages_[place.page].layer);
    const Targets::Target* target = source.targets.find(image, pixels);
    const Version drawn_at = target != nullptr ? target->drawn_at : 0;
    const HeldImage before = std::exchange(images_[image], {place, pixels.hash, drawn_at});
    const bool is_in_place = before.placement == place;
    if (is_in_place && before.pixels == pixels.hash && before.drawn_at == drawn_at) {
        return 0;
    }

    std::size_t texels = 0;
    const auto upload = [&](const Rect& part) {
        const int rows = texels_per_strip / std::max(part.size.x, 1);
        for (int y = part.at.y; y < part.end().y && part.size.x != 0; y += rows) {
            const Rect strip = intersection(part, {{part.at.x, y}, {part.size.x, rows}});
            scratch_.resize(std::max(scratch_.size(), area_of(strip.size)));
            compose_cell(layout, image, strip, {}, scratch_.data(), strip.size.x);
            storage.write(transfer, layer, strip, scratch_.data());
            written_.push_back({layer, strip});
        }
        texels += area_of(part.size);
    };
    if (drawn_at != 0) {
        storage.write(transfer, layer, layout.rect_of(image), place.cell, target->framebuffer);
        written_.push_back({layer, place.cell});
    } else if (const auto patches = pixels.patches_since(before.pixels);
               is_in_place && !patches.empty() && patched_area(patches) < area_of(place.cell.size)) {
        std::ranges::for_each(patches, [&](const Pixels::Patch& it) { upload(part_of_cell(layout, image, it.rect)); });
    } else if (!pixels.is_group_picture()) {  // A group's picture is drawn before any pass shows it.
        upload(place.cell);
    }
    return texels * sizeof(Color);
}

}  // namespace batchwork
