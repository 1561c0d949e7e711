#include "planner/judge.hpp"

#include <algorithm>

#include "planner/strategies.hpp"

namespace batchwork {

Judge::Judge(const PlanRequest& request) : request_{request} {
    for (const auto& [name, lesson] : request.lessons) {
        Screen screen{lesson.frame->frame, {}, lesson.frame->images, lesson.weight};
        if (std::erase_if(screen.images, [&](Image image) { return !contains(request.images, image); }) != 0) {
            std::erase_if(screen.frame.rows, [&](std::uint32_t row) {
                return !std::ranges::binary_search(screen.images, look::image(screen.frame.quads->look[row]), {},
                                                   &Image::index);
            });
        }
        if (!screen.frame.rows.empty()) {
            pixel_boxes(screen.frame, screen.boxes);
            screens_.push_back(std::move(screen));
        }
    }
}

std::size_t Judge::draws(const Screen& screen, const TextureMap& textures) {
    set_rules(rules_, request_.settings, request_.images, textures);
    return planner_.plan(screen.frame, textures, rules_, screen.boxes).counts.draw_calls;
}

Cost Judge::cost(const Layout& layout) {
    const Switches& switches = request_.settings.batching;
    const std::size_t cap = request_.settings.atlas.max_resident_bytes;
    Cost cost{.bytes = layout.describe(switches).bytes};
    for (const Screen& screen : screens_) {
        const std::size_t resident = layout.resident_bytes(screen.images, switches);
        cost.bytes_over_cap += cap != 0 && resident > cap ? resident - cap : 0;
        cost.draws += screen.weight * draws(screen, layout.binding(switches).map());
        cost.resident_bytes += screen.weight * resident;
    }
    return cost;
}

}  // namespace batchwork
