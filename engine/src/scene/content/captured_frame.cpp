#include "scene/content/captured_frame.hpp"

#include <algorithm>

#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/recording.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork {
namespace {

/// Appends the transforms of `saved` to `out`, with its pixels placed by `to_view` and with the clip and colour of
/// `placement`.
void append_transforms(const Pass& saved, const Transform& to_view, const GroupPlacement& placement,
                       std::vector<GroupTransform>& out) {
    const glm::vec4 area = placement.clip;
    const std::size_t first = out.size();
    out.insert(out.end(), saved.transforms.begin(), saved.transforms.end());
    // A rotated clip comes before the transforms that name it, so going backwards finds each one in time.
    std::vector<bool> is_clip(saved.transforms.size());
    for (std::size_t i = saved.transforms.size(); i-- > 0;) {
        GroupTransform& transform = out[first + i];
        const Transform placed = is_clip[i] ? transform.matrix() * to_view.inverse() : to_view * transform.matrix();
        transform.axes = glm::vec4{placed.axes[0], placed.axes[1]};
        transform.origin = placed.origin;
        transform.color *= placement.color;
        Aabb clip;
        clip.add(to_view, {transform.clip.x, transform.clip.y}, {transform.clip.z, transform.clip.w});
        transform.clip = glm::clamp(glm::ceil(glm::vec4{clip.low, clip.high} - 0.5F), {area.x, area.y, area.x, area.y},
                                    {area.z, area.w, area.z, area.w});
        if (transform.rotated_clip != 0) {
            is_clip[static_cast<std::size_t>(transform.rotated_clip) - 1] = true;
            transform.rotated_clip += static_cast<float>(first);
        }
    }
}

}  // namespace

CapturedFrame::CapturedFrame(SceneGraph& scene, std::vector<Pass> passes, Viewport viewport)
    : scene_{scene}, passes_{std::move(passes)}, viewport_{viewport} {}

void CapturedFrame::refresh(const Style& /*style*/) {
    outdated_ = std::ranges::any_of(passes_, [&](const Pass& pass) {
        return shows_changed_image(pass, scene_.image_store.journal(), read_at_, ImageChange::shape);
    });
}

void CapturedFrame::collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) {
    if (outdated_) {
        return;
    }
    while (offscreen_.size() + 1 < passes_.size()) {
        Pass& pass = passes_[offscreen_.size()];
        pass.materials = scene_.material_table.table();
        pass.opaque_rects = scene_.image_store.opaque_rects();
        offscreen_.push_back(std::make_shared<const Pass>(pass));
    }
    collector.offscreen_passes.insert(collector.offscreen_passes.end(), offscreen_.begin(), offscreen_.end());

    const Pass& saved = passes_.back();
    Pass& pass = collector.flush();
    const auto first_transform = static_cast<std::uint32_t>(pass.transforms.size());
    const auto first_retained = static_cast<std::uint32_t>(pass.retained.size());
    const auto first_callback = static_cast<std::uint32_t>(pass.callbacks.size());
    const ViewTransform& view = collector.setup.view;
    append_transforms(saved, view.to_pixels(placement) * Transform::of(-viewport_.at), placement, pass.transforms);
    for (const RetainedGroup& group : saved.retained) {
        pass.retained.push_back({group.kind, std::uint64_t{pass.retained.size()} << 32 | slot});
    }
    pass.callbacks.insert(pass.callbacks.end(), saved.callbacks.begin(), saved.callbacks.end());
    for (QuadSpan span : saved.spans) {
        span.transform += first_transform;
        span.retained += span.retained != no_index ? first_retained : 0;
        span.callback += span.is_callback() ? first_callback : 0;
        span.owner = slot;
        span.conditions |= collector.conditions();
        if (const glm::vec4 clip = pass.transforms[span.transform].clip; clip.x < clip.z && clip.y < clip.w) {
            pass.spans.push_back(span);
        }
    }
}

}  // namespace batchwork
