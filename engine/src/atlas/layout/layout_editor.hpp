#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "atlas/layout/page_index.hpp"

namespace batchwork {

/// An image's new entry, which is empty if the image has gone.
struct ImageEdit {
    std::uint32_t image;
    ImageEntry entry;
};

/// Keeps a layout up to date as images come, change and go, in time that follows those images.
class LayoutEditor {
public:
    /// O(images). The editor then serves this layout, or a copy that takes its place.
    explicit LayoutEditor(Layout& layout) : index_{layout} {}

    /// A changed image keeps its cell if it fits, and a new one takes free space, or grows or adds a page. Sparse pages
    /// are emptied a few images at a time. Each image may be named once. Returns whether any other image has moved.
    bool apply(Layout& layout, std::span<const ImageEdit> edits);

private:
    class Update;

    PageIndex index_;
};

/// Makes `images` those of a layout that has no editor, moving as few as it can. O(images).
void update_layout(Layout& layout, const ImageList& images);

/// Places `members` in free space on pages of their groups, and returns those that did not fit. If `preference(image,
/// page)` is given, only pages with a positive score are tried, highest first. Call `Layout::bind` afterwards.
std::vector<std::uint32_t> insert_into_pages(
    Layout& layout, std::span<const std::uint32_t> members,
    const std::function<double(std::uint32_t, std::uint32_t)>& preference = {});

}  // namespace batchwork
