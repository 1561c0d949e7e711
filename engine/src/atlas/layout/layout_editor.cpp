#include "atlas/layout/layout_editor.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "atlas/layout/cells.hpp"
#include "atlas/layout/packing.hpp"
#include "atlas/layout/source_pages.hpp"

namespace batchwork {
namespace {

/// A page that has just doubled is fuller than this, so growing and compacting never alternate.
constexpr double sparse_fill = 0.3;
/// Packing and uploading so few images again takes well under a millisecond.
constexpr std::size_t few_images = 128;
constexpr std::size_t small_area = std::size_t{256} * 256;

/// The group of pages that the image may be added to. It is unset if the image needs a page of its own, or a fixed
/// place on one.
std::optional<std::string> group_to_join(const ImageEntry& entry, const Layout& layout) {
    const Pixels& pixels = *entry.pixels;
    if (stays_on_source_page(pixels, layout.strategy)) {
        const bool joins = !has_fixed_place(pixels, layout.strategy) && !is_oversize(pixels, layout.options);
        return joins ? std::optional{source_page_group(pixels)} : std::nullopt;
    }
    return needs_own_page(pixels, layout.strategy, layout.options)
               ? std::nullopt
               : std::optional{page_group_of(*entry.options, layout.strategy, layout.options)};
}

/// Puts an unplaced image in a twin's cell or in free space on one of `pages`, and returns whether there was room.
bool insert(Layout& layout, PageIndex& index, std::uint32_t image, std::span<const std::uint32_t> pages,
            bool may_grow) {
    const Pixels& pixels = *layout.images[image].pixels;
    std::optional<Placement> placement = index.find_twin(pixels, pages);
    for (auto page = pages.begin(); !placement && page != pages.end(); ++page) {
        if (std::optional<PageSpace>& space = index[*page].space) {
            placement = space->take(layout, *page, pixels, may_grow);
        }
    }
    if (placement) {
        index.place(layout, image, *placement);
    }
    return placement.has_value();
}

/// No page grows while another has room.
bool insert_anywhere(Layout& layout, PageIndex& index, std::uint32_t image, std::span<const std::uint32_t> pages) {
    return insert(layout, index, image, pages, false) || insert(layout, index, image, pages, true);
}

}  // namespace

/// One call of `apply`.
class LayoutEditor::Update {
public:
    Update(Layout& layout, PageIndex& index) : layout_{layout}, index_{index} {}

    bool run(std::span<const ImageEdit> edits) {
        std::ranges::for_each(edits, [&](const ImageEdit& edit) { take_edit(edit); });
        gather_source_pages();
        if (unplaced_.size() > 2 * index_.placed_images() && unplaced_area() > index_.cell_area()) {
            // Too few are left to be worth packing around.
            for (std::uint32_t page = 0; page < layout_.pages.size(); ++page) {
                clear_page(page);
            }
        }
        std::ranges::for_each(thinned_groups_, [&](const std::string& group) { clear_if_little_is_left(group); });
        free_space();
        const std::size_t new_area = unplaced_area();
        place_unplaced();
        std::ranges::for_each(thinned_groups_, [&](const std::string& group) { drain_emptiest_page(group); });
        free_space();
        rebind(new_area);
        return moved_others_;
    }

private:
    struct Release {
        Placement from;
        Rect kept;
    };
    struct GroupUse {
        std::size_t images = 0;
        std::size_t cell_area = 0;
        std::size_t page_area = 0;

        bool is_sparse() const { return cell_area < sparse_fill * page_area; }
    };

    void note_change(std::uint32_t image) {
        changed_images_.push_back(image);
        if (const std::uint32_t page = layout_.placements[image].page; page != no_index) {
            changed_pages_.push_back(page);
        }
    }

    void take_edit(const ImageEdit& edit) {
        const auto& [image, entry] = edit;
        layout_.resize_images(std::max<std::size_t>(layout_.images.size(), image + 1));
        if (entry == layout_.images[image]) {
            return;
        }
        note_change(image);
        const Placement old = layout_.placements[image];
        const bool had_cell_alone = old.page != no_index && index_.unplace(layout_, image);
        const ImageEntry before = std::exchange(layout_.images[image], entry);
        const bool is_same_image = old.page != no_index && entry && entry.generation == before.generation;
        const Placement kept = is_same_image ? kept_placement(old, before, entry, had_cell_alone) : Placement{};
        if (kept.page != no_index) {
            index_.place(layout_, image, kept);
        } else if (entry) {
            unplaced_.push_back(image);
        }
        if (had_cell_alone && kept.cell != old.cell && !layout_.pages[old.page].own) {
            releases_.push_back({old, kept.cell});
            thinned_groups_.insert(layout_.pages[old.page].page_group);
            released_images_ += 1;
            released_area_ += area_of(old.cell.size);
        }
    }

