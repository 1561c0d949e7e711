#include "atlas/strategy/layout_evaluator.hpp"

#include <algorithm>

#include "frame/pass_copy.hpp"

namespace batchwork {

LayoutEvaluator::LayoutEvaluator(const PlanRequest& request) : request_{request} {
    for (const auto& [name, learned] : request.learned_frames) {
        const Pass& recorded = learned.recording->under(request.settings.batching);
        Screen screen{recorded, {}, {}, recorded.images, learned.weight};
        std::vector<std::uint32_t> quads = quad_numbers(recorded, recorded.spans);
        if (std::erase_if(screen.images, [&](Image image) { return !contains(request.images, image); }) != 0) {
            std::erase_if(quads, [&](std::uint32_t quad) {
                const std::uint32_t image = (*recorded.quads)[quad].image();
                return image != no_index && !std::ranges::binary_search(screen.images, image, {}, &Image::index);
            });
            screen.pass = with_quads(recorded, quads);
        }
        for (const std::uint32_t quad : quads) {
            screen.flags.push_back((*recorded.quads)[quad].style.flags);
        }
        if (!quads.empty()) {
            pixel_boxes(screen.pass, screen.boxes);
            screens_.push_back(std::move(screen));
        }
    }
}

std::size_t LayoutEvaluator::draws(const Screen& screen, const TextureMap& textures) {
    return planner_.plan(screen.pass, request_.settings, request_.images, textures, screen.boxes).counts.draw_calls;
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
