#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "batchwork/images.hpp"
#include "frame/picture.hpp"
#include "frame/stamp.hpp"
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
struct ImageShape {
    glm::vec4 quad{};
    glm::vec2 size{};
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
    /// Rises with every change.
    std::uint64_t version() const { return version_; }
    /// As `Frame::opaque`.
    std::shared_ptr<const std::vector<glm::vec4>> opaque() const { return opaque_; }
    /// The entries, less the pictures of cached groups unless `caches`.
    ImageList entries_to_lay_out(bool caches) const;
    bool has_caches() const { return caches_ != 0; }

    /// Targets whose pixels a recorded frame gives, in the order to draw them: those of a scene file.
    std::vector<Picture> pictures;

    /// The clock of these images and of all that is made from them. Each reading is higher than the last.
    Stamp tick() { return ++clock_; }
    /// When an image last changed shape or was removed, which is when quads made from it go out of date.
    Stamp reshaped_at(std::uint32_t index) const { return stamps_[index].reshaped; }
    Stamp last_reshaped() const { return last_reshaped_; }
    Stamp repainted_at(std::uint32_t index) const { return stamps_[index].repainted; }
    /// Says that a target was drawn into.
    Stamp repaint(Image image) { return stamps_[image.index].repainted = tick(); }

private:
    struct Stamps {
        Stamp reshaped = 0;
        Stamp repainted = 0;
    };

    void set_pixels(std::uint32_t index, std::shared_ptr<const Pixels> pixels);
    void forget_name(Image image);

    ImageList entries_;
    std::vector<ImageShape> shapes_;
    std::vector<Stamps> stamps_;
    std::shared_ptr<std::vector<glm::vec4>> opaque_ = std::make_shared<std::vector<glm::vec4>>();  ///< Frames share it.
    std::vector<std::uint32_t> free_;
    std::multimap<std::string, Image, std::less<>> named_;
    std::uint64_t version_ = 1;
    std::size_t caches_ = 0;
    Stamp clock_ = 0;
    Stamp last_reshaped_ = 0;
};

}  // namespace batchwork
