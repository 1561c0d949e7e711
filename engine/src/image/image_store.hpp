#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/containers/sparse_column.hpp"
#include "base/hash.hpp"
#include "batchwork/images.hpp"
#include "frame/frame.hpp"
#include "image/change_journal.hpp"
#include "image/pixels.hpp"

namespace batchwork {

/// An entry shares what it points to with its copies, and that never changes, so a copy is a snapshot.
struct ImageEntry {
    std::shared_ptr<const Pixels> pixels;  ///< Null in a free slot.
    std::shared_ptr<const ImageOptions> options;
    std::uint32_t generation = 0;

    explicit operator bool() const { return pixels != nullptr; }
    bool operator==(const ImageEntry&) const = default;
};

/// By `Image::index`.
using ImageList = std::vector<ImageEntry>;

inline bool contains(const ImageList& images, Image image) {
    return image.index < images.size() && images[image.index] && images[image.index].generation == image.generation;
}

/// The entry as a layout sees it, in which the picture of a plain cache exists only with `caches`.
inline ImageEntry entry_to_lay_out(const ImageEntry& entry, bool caches) {
    return !caches && entry && entry.pixels->origin == Pixels::Origin::cache ? ImageEntry{} : entry;
}

using TagNames = std::set<std::string, std::less<>>;

/// What traversal needs of an image.
struct alignas(32) ImageShape {
    glm::vec4 quad{};              ///< The part of the image that its quad covers, as x, y, width and height.
    glm::vec2 size{};              ///< Untrimmed.
    float diagonal = 0;            ///< The length of `size`.
    std::uint32_t generation = 0;  ///< That of its handle. No handle has that of a free slot.
};

/// What `Images` handles share.
class ImageStore {
public:
    Image add(std::shared_ptr<const Pixels> pixels, ImageOptions options);
    void replace(Image image, std::shared_ptr<const Pixels> pixels);
    /// As `Pixels::patch`. Whoever holds the old pixels goes on seeing them.
    void patch(Image image, glm::ivec2 at, const Bitmap& part);
    void set_options(Image image, ImageOptions options);
    void remove(Image image);
    /// Removes the picture of a cached group once no pass holds its `lease`, so that recordings can still be drawn.
    void retire(Image image, std::weak_ptr<const void> lease) { retired_.emplace_back(image, std::move(lease)); }
    void remove_retired();

    /// Throws for a stale handle.
    const ImageEntry& at(Image image) const;
    /// Whether the handle is of these images, removed or not.
    bool has_issued(Image image) const;
    /// The oldest image of that name. A capture names the pictures of its cached groups too.
    Image find(std::string_view name, bool among_group_pictures) const;
    /// Every tag that an image has, or once had.
    const TagNames& tag_names() const { return tag_names_; }

    const ImageList& entries() const { return entries_; }
    const std::vector<ImageShape>& shapes() const { return shapes_; }
    const ChangeJournal& journal() const { return journal_; }
    /// As `Pass::opaque_rects`.
    std::shared_ptr<const std::vector<glm::vec4>> opaque_rects() const { return opaque_; }
    /// Applies `entry_to_lay_out` to every entry.
    ImageList entries_to_lay_out(bool caches) const;

    /// Notes that a render target was drawn into.
    void mark_drawn(Image image) { journal_.record(image.index, ImageChange::picture); }

    /// The passes that draw a scene file's render targets, in order. A renderer draws them before any frame.
    PassList target_passes;
    /// The longest side of a texture on the smallest device that has drawn these images.
    int longest_texture_side = limits::side;

private:
    void set_pixels(std::uint32_t index, std::shared_ptr<const Pixels> pixels);
    void free_slot(Image image);
    void forget_name(Image image);

    ImageList entries_;
    std::vector<ImageShape> shapes_;
    ChangeJournal journal_;
    std::shared_ptr<std::vector<glm::vec4>> opaque_ = std::make_shared<std::vector<glm::vec4>>();  ///< Frames share it.
    std::vector<std::uint32_t> free_;
    using Names = std::multimap<std::string, Image, std::less<>>;
    Names named_;
    SparseColumn<Names::iterator> places_among_named_;  ///< By image, since many may have one name.
    TagNames tag_names_;
    /// By image: the pixels from before it was last patched, which the next patch reuses if nothing else holds them.
    std::map<std::uint32_t, std::shared_ptr<const Pixels>> spare_pixels_;
    std::vector<std::pair<Image, std::weak_ptr<const void>>> retired_;
    std::uint32_t first_generation_ = first_generation();
};

}  // namespace batchwork
