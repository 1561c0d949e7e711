#include "analysis/frame_access.hpp"

namespace batchwork::analysis {

Footprint footprint_of(const RecordedFrame& frame, std::uint32_t quad) {
    const Quads& quads = frame.quads;
    const Space& space = frame.frame.spaces[frame.piece_of(quad).space];
    const glm::vec4 axes = quads.axes[quad];
    return {space.apply(quads.position[quad] + quads.offset[quad]), space.turn({axes.x, axes.y}),
            space.turn({axes.z, axes.w})};
}

Fill fill_of(const RecordedFrame& frame, std::uint32_t quad, const ImageList& images) {
    const Color color = frame.quads.color[quad];
    return {
        images[image_of(frame, quad)].pixels->quad(),
        frame.frame.spaces[frame.piece_of(quad).space].color * glm::vec4{color.r, color.g, color.b, color.a} / 255.0F,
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
    return rows_of(plan.pieces);
}

Frame reordered(const RecordedFrame& frame, std::span<const std::uint32_t> order) {
    return frame.with_quads(order);
}

std::unique_ptr<RecordedFrame> reblended(const RecordedFrame& frame, std::span<const std::uint32_t> quads,
                                         Blend blend) {
    auto changed = std::make_unique<RecordedFrame>();
    changed->quads = frame.quads;
    changed->frame = frame.frame;
    for (Piece& piece : changed->frame.pieces) {
        piece.quads = piece.is_callback() ? nullptr : &changed->quads;
        piece.blends |= 1U << static_cast<unsigned>(blend);
    }
    for (const std::uint32_t quad : quads) {
        changed->quads.look[quad] = (frame.quads.look[quad] & ~look::key) | look::of(image_of(frame, quad), blend);
    }
    return changed;
}

}  // namespace batchwork::analysis