    /// The placement of an image whose pixels or options have changed, if it can stay where it is.
    Placement kept_placement(const Placement& old, const ImageEntry& before, const ImageEntry& now,
                             bool had_cell_alone) {
        const Pixels& pixels = *now.pixels;
        Page& page = layout_.pages[old.page];
        if (page.own) {
            if (!needs_own_page(pixels, layout_.strategy, layout_.options) ||
                stays_on_source_page(pixels, layout_.strategy)) {
                return {};
            }
            page.size = pixels.bitmap.size;
            return place_on_own_page(pixels, old.page);
        }
        const bool stays_in_group = group_to_join(now, layout_) == page.page_group;
        if (now.pixels == before.pixels) {
            return stays_in_group || has_fixed_place(pixels, layout_.strategy) ? old : Placement{};
        }
        const Placement place = place_cell(pixels, layout_.options, old.page, old.cell.at, old.rotated);
        const bool fits = fits_in(place.cell.size, old.cell.size) && !(old.rotated && pixels.is_gpu_drawn());
        return stays_in_group && had_cell_alone && fits ? place : Placement{};
    }

    /// A sheet's frames are placed all at once, because they keep their places only if none overlap.
    void gather_source_pages() {
        std::set<std::string> groups;
        for (const std::uint32_t image : unplaced_) {
            if (const Pixels& pixels = *layout_.images[image].pixels; has_fixed_place(pixels, layout_.strategy)) {
                groups.insert(source_page_group(pixels));
            }
        }
        for (const std::string& group : groups) {
            std::ranges::for_each(index_.pages_of(group), [&](std::uint32_t page) { clear_page(page); });
        }
    }

    std::size_t unplaced_area() const {
        std::size_t area = 0;
        for (const std::uint32_t image : unplaced_) {
            area += area_of(layout_.images[image].pixels->trim.size);
        }
        return area;
    }

    GroupUse use_of(const std::string& group) {
        GroupUse use;
        for (const std::uint32_t page : index_.pages_of(group)) {
            use.images += index_[page].images.size();
            use.cell_area += index_[page].cell_area;
            use.page_area += area_of(layout_.pages[page].size);
        }
        return use;
    }

    void clear_page(std::uint32_t page) {
        while (!index_[page].images.empty()) {
            const std::uint32_t image = index_[page].images.back();
            note_change(image);
            index_.unplace(layout_, image);
            unplaced_.push_back(image);
            moved_others_ = true;
        }
    }

    /// Has a sparse group packed afresh, if that costs little or no more than the edits themselves.
    void clear_if_little_is_left(const std::string& group) {
        const std::span<const std::uint32_t> pages = index_.pages_of(group);
        const GroupUse use = use_of(group);
        const bool can_shrink = (pages.size() > 1 || !layout_.options.exact_size) && index_[pages.front()].space;
        if (can_shrink && use.is_sparse() && use.images <= std::max(few_images, released_images_) &&
            use.cell_area <= std::max(small_area, released_area_)) {
            std::ranges::for_each(pages, [&](std::uint32_t page) { clear_page(page); });
        }
    }

    /// Moves images from a sparse group's emptiest page to its others. It moves about twice what the edits have freed,
    /// so pages are given back as fast as their images go.
    void drain_emptiest_page(const std::string& group) {
        const std::span<const std::uint32_t> all = index_.pages_of(group);
        if (all.size() < 2 || !use_of(group).is_sparse()) {
            return;
        }
        std::vector<std::uint32_t> pages{all.begin(), all.end()};
        sort_highest_first(pages, [&](std::uint32_t page) { return index_[page].cell_area; });
        for (std::size_t moved_area = 0; moved_area < 2 * released_area_ && pages.size() > 1;) {
            if (index_[pages.back()].images.empty()) {
                pages.pop_back();
                continue;
            }
            const std::uint32_t image = index_[pages.back()].images.back();
            const Placement old = layout_.placements[image];
            note_change(image);
            const bool had_cell_alone = index_.unplace(layout_, image);
            if (!insert(layout_, index_, image, std::span{pages}.first(pages.size() - 1), false)) {
                return index_.place(layout_, image, old);
            }
            note_change(image);
            if (had_cell_alone) {
                releases_.push_back({old, {}});
            }
            moved_area += area_of(old.cell.size);
            moved_others_ = true;
        }
    }

