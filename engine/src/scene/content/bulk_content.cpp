#include "scene/content/bulk_content.hpp"

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/traverse/collector.hpp"

namespace batchwork {

void BulkContent::collect(Collector& collector, const Placed& placed, std::uint32_t slot) {
    Collector::Local local = collector.local(placed);
    local.space.snaps = collector.setup.lens.snaps ? 1 : 0;
    collector.add(settled(), local, slot);
}

void BulkContent::add_bounds(const Transform& to_world, Aabb& hull) {
    add_quad_bounds(glimpsed(), *Access::impl(images), to_world, hull);
}

bool BulkContent::shows_at(glm::dvec2 local, Picking picking) {
    return any_quad_shows_at(glimpsed(), *Access::impl(images), local, picking);
}

void check_bulk_size(std::size_t count) {
    if (count > limits::instances) {
        fail("{} sprites in bulk are more than the limit of {}", count, limits::instances);
    }
}

}  // namespace batchwork
