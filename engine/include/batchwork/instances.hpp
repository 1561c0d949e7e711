#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <memory>
#include <span>

#include "batchwork/api.hpp"
#include "batchwork/color.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

class InstanceState;

/// Sprites in bulk, for one node to show: particles, bullets, grass. They share that node's anchor, blend and
/// material, and are drawn in order. A copy is another handle to the same instances.
///
/// Asking for a span says that you will write to it before the next frame: only those parts are uploaded again.
/// Ask anew in each frame. A span lasts until the next `resize`.
class BATCHWORK_API Instances {
public:
    /// New instances show `image`, at the origin.
    Instances(const Images& images, Image image, std::size_t count = 0);

    std::size_t size() const;
    void resize(std::size_t count);

    std::span<glm::vec2> positions(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    std::span<float> rotations(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    std::span<glm::vec2> scales(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    std::span<Color> colors(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    /// An instance with no image, or a removed one, is not drawn.
    std::span<Image> images(std::size_t first = 0, std::size_t count = std::dynamic_extent);

private:
    friend struct Access;
    std::shared_ptr<InstanceState> impl_;
};

}  // namespace batchwork
