#include "scene/content/replay.hpp"

#include <algorithm>

#include "base/access.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/collector.hpp"
#include "scene/traverse/recording.hpp"

namespace batchwork {
namespace {

Transform saved_transform(const Space& space) {
    return {{space.axes.x, space.axes.y, space.axes.z, space.axes.w}, space.origin};
}

Space with_transform(Space space, const Transform& transform, std::size_t first_clip) {
    space.axes = glm::vec4{transform.axes[0], transform.axes[1]};
    space.origin = transform.origin;
    space.turned_clip += space.turned_clip != 0 ? static_cast<float>(first_clip) : 0;
    return space;
}

bool shows_reshaped(const SavedFrame& saved, const ImageStore& images, Stamp then) {
    return any_reshaped(saved.quads, images, then) ||
           std::ranges::any_of(saved.pictures, [&](const SavedFrame::Painted& picture) {
               return shows_reshaped(*picture.source, images, then);
           });
}

}  // namespace

Replay::Replay(SceneGraph& scene, Variants variants, Viewport viewport)
    : scene_{scene},
      variants_{std::move(variants)},
      viewport_{viewport},
      read_at_{Access::impl(scene.images)->tick()} {}

void Replay::refresh(const Style& /*style*/) {
    outdated_ = std::ranges::any_of(variants_, [&](const auto& saved) {
        return saved && shows_reshaped(*saved, *Access::impl(scene_.images), read_at_);
    });
}

void Replay::collect(Collector& collector, const Placed& placed, std::uint32_t slot) {
    if (outdated_) {
        return;
    }
    Switches switches = collector.setup.switches;
    collector.findings.caches |= variants_[1] != nullptr;
    collector.findings.occlusion |= variants_[2] != nullptr;
    switches.caches = switches.caches && variants_[1];
    switches.occlude = switches.occlude && variants_[2];
    const auto& variant = variants_[RecordedFrame::variant_of(switches)];
    const Transform to_view = collector.setup.lens.to_view(placed) * Transform::of(-viewport_.at);
    append(variant ? *variant : *variants_[0], to_view, collector.setup.lens.area, slot, collector.finish());
}

void Replay::append(SavedFrame& saved, const Transform& to_view, glm::vec4 area, std::uint32_t slot, Frame& frame) {
    const auto first_clip = static_cast<std::uint32_t>(frame.spaces.size());
    for (const Space& clip : saved.turned_clips) {
        frame.spaces.push_back(with_transform(clip, saved_transform(clip) * to_view.inverse(), first_clip));
    }
    const auto first_space = static_cast<std::uint32_t>(frame.spaces.size());
    for (const Space& space : saved.spaces) {
        Aabb clip;
        clip.add(to_view, {space.clip.x, space.clip.y}, {space.clip.z, space.clip.w});
        Space& seen = frame.spaces.emplace_back(with_transform(space, to_view * saved_transform(space), first_clip));
        seen.clip = glm::clamp(glm::ceil(glm::vec4{clip.low, clip.high} - 0.5F), {area.x, area.y, area.x, area.y},
                               {area.z, area.w, area.z, area.w});
    }

    const auto first_keep = static_cast<std::uint32_t>(frame.keeps.size());
    for (Piece piece : saved.pieces) {
        const Space& space = frame.spaces[piece.space += first_space];
        if (!(space.clip.x < space.clip.z && space.clip.y < space.clip.w)) {
            continue;
        }
        if (piece.is_callback()) {
            piece.block = frame.callbacks.size();
            frame.callbacks.push_back(std::make_shared<const Callback>(Callback{[](const Callback::Context&) {}}));
        }
        piece.owner = slot;
        piece.features |= (space.clip != area || space.turned_clip != 0 ? feature::clips : 0) |
                          (space.snaps != 0 ? feature::snapping : 0);
        if (piece.keep != no_index) {
            const auto kept = static_cast<std::uint32_t>(frame.kept.size());
            const std::uint64_t id = std::uint64_t{piece.keep} << 32 | slot;
            if (frame.keeps.size() == first_keep || frame.keeps.back().id != id) {
                frame.keeps.push_back({saved.keeps[piece.keep], id, first_space, kept});
            }
            piece.keep = frame.keeps.size() - 1;
            frame.keeps.back().end_piece = kept + 1;
            frame.kept.push_back(piece);
        }
        frame.pieces.push_back(piece);
    }
    for (SavedFrame::Painted& picture : saved.pictures) {
        if (!picture.recorded) {
            paint(picture, slot);
        }
        frame.pictures.push_back({picture.image, picture.recorded});
    }
}

void Replay::paint(SavedFrame::Painted& picture, std::uint32_t slot) {
    Frame frame;
    frame.size = picture.source->size;
    frame.viewport = {{0, 0}, frame.size};
    frame.materials = scene_.materials.table();
    frame.opaque = Access::impl(scene_.images)->opaque();
    append(*picture.source, {}, {0, 0, frame.size}, slot, frame);
    picture.recorded = record(scene_, frame, {.size = frame.size});
}

}  // namespace batchwork
