#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <string>
#include <vector>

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
    void set_options(Image image, ImageOptions options);
    void remove(Image image);

    /// Throws for a stale handle.
    const ImageEntry& at(Image image) const;
    Image find(std::string_view name) const;

    const ImageList& entries() const { return entries_; }
    const std::vector<ImageShape>& shapes() const { return shapes_; }
    const ChangeJournal& journal() const { return journal_; }
    /// As `Pass::opaque_rects`.
    std::shared_ptr<const std::vector<glm::vec4>> opaque_rects() const { return opaque_; }
    /// The entries, less the pictures of cached groups unless `caches`.
    ImageList entries_to_lay_out(bool caches) const;
    bool has_caches() const { return caches_ != 0; }

    /// Notes that a render target was drawn into.
    void mark_drawn(Image image) { journal_.record(image.index, ImageChange::picture); }

    /// The passes that draw a scene file's render targets, in order. A renderer draws them before any frame.
    PassList target_passes;

private:
    void set_pixels(std::uint32_t index, std::shared_ptr<const Pixels> pixels);
    void forget_name(Image image);

    ImageList entries_;
    std::vector<ImageShape> shapes_;
    ChangeJournal journal_;
    std::shared_ptr<std::vector<glm::vec4>> opaque_ = std::make_shared<std::vector<glm::vec4>>();  ///< Frames share it.
    std::vector<std::uint32_t> free_;
    std::multimap<std::string, Image, std::less<>> named_;
    std::size_t caches_ = 0;
};

}  // namespace batchwork