    /// Frees the pages that have become empty, and the cells that were left on the others.
    void free_space() {
        for (const std::uint32_t page : changed_pages_) {
            if (layout_.pages[page].in_use() && index_[page].images.empty()) {
                index_.free_page(layout_, page);
            }
        }
        for (const auto& [from, kept] : std::exchange(releases_, {})) {
            if (std::optional<PageSpace>& space = index_[from.page].space) {
                space->release(from.cell, kept);
            }
        }
    }

    void place_unplaced() {
        std::ranges::sort(unplaced_);
        std::vector<std::uint32_t> without_room;
        for (const std::uint32_t image : unplaced_) {
            const std::optional<std::string> group = group_to_join(layout_.images[image], layout_);
            if (!group || !insert_anywhere(layout_, index_, image, index_.pages_of(*group))) {
                without_room.push_back(image);
            }
        }
        if (!without_room.empty()) {
            pack_onto_new_pages(layout_, without_room);
            index_.adopt(layout_, without_room);
        }
        std::ranges::for_each(unplaced_, [&](std::uint32_t image) { note_change(image); });
    }

    void rebind(std::size_t new_area) {
        std::ranges::sort(changed_pages_);
        changed_pages_.erase(std::ranges::unique(changed_pages_).begin(), changed_pages_.end());
        for (Binding* binding : {&layout_.separate, &layout_.arrays}) {
            const auto follow_page = [&](std::uint32_t image) {
                const std::uint32_t page = layout_.placements[image].page;
                binding->texture_of_image[image] = page != no_index ? binding->of_page[page].texture : 0;
            };
            for (const std::uint32_t moved_page : binding->update(layout_.pages, changed_pages_, new_area)) {
                std::ranges::for_each(index_[moved_page].images, follow_page);
            }
            std::ranges::for_each(changed_images_, follow_page);
        }
        std::ranges::for_each(changed_images_, [&](std::uint32_t image) { layout_.edited_images.record(image); });
        std::ranges::for_each(changed_pages_, [&](std::uint32_t page) { layout_.edited_pages.record(page); });
    }

    Layout& layout_;
    PageIndex& index_;
    std::vector<std::uint32_t> unplaced_;
    std::vector<Release> releases_;
    std::set<std::string> thinned_groups_;  ///< Those in which the edits have freed a cell.
    std::size_t released_images_ = 0;
    std::size_t released_area_ = 0;
    std::vector<std::uint32_t> changed_images_;
    std::vector<std::uint32_t> changed_pages_;
    bool moved_others_ = false;
};

bool LayoutEditor::apply(Layout& layout, std::span<const ImageEdit> edits) {
    return Update{layout, index_}.run(edits);
}

void update_layout(Layout& layout, const ImageList& images) {
    std::vector<ImageEdit> edits;
    for (std::uint32_t image = 0; image < std::max(images.size(), layout.images.size()); ++image) {
        edits.push_back({image, image < images.size() ? images[image] : ImageEntry{}});
    }
    LayoutEditor{layout}.apply(layout, edits);
}

std::vector<std::uint32_t> insert_into_pages(Layout& layout, std::span<const std::uint32_t> members,
                                             const std::function<double(std::uint32_t, std::uint32_t)>& preference) {
    PageIndex index{layout};
    std::vector<std::uint32_t> without_room;
    for (const std::uint32_t image : members) {
        const std::optional<std::string> group = group_to_join(layout.images[image], layout);
        std::vector<std::uint32_t> pages;
        if (group) {
            std::ranges::copy_if(index.pages_of(*group), std::back_inserter(pages),
                                 [&](std::uint32_t page) { return !preference || preference(image, page) > 0; });
        }
        if (preference) {
            sort_highest_first(pages, [&](std::uint32_t page) { return preference(image, page); });
        }
        if (!(preference ? insert(layout, index, image, pages, true) : insert_anywhere(layout, index, image, pages))) {
            without_room.push_back(image);
        }
    }
    return without_room;
}

}  // namespace batchwork
