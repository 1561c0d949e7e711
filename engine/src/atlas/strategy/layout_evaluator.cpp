#include "atlas/strategy/layout_evaluator.hpp"

#include <algorithm>

#include "atlas/strategy/strategies.hpp"

namespace batchwork {

LayoutEvaluator::LayoutEvaluator(const PlanRequest& request) : request_{request} {
    for (const auto& [name, lesson] : request.lessons) {
        const RecordedFrame& recorded = lesson.frame->under(request.settings.batching);
        Screen screen{recorded.frame, {}, {}, recorded.images, lesson.weight};
        std::vector<std::uint32_t> quads = rows_of(recorded.frame.pieces);
        if (std::erase_if(screen.images, [&](Image image) { return !contains(request.images, image); }) != 0) {
            std::erase_if(quads, [&](std::uint32_t quad) {
                const std::uint32_t image = look::image(recorded.quads.look[quad]);
                return image != no_index && !std::ranges::binary_search(screen.images, image, {}, &Image::index);
            });
            screen.frame = recorded.with_quads(quads);
        }
        for (const std::uint32_t quad : quads) {
            screen.looks.push_back(recorded.quads.look[quad]);
        }
        if (!quads.empty()) {
            pixel_boxes(screen.frame, screen.boxes);
            screens_.push_back(std::move(screen));
        }
    }
}

std::size_t LayoutEvaluator::draws(const Screen& screen, const TextureMap& textures) {
    set_rules(rules_, request_.settings, request_.images, textures);
    return planner_.plan(screen.frame, textures, rules_, screen.boxes).counts.draw_calls;
}

Cost LayoutEvaluator::cost(const Layout& layout) {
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
