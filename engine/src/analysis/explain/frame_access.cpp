#include "analysis/explain/frame_access.hpp"

#include <algorithm>

namespace batchwork::analysis {

Footprint footprint_of(const RecordedFrame& frame, std::uint32_t quad) {
    const Quads& quads = frame.quads;
    const Space& space = frame.frame.spaces[frame.piece_of(quad).space];
    const glm::vec4 axes = quads.axes[quad];
    return {space.apply(quads.position[quad] + quads.offset[quad]), space.turn({axes.x, axes.y}),
            space.turn({axes.z, axes.w}), (quads.look[quad] & look::triangle) != 0};
}

Fill fill_of(const RecordedFrame& frame, std::uint32_t quad, const ImageList& images) {
    const Quads& quads = frame.quads;
    Fill fill{{{0, 0}, {1, 0}, {0, 1}},
              frame.frame.spaces[frame.piece_of(quad).space].color * fractions_of(quads.color[quad]),
              look::blend(quads.look[quad]),
              (quads.look[quad] & look::disc) != 0};
    if (const std::uint32_t image = image_of(frame, quad); image != no_index) {
        const Pixels& pixels = *images[image].pixels;
        const glm::vec2 size = pixels.bitmap.size;
        const glm::vec4 whole = quads.material_of(quad) != 0 ? glm::vec4{0, 0, size} : pixels.quad();
        const Part part = quads.part_of(quad);
        fill.part = part.whole() ? Footprint{{whole.x, whole.y}, {whole.z, 0}, {0, whole.w}}
                                 : Footprint{part.corner * size, glm::vec2{part.axes} * size,
                                             glm::vec2{part.axes.z, part.axes.w} * size};
    }
    return fill;
}

glm::vec4 clip_of(const RecordedFrame& frame, std::uint32_t quad) {
    return frame.frame.spaces[frame.piece_of(quad).space].clip;
}

Transform turned_clip_of(const RecordedFrame& frame, std::uint32_t quad) {
    const auto next = static_cast<std::size_t>(frame.frame.spaces[frame.piece_of(quad).space].turned_clip);
    if (next == 0) {
        return {glm::dmat2{0}};
    }
    const Space& clip = frame.frame.spaces[next - 1];
    return Transform{{clip.axes.x, clip.axes.y, clip.axes.z, clip.axes.w}, clip.origin}.inverse();
}

bool passes_clips(const RecordedFrame& frame, std::uint32_t quad, glm::vec2 point) {
    const Space* space = &frame.frame.spaces[frame.piece_of(quad).space];
    bool passes = Box{space->clip, glm::vec2{space->clip.z, space->clip.w} - glm::vec2{space->clip}}.contains(point);
    while (passes && space->turned_clip != 0) {
        space = &frame.frame.spaces[static_cast<std::size_t>(space->turned_clip) - 1];
        passes = Box{{0, 0}, {1, 1}}.contains(space->apply(point));
    }
    return passes;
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

bool edits_are_predictable(const RecordedFrame& plain, const Switches& switches) {
    const Frame& frame = plain.frame;
    return &plain.under(switches) == &plain && frame.callbacks.empty() && frame.pictures.empty() &&
           (frame.kept.empty() || !(switches.static_buffers || switches.instancing)) &&
           (!switches.skip_unchanged || std::ranges::none_of(frame.pieces, &Piece::untested));
}

void set_search_for_hidden(Frame& frame, bool thorough) {
    for (Piece& piece : frame.pieces) {
        piece.area = thorough ? area_of(frame.size) + (1 << 16) : 0;
        piece.blends |= 1U << static_cast<unsigned>(Blend::normal);
    }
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
