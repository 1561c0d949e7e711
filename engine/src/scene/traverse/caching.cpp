// How a cached group becomes an offscreen pass and one quad.

#include <glm/geometric.hpp>

#include "batchwork/limits.hpp"
#include "scene/traverse/traverser.hpp"

namespace batchwork {
namespace {

/// Half the side of the view in which a subtree is measured.
constexpr float unbounded_reach = 1 << 20;
/// How many views keep their pictures from frame to frame, unless one frame has more.
constexpr std::size_t most_views = 4;
/// A plain cache's sides are multiples of this, so that it is seldom resized.
constexpr int size_step = 16;

CachedPicture& picture_for(TransformGroup& group, const Images& images, const ViewKey& view, Version frame,
                           bool is_effect) {
    auto& pictures = group.pictures;
    std::erase_if(pictures, [&](const auto& picture) { return picture->is_effect != is_effect; });
    auto found = std::ranges::find_if(pictures, [&](const auto& picture) { return picture->view == view; });
    if (found == pictures.end()) {
        while (pictures.size() >= most_views && pictures.back()->used_in != frame) {
            pictures.pop_back();
        }
        found = pictures.insert(pictures.end(), std::make_unique<CachedPicture>(images, view, is_effect));
    }
    std::rotate(pictures.begin(), found, found + 1);
    pictures.front()->used_in = frame;
    return *pictures.front();
}

/// Calls `visit` with each quad of the span and the box of its pixels.
template <class Visit>
void for_each_quad(const Pass& pass, const QuadSpan& span, const Visit& visit) {
    const GroupTransform& transform = pass.transforms[span.transform];
    for (std::uint32_t i = span.first; i < span.end(); ++i) {
        const Quad quad = (*span.block)[i];
        Aabb box;
        box.add(Transform{{transform.apply_axes(quad.x_axis), transform.apply_axes(quad.y_axis)},
                          transform.apply(quad.corner)});
        visit(quad, Aabb{glm::max(box.low, {transform.clip.x, transform.clip.y}),
                         glm::min(box.high, {transform.clip.z, transform.clip.w})});
    }
}

/// Around the quads of the pass. It stops early once that is clearly larger than `most`.
Aabb bounds_of(const Pass& pass, glm::dvec2 most) {
    Aabb all;
    for (const QuadSpan& span : pass.spans) {
        for_each_quad(pass, span, [&](const Quad&, const Aabb& box) { all.add(box); });
        if (glm::any(glm::greaterThan(all.high - all.low, most + 1.0))) {
            break;
        }
    }
    return all;
}

/// Whether all that a view shows of a group lies within the area in which the group is measured.
bool measures_all_in_view(const Transform& pixels_to_picture, glm::vec4 view) {
    Aabb seen;
    seen.add(pixels_to_picture, {view.x, view.y}, {view.z, view.w});
    return glm::all(glm::lessThan(glm::max(-seen.low, seen.high), glm::dvec2{unbounded_reach}));
}

/// Whether drawing the pass into a clear picture, and that over the scene, is the same as drawing it there. For an
/// additive quad that holds only while nothing lies over it: over the scene it would have been cut off at white first.
bool blends_like_a_picture(const Pass& pass) {
    bool alike = pass.callbacks.empty();
    std::array<Aabb, 32> lights;  // The last takes in all that do not fit.
    std::size_t light_count = 0;
    const auto check = [&](const Quad& quad, const Aabb& box) {
        const Blend blend = quad_flags::blend(quad.style.flags);
        if (blend == Blend::add) {
            light_count = std::min(light_count + 1, lights.size());
            lights[light_count - 1].add(box);
        } else {
            alike = alike && blend == Blend::normal &&
                    std::none_of(lights.begin(), lights.begin() + light_count,
                                 [&](const Aabb& light) { return light.overlaps(box); });
        }
    };
    for (const QuadSpan& span : pass.spans) {
        for_each_quad(pass, span, check);
    }
    return alike;
}

void set_size(Pass& pass, glm::ivec2 size) {
    pass.size = size;
    pass.viewport = {{0, 0}, size};
}

}  // namespace

bool Traverser::add_cached_picture(TransformGroup& group, const GroupPlacement& placement, Scope scope) {
    const SpanCollector::Setup& setup = collector_.setup;
    const std::uint32_t material = scene_->materials[group.slot];
    const bool is_effect = material != 0;
    const std::optional<Conditions> conditions = conditions_in(scope, scope.layer);
    // A plain cache inside another picture would gain nothing.
    if (!conditions || (!is_effect && (setup.for_picture || *conditions != 0))) {
        return false;
    }
    if (is_effect && in_plain_cache_) {
        // The effect has one picture for each view, and that is needed for when caches are off. So the cache around it
        // gives up, and is drawn plainly.
        collector_.needs_a_view = true;
        return true;
    }
    CachedPicture& picture = picture_for(group, scene_->images, view_key_, setup.frame, is_effect);
    picture.follow_images();

    Transform to_pixels;
    if (draw_whole(group, placement, scope, picture)) {
        to_pixels = setup.view.to_pixels(placement) * Transform::of(picture.offset, 0, picture.scale).inverse();
    } else if (!is_effect) {
        picture.drop();
        return false;
    } else if (setup.unbounded) {
        collector_.needs_a_view = true;
        return true;
    } else {
        draw_viewport(group, placement, scope, picture);
        to_pixels.origin = glm::vec2{setup.view.area};
    }
    if (picture.passes().empty()) {
        return true;
    }

    // The colour has gone into the picture: it multiplies each child, which is not the same as fading them as one.
    SpanCollector::LazyTransform transform = collector_.transform_of(placement);
    transform.value.axes = {to_pixels.axes[0], to_pixels.axes[1]};
    transform.value.origin = to_pixels.origin;
    transform.value.color = glm::vec4{1};
    const Blend blend = is_effect ? quad_flags::blend(scene_->flags[group.slot]) : Blend::normal;
    runs_.push_back({.layer = scope.layer,
                     .placed = static_cast<std::uint32_t>(placed_.size()),
                     .static_group = scope.static_group,
                     .conditions = is_effect ? *conditions : condition::with_caches,
                     .quads = &picture.quad({blend, material}),
                     .end = 1,
                     .owner = group.slot,
                     .picture = &picture});
    placed_.push_back({placement, transform});
    return true;
}

Pass& Traverser::collect_picture(TransformGroup& group, GroupPlacement placement, Scope scope, ViewTransform view,
                                 bool unbounded) {
    if (!inner_) {
        inner_ = std::make_unique<Traverser>();
    }
    Traverser& inner = *inner_;
    inner.inlines_ = inlines_;
    inner.view_key_ = view_key_;
    inner.in_plain_cache_ = !scene_->has(group.slot, node_flags::has_material);
    view.layers = {scope.layer, scope.layer};
    inner.begin(*scene_, {view, collector_.setup.seconds, collector_.setup.frame, true, unbounded});
    if (!group.clip || apply_clip(placement, *group.clip, view, inner.collector_.pass()->transforms)) {
        inner.open_group(group, placement, {.layer = scope.layer, .cache_depth = scope.cache_depth});
        inner.add_open_groups();
    }
    return inner.finish();
}

/// Draws the subtree at the scale that it is shown at, so that moving or rotating it needs no new picture.
bool Traverser::draw_whole(TransformGroup& group, const GroupPlacement& placement, Scope scope,
                           CachedPicture& picture) {
    const Transform shown = collector_.setup.view.to_pixels(placement);
    // The lengths are rounded to single precision, or a rotation would change their last digits.
    picture.scale = shown.axis_aligned()
                        ? glm::dvec2{shown.axes[0].x, shown.axes[1].y}
                        : glm::dvec2{glm::vec2{glm::length(shown.axes[0]), glm::length(shown.axes[1])}};
    const auto collect = [&]() -> Pass& {
        const ViewTransform view{.camera = Transform::of(picture.offset, 0, picture.scale),
                                 .area = glm::vec4{-1, -1, 1, 1} * unbounded_reach,
                                 .snaps = collector_.setup.view.snaps};
        return collect_picture(group, {.world = {}, .color = placement.color, .clip = view.area}, scope, view, true);
    };

    const Transform pixels_to_picture = Transform::of(picture.offset, 0, picture.scale) * shown.inverse();
    if (!collector_.setup.unbounded && !measures_all_in_view(pixels_to_picture, collector_.setup.view.area)) {
        picture.subtree_signature.forget();
        return false;
    }
    const Pass& measured = collect();
    const PassList& offscreen = inner_->collector_.offscreen_passes;
    if (inner_->collector_.needs_a_view || !std::isnormal(picture.scale.x * picture.scale.y)) {
        picture.subtree_signature.forget();
        return false;
    }
    if (const bool sharpens = picture.wants_sharpening(shown);
        !sharpens && picture.subtree_signature.matches(measured, offscreen)) {
        return picture.holds_whole_subtree;
    }
    picture.subtree_signature.remember(measured, offscreen);
    const glm::dvec2 most = picture.is_effect ? glm::dvec2{picture.view.viewport.size} : glm::dvec2{limits::cache_side};
    const Aabb bounds = bounds_of(measured, most);
    if (bounds.empty()) {
        picture.holds_whole_subtree = measured.callbacks.empty();
        if (picture.holds_whole_subtree) {
            picture.drop();
        }
        return picture.holds_whole_subtree;
    }

    // The picture's pixels fall on the screen's, and a clear border lets its edge fade when they later do not.
    const glm::dvec2 to_phase = (shown.axis_aligned() ? glm::fract(shown.origin) : glm::dvec2{0}) - picture.offset;
    const double border = picture.is_effect ? 0 : 1;
    const glm::dvec2 corner = glm::floor(bounds.low + to_phase + 1e-3) - border;
    const glm::dvec2 size = glm::max(glm::ceil(bounds.high + to_phase - 1e-3) + border - corner, 1.0);
    picture.holds_whole_subtree =
        size.x <= most.x && size.y <= most.y && (picture.is_effect || blends_like_a_picture(measured));
    if (picture.holds_whole_subtree) {
        picture.offset += to_phase - corner;
        Pass& pass = collect();
        set_size(pass,
                 picture.is_effect ? glm::ivec2{size} : (glm::ivec2{size} + size_step - 1) / size_step * size_step);
        picture.set_pass(*scene_, pass, offscreen, scene_->id_of(group.slot));
        picture.subtree_signature.remember(pass, offscreen);
    }
    return picture.holds_whole_subtree;
}

void Traverser::draw_viewport(TransformGroup& group, const GroupPlacement& placement, Scope scope,
                              CachedPicture& picture) {
    ViewTransform view = collector_.setup.view;
    const glm::vec2 corner = view.area;
    view.camera.origin -= corner;
    view.area -= glm::vec4{corner, corner};
    // Rotated clips around the group cut the quad that shows the picture instead.
    GroupPlacement moved = placement;
    moved.clip -= glm::vec4{corner, corner};
    moved.rotated_clip = 0;

    Pass& pass = collect_picture(group, moved, scope, view, false);
    const PassList& offscreen = inner_->collector_.offscreen_passes;
    set_size(pass, picture.view.viewport.size);
    if (!picture.viewport_signature.matches(pass, offscreen)) {
        picture.set_pass(*scene_, pass, offscreen, scene_->id_of(group.slot));
        picture.viewport_signature.remember(pass, offscreen);
    }
}

}  // namespace batchwork
