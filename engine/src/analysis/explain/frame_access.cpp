#include "analysis/explain/frame_access.hpp"

#include <algorithm>

#include "scene/content/sprite_geometry.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork::analysis {

Footprint footprint_of(const Pass& pass, std::uint32_t quad) {
    const Quad command = (*pass.quads)[quad];
    const GroupTransform& transform = pass.transform_of(quad);
    return {transform.apply(command.corner), transform.apply_axes(command.x_axis), transform.apply_axes(command.y_axis),
            command.has(quad_flags::triangle)};
}

Fill fill_of(const Pass& pass, std::uint32_t quad, const ImageList& images) {
    const Quad command = (*pass.quads)[quad];
    Fill fill{{{0, 0}, {1, 0}, {0, 1}},
              pass.transform_of(quad).color * normalized_color(unpack(command.style.color)),
              quad_flags::blend(command.style.flags),
              command.has(quad_flags::disc)};
    if (command.image() == no_index) {
        return fill;
    }
    const Pixels& pixels = *images[command.image()].pixels;
    const glm::vec2 size = pixels.bitmap.size;
    if (command.has(quad_flags::has_uv_rect)) {
        const UvRect& uv = command.detail.uv;
        fill.part = {uv.corner * size, glm::vec2{uv.axes.x, uv.axes.y} * size, glm::vec2{uv.axes.z, uv.axes.w} * size};
    } else {
        const glm::vec4 covered = covered_part({pixels.quad(), size}, command.material());
        fill.part = {{covered.x, covered.y}, {covered.z, 0}, {0, covered.w}};
    }
    return fill;
}

Transform rotated_clip_of(const Pass& pass, std::uint32_t quad) {
    const auto next = static_cast<std::size_t>(pass.transform_of(quad).rotated_clip);
    return next == 0 ? Transform{glm::dmat2{0}} : pass.transforms[next - 1].matrix().inverse();
}

std::vector<std::uint32_t> number_materials(const Pass& pass, const TextureMap& textures, const BatchRules& rules,
                                            MaterialKeys& materials) {
    if (pass.nodes.empty()) {
        return {};
    }
    materials.assign(pass, textures, rules);
    std::vector<std::uint32_t> numbers{materials.of_quad().begin(), materials.of_quad().end()};
    numbers.resize(pass.nodes.size());
    return numbers;
}

bool edits_are_predictable(const RecordingState& recording, const Switches& switches, std::size_t nodes) {
    const Pass& pass = recording.plain();
    // Tile layers are retained groups, and cover one another only while nothing is drawn between them.
    const bool may_regroup =
        (switches.static_buffers || switches.instancing || switches.occlude) &&
        std::ranges::any_of(pass.spans, [](const QuadSpan& span) { return span.retained != no_index; });
    // An edit regroups a large scene's quads into other blocks, which may then be taken whole.
    const bool may_cull_loosely =
        switches.skip_unchanged && (!pass.culled_exactly || nodes >= SpanCollector::many_quads);
    return &recording.under(switches) == &pass && pass.callbacks.empty() && !may_regroup && !may_cull_loosely;
}

Pass with_blend(const Pass& pass, std::span<const std::uint32_t> quads, Blend blend) {
    std::vector<Quad> all(pass.quads->size());
    for (std::uint32_t quad = 0; quad < all.size(); ++quad) {
        all[quad] = (*pass.quads)[quad];
    }
    for (const std::uint32_t quad : quads) {
        all[quad].style.flags = quad_flags::with_blend(all[quad].style.flags, blend);
    }
    const auto list = std::make_shared<QuadList>();
    list->assign(all);
    Pass changed = pass;
    changed.quads = list;
    for (QuadSpan& span : changed.spans) {
        span.block = span.block != nullptr ? &list->blocks()[span.block - pass.quads->blocks().data()] : nullptr;
    }
    return changed;
}

}  // namespace batchwork::analysis
