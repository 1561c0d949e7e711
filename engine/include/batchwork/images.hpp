#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/bitmap.hpp"

namespace batchwork {

/// A handle to an image. The default one stands for no image.
struct Image {
    std::uint32_t index = UINT32_MAX;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != UINT32_MAX; }
    bool operator==(const Image&) const = default;
};

enum class Filter : std::uint8_t { linear, nearest };

/// Tag name to value, such as "kind" to "icon". Each tag name gives a strategy.
using Tags = std::map<std::string, std::string, std::less<>>;

struct ImageOptions {
    std::string name{};  ///< What `find` and reports call it; `load` defaults it to the path.
    Tags tags{};
    Filter filter = Filter::linear;
    /// Where its author meant it to be held, as a fraction of its size: a value for a node's `anchor`.
    std::optional<glm::vec2> pivot{};
    glm::ivec4 borders{};  ///< Of a nine-slice, in pixels: left, top, right, bottom.

    bool operator==(const ImageOptions&) const = default;
};

class ImageStore;

/// Owns pixels. Needs no OpenGL. Images may be added, replaced and removed at any time between frames.
/// A copy is another handle to the same images, and scenes hold one, so nothing dangles.
class BATCHWORK_API Images {
public:
    Images();

    Image load(const std::filesystem::path& file, ImageOptions options = {});
    Image add(Bitmap bitmap, ImageOptions options = {});
    /// An image for `Renderer::render_to` to draw into. It is clear until then, and each renderer has its own pixels.
    Image add_target(glm::ivec2 size, ImageOptions options = {});

    /// Loads every image below `folder`, in parallel. Each is named by its relative path and tagged `folder`.
    std::vector<Image> load_folder(const std::filesystem::path& folder, Filter filter = Filter::linear);

    /// Sprites that show the image follow it. Costs nothing if the pixels or options are the same as before.
    /// A render target stays one: it takes the bitmap's size, and shows the bitmap until it is drawn into.
    void replace(Image image, Bitmap bitmap);
    void set_options(Image image, ImageOptions options);

    /// Replaces the pixels from `at` on with those of `part`, and uploads only those. An image that is updated keeps a
    /// second copy in main memory. Throws `Error` if the part does not fit, or if the image is a render target.
    void update(Image image, glm::ivec2 at, const Bitmap& part);

    /// Sprites that show the image draw nothing from now on.
    void remove(Image image);

    bool contains(Image image) const;
    /// The oldest image of that name, or no image.
    Image find(std::string_view name) const;
    std::vector<Image> all() const;

    /// The reference lasts until the image is next changed.
    const Bitmap& bitmap(Image image) const;
    const ImageOptions& options(Image image) const;
    glm::ivec2 size(Image image) const { return bitmap(image).size; }

    /// The same for all copies of this handle, and for no other `Images` while these live.
    const void* identity() const { return impl_.get(); }

private:
    friend struct Access;
    std::shared_ptr<ImageStore> impl_;
};

}  // namespace batchwork
