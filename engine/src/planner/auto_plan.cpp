#include "planner/auto_plan.hpp"

#include "atlas/packing.hpp"

namespace batchwork {

Layout plan_pages(const PlanRequest& request) {
    return make_layout(request.images, request.strategies.back(), request.settings.atlas);
}

}  // namespace batchwork
