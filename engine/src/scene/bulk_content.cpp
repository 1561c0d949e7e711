#include "scene/bulk_content.hpp"

#include "batchwork/limits.hpp"
#include "core/fail.hpp"
#include "scene/collector.hpp"
#include "scene/quad_queries.hpp"

namespace batchwork {

void BulkContent::collect(Collector& collector, const Placed& placed, std::uint32_t slot) {
    Collector::Local local = collector.local(placed);
    local.space.snaps = collector.setup.lens.snaps ? 1 : 0;
    collector.add(settled(), local, slot);
}

void BulkContent::add_bounds(const Transform& to_world, Hull& hull) {
    add_quad_bounds(glimpsed(), *images.store(), to_world, hull);
}

bool BulkContent::shows_at(glm::dvec2 local, Picking picking) {
    return any_quad_shows_at(glimpsed(), *images.store(), local, picking);
}

void check_bulk_size(std::size_t count) {
    if (count > limits::instances) {
        fail("{} sprites in bulk are more than the limit of {}", count, limits::instances);
    }
}

}  // namespace batchwork
