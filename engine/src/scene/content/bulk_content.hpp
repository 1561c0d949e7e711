#pragma once

#include "scene/content/content.hpp"
#include "scene/content/sprite_rows.hpp"

namespace batchwork {

/// A content of many sprites that are written from outside the scene, and so settled when they are needed.
class BulkContent : public Content {
public:
    explicit BulkContent(const Images& shared_images) : images{shared_images} {}

    void collect(Collector& collector, const Placed& placed, std::uint32_t slot) override;
    void add_bounds(const Transform& to_world, Aabb& hull) override;
    bool shows_at(glm::dvec2 local, Picking picking) override;

protected:
    virtual const Quads& settled() = 0;
    /// The same for a query, after which the user may still write through a span.
    virtual const Quads& glimpsed() { return settled(); }

    Images images;
};

/// Throws past `limits::instances`.
void check_bulk_size(std::size_t count);

}  // namespace batchwork
