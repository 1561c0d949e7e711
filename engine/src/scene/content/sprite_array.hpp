#pragma once

#include <vector>

#include "batchwork/detail/node_columns.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

/// Sprites in bulk, as one column for each property: the storage of `Instances` and of a `Canvas`. Whoever writes to
/// the columns sets the dirty flags of those packets, and the quads follow when they are next needed.
class SpriteArray {
public:
    explicit SpriteArray(const Images& shared_images) : all_images{shared_images} {}

    std::uint32_t size() const { return size_; }
    /// The columns may be longer than this, and keep what they held. Throws past `limits::instances`.
    void resize(std::size_t count);
    void mark_all_changed();
    /// As `Content::shows_reshaped_image`.
    bool shows_reshaped_image(ChangeJournal::Cursor since) const;

    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot);
    void add_bounds(const Transform& to_world, Aabb& bounds);
    bool shows_at(glm::dvec2 local, Picking picking);

    Images all_images;
    std::uint32_t material = 0;

    std::vector<glm::vec2> positions;
    std::vector<float> rotations;
    std::vector<glm::vec2> scales;
    std::vector<glm::vec2> anchors;
    std::vector<Color> colors;
    std::vector<Image> images;  ///< A sprite whose image does not exist is not drawn, unless it is solid.
    /// The blend, and for a shape `quad_flags::solid` and perhaps `quad_flags::disc`. A shape is a unit square.
    std::vector<std::uint32_t> flags;

    std::vector<detail::DirtyFlag> moved;  ///< By packet.
    std::vector<detail::DirtyFlag> changed;

private:
    /// The quads of 512 sprites.
    struct Part {
        QuadBlock block;
        std::vector<glm::vec2> offsets;  ///< By quad: its corner less its sprite's position.
        std::uint32_t sprites = 0;       ///< When it was written.
        std::uint32_t quads = 0;
    };

    void update();
    void write_part(Part& part, std::uint32_t first, std::uint32_t count);

    std::uint32_t size_ = 0;
    std::vector<Part> parts_;
};

}  // namespace batchwork
