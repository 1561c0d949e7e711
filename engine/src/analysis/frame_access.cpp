#include "analysis/frame_access.hpp"

namespace batchwork::analysis {

Footprint footprint_of(const RecordedFrame& frame, std::uint32_t quad) {
    const Quads& quads = frame.quads;
    const Space& space = frame.frame.spaces[quads.space[quad]];
    const auto turn = [&](float x, float y) {
        return glm::vec2{space.axes.x, space.axes.y} * x + glm::vec2{space.axes.z, space.axes.w} * y;
    };
    const glm::vec2 corner = quads.position[quad] + quads.offset[quad];
    const glm::vec4 axes = quads.axes[quad];
    return {turn(corner.x, corner.y) + space.origin, turn(axes.x, axes.y), turn(axes.z, axes.w)};
}

Fill fill_of(const RecordedFrame& frame, std::uint32_t quad, const ImageList& images) {
    const Color color = frame.quads.color[quad];
    return {images[image_of(frame, quad)].pixels->quad(),
            frame.frame.spaces[frame.quads.space[quad]].color * glm::vec4{color.r, color.g, color.b, color.a} / 255.0F,
            look::blend(frame.quads.look[quad])};
}

std::uint32_t image_of(const RecordedFrame& frame, std::uint32_t quad) {
    return look::image(frame.quads.look[quad]);
}

std::vector<std::uint32_t> number_materials(const RecordedFrame& frame, const TextureMap& textures,
                                            const BatchRules& rules, Materials& materials) {
    if (frame.nodes.empty()) {
        return {};
    }
    materials.assign(frame.frame, textures, rules);
    std::vector<std::uint32_t> numbers{materials.of_quad().begin(), materials.of_quad().end()};
    numbers.resize(frame.nodes.size());
    return numbers;
}

std::vector<std::uint32_t> drawn_quads(const DrawPlan& plan) {
    return {plan.rows.begin(), plan.rows.end()};
}

Frame reordered(const RecordedFrame& frame, std::span<const std::uint32_t> order) {
    Frame changed = frame.frame;
    changed.rows.assign(order.begin(), order.end());
    return changed;
}

std::unique_ptr<RecordedFrame> reblended(const RecordedFrame& frame, std::span<const std::uint32_t> quads,
                                         Blend blend) {
    auto changed = std::make_unique<RecordedFrame>();
    changed->quads = frame.quads;
    changed->frame = frame.frame;
    changed->frame.quads = &changed->quads;
    changed->frame.blends |= 1U << static_cast<unsigned>(blend);
    for (const std::uint32_t quad : quads) {
        changed->quads.look[quad] = look::of(image_of(frame, quad), blend);
    }
    return changed;
}

}  // namespace batchwork::analysis
