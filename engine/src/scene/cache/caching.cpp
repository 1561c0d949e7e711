// How a cached group becomes an offscreen pass and one quad.

#include <glm/geometric.hpp>

#include "batchwork/limits.hpp"
#include "scene/cache/pass_geometry.hpp"
#include "scene/traverse/traverser.hpp"

namespace batchwork {
namespace {

/// Half the side of the view in which a subtree is measured.
constexpr float unbounded_reach = 1 << 20;
/// How many views keep their pictures from frame to frame, unless one frame has more.
constexpr std::size_t most_views = 4;
/// A plain cache's sides are multiples of this, so that it is seldom resized.
constexpr int size_step = 16;
/// A plain cache may be twice the viewport's size, or this large in any case. Most of a larger one would be unseen.
constexpr int always_cached_side = 1024;
/// How many frames may pass between two looks at a group that keeps changing, and at one that cannot be cached.
constexpr std::uint32_t longest_wait_for_rest = 16;
constexpr std::uint32_t longest_wait_for_change = 512;

CachedPicture& picture_for(TransformGroup& group, SceneGraph& scene, const ViewKey& view, Version frame,
                           bool is_effect) {
    auto& pictures = group.pictures;
    std::erase_if(pictures, [&](const auto& picture) { return picture->is_effect != is_effect; });
    auto found = std::ranges::find_if(pictures, [&](const auto& picture) { return picture->view == view; });
    if (found == pictures.end()) {
        while (pictures.size() >= most_views && pictures.back()->used_in != frame) {
            pictures.pop_back();
        }
        found = pictures.insert(pictures.end(), std::make_unique<CachedPicture>(scene, view, is_effect));
    }
    std::rotate(pictures.begin(), found, found + 1);
    pictures.front()->used_in = frame;
    return *pictures.front();
}

void set_size(Pass& pass, glm::ivec2 size) {
    pass.size = size;
    pass.viewport = {{0, 0}, size};
}

Aabb box_of(glm::vec4 area) {
    return {{area.x, area.y}, {area.z, area.w}};
}

}  // namespace

/// Brings one group's picture up to date for the current view.
///
/// A picture's pixels are those of the framebuffer, moved by whole pixels, so showing it resamples nothing. The
/// exceptions are post effects that are rotated, whose pictures turn with them, or too large for the device.
class Traverser::PictureUpdate {
public:
    PictureUpdate(Traverser& outer, TransformGroup& group, const GroupPlacement& placement, Scope scope,
                  CachedPicture& picture)
        : outer_{outer},
          scene_{*outer.scene_},
          group_{group},
          scope_{scope},
          picture_{picture},
          view_{outer.collector_.setup.view},
          placement_{placement},
          clip_{box_of(placement.clip)} {
        if (picture.is_effect) {
            placement_.color = glm::vec4{1};  // The colour applies after the shader.
            fit_to_device();
        }
        shown_ = view_.to_pixels(placement_);
    }

    /// Returns whether the picture can stand in for the group.
    bool update_cache() {
        CacheBackoff& backoff = picture_.backoff;
        const PictureSchedule& schedule = scene_.picture_schedule;
        const std::uint64_t frame = schedule.frame();
        const bool has_time = schedule.has_time() || backoff.was_drawn_in(frame);
        const auto look_again_within = [&](std::uint32_t frames) {
            backoff.wait(frame, frames, group_.slot);
            picture_.fits = false;
            return false;
        };

        const bool was_drawn = !picture_.passes().empty();
        const bool is_in_view = picture_.fits && meets_view();
        if (was_drawn ? !is_in_view : !has_time || !(is_in_view || backoff.is_due(frame))) {
            return false;
        }
        const bool has_changed = measure(!was_drawn);
        if (was_drawn && !has_changed) {
            return true;
        }
        if (was_drawn) {
            backoff.note_outdated(frame);
        }
        if (has_changed && backoff.is_restless()) {
            return look_again_within(longest_wait_for_rest);
        }
        if (!picture_.fits) {
            return look_again_within(longest_wait_for_change);
        }
        if (!meets_view()) {  // It is looked at as soon as its bounds come into view.
            backoff.wait(frame, longest_wait_for_change, group_.slot);
            return false;
        }
        if (!has_time) {
            return false;
        }
        const Pass& pass = collect_whole();
        if (!can_be_drawn_as_a_picture(pass, scene_.image_store.entries())) {
            return look_again_within(longest_wait_for_change);
        }
        set_pass(pass);
        backoff.note_drawn(frame);
        return true;
    }

    /// Returns whether there is a picture to show. An effect that does not fit covers the viewport.
    bool update_effect() {
        measure(false);
        if (picture_.fits && meets_view()) {
            if (picture_.passes().empty()) {
                set_pass(collect_whole());
            }
            return true;
        }
        if (picture_.fits || (picture_.bounds.empty() && !needs_a_view_)) {
            return false;
        }
        if (outer_.collector_.setup.unbounded) {
            outer_.collector_.needs_a_view = true;
            return false;
        }
        return update_viewport();
    }

    /// From the picture's pixels to those of the framebuffer.
    Transform to_pixels() const {
        const Transform to_view = !picture_.fits ? Transform::of(glm::vec2{view_.area})
                                  : turns()      ? shown_ * upright_camera().inverse()
                                                 : Transform::of(corner());
        return reduction_ == 1 ? to_view : Transform::of({0, 0}, 0, glm::dvec2(reduction_)) * to_view;
    }

private:
    /// An effect cannot be drawn plainly, so it has fewer pixels if the device's textures are smaller than the view.
    void fit_to_device() {
        const glm::ivec2 size = picture_.view.viewport.size;
        while (!outer_.collector_.setup.for_picture &&
               std::max(size.x, size.y) > reduction_ * (scene_.image_store.longest_texture_side - 1) + 1) {
            reduction_ *= 2;
        }
        if (reduction_ != 1) {
            const auto reduced = [&](glm::vec4 area) {
                area /= reduction_;
                return glm::vec4{glm::floor(glm::vec2{area}), glm::ceil(glm::vec2{area.z, area.w})};
            };
            view_.camera = Transform::of({0, 0}, 0, glm::dvec2{1.0 / reduction_}) * view_.camera;
            view_.pixel_ratio /= reduction_;
            view_.area = reduced(view_.area);
            placement_.clip = reduced(placement_.clip);
        }
    }

    bool turns() const { return picture_.is_effect && !shown_.axis_aligned(); }

    /// The pixel of the view at which the picture's space begins, unless it `turns`.
    glm::dvec2 corner() const {
        constexpr double rounding_error = 1e-7;
        return glm::floor(shown_.origin + rounding_error) + picture_.offset;
    }

    /// From the group's coordinates to the space of a picture that `turns`.
    Transform upright_camera() const {
        // The lengths are rounded to single precision, or a rotation would change their last digits.
        return Transform::of(-picture_.offset, 0, glm::vec2{glm::length(shown_.axes[0]), glm::length(shown_.axes[1])});
    }

    /// The picture must fit.
    bool meets_view() const {
        Aabb shown;
        shown.add(to_pixels(), picture_.bounds.low, picture_.bounds.high);
        return shown.overlaps(clip_);
    }

    glm::dvec2 largest_size() const {
        const glm::ivec2 viewport = picture_.view.viewport.size;
        const glm::ivec2 wanted = picture_.is_effect ? (viewport + reduction_ - 1) / reduction_
                                                     : glm::clamp(2 * viewport, always_cached_side, limits::cache_side);
        return glm::min(wanted, scene_.image_store.longest_texture_side);
    }

    /// Collects all of the subtree, in view or not, in the picture's space.
    Pass& collect_subtree() {
        ViewTransform view = turns() ? ViewTransform{.camera = upright_camera(), .snaps = view_.snaps} : view_;
        GroupPlacement placement = turns() ? GroupPlacement{} : placement_;
        view.camera.origin -= turns() ? glm::dvec2{0} : corner();
        view.area = placement.clip = glm::vec4{-1, -1, 1, 1} * unbounded_reach;
        placement.rotated_clip = 0;
        return outer_.collect_picture(group_, placement, scope_, view, true);
    }

    const PassList& offscreen_passes() const { return outer_.inner_->collector_.offscreen_passes; }

    /// Whether all that the view shows lies within the area in which the subtree is measured.
    bool can_be_measured() const {
        Aabb seen;
        seen.add(turns() ? upright_camera() * shown_.inverse() : Transform::of(-corner()), glm::vec2{view_.area},
                 {view_.area.z, view_.area.w});
        return std::isnormal(glm::determinant(shown_.axes)) &&
               (outer_.collector_.setup.unbounded ||
                glm::all(glm::lessThan(glm::max(-seen.low, seen.high), glm::dvec2{unbounded_reach})));
    }

    /// Compares the subtree with how it last was, and returns whether it has changed. If so, or if `always`, it finds
    /// the bounds anew and drops the passes.
    bool measure(bool always) {
        const Pass* pass = can_be_measured() ? &collect_subtree() : nullptr;
        needs_a_view_ = pass == nullptr || outer_.inner_->collector_.needs_a_view;
        if (needs_a_view_) {
            if (std::exchange(picture_.fits, false)) {
                picture_.invalidate();
            }
            picture_.subtree_signature.forget();
            return true;
        }
        const bool has_changed =
            picture_.shows_changed_image() || !picture_.subtree_signature.matches(*pass, offscreen_passes());
        if (has_changed || always) {
            picture_.invalidate();
            picture_.subtree_signature.remember(*pass, offscreen_passes());
            picture_.bounds = pixel_bounds_of(*pass, largest_size());
            picture_.fits = !picture_.bounds.empty() &&
                            glm::all(glm::lessThanEqual(picture_.bounds.high - picture_.bounds.low, largest_size()));
            needs_a_view_ = picture_.bounds.empty() && !pass->callbacks.empty();
        }
        return has_changed;
    }

    /// Moves the picture's space to the corner of the bounds, and collects the pass that draws it.
    const Pass& collect_whole() {
        const glm::ivec2 size = picture_.bounds.high - picture_.bounds.low;
        picture_.offset += picture_.bounds.low;
        picture_.bounds = {{0, 0}, size};
        Pass& pass = collect_subtree();
        const glm::ivec2 rounded = glm::min((size + size_step - 1) / size_step * size_step, glm::ivec2{largest_size()});
        set_size(pass, picture_.is_effect ? size : rounded);
        picture_.subtree_signature.remember(pass, offscreen_passes());
        return pass;
    }

    bool update_viewport() {
        ViewTransform view = view_;
        const glm::vec2 corner = view.area;
        view.camera.origin -= corner;
        view.area -= glm::vec4{corner, corner};
        // Rotated clips around the group cut the quad that shows the picture instead.
        GroupPlacement moved = placement_;
        moved.clip -= glm::vec4{corner, corner};
        moved.rotated_clip = 0;

        Pass& pass = outer_.collect_picture(group_, moved, scope_, view, false);
        set_size(pass, view.viewport().size);
        if (picture_.passes().empty() || picture_.shows_changed_image() ||
            !picture_.viewport_signature.matches(pass, offscreen_passes())) {
            set_pass(pass);
            picture_.viewport_signature.remember(pass, offscreen_passes());
        }
        return true;
    }

    void set_pass(const Pass& pass) { picture_.set_pass(pass, offscreen_passes(), scene_.id_of(group_.slot)); }

    Traverser& outer_;
    SceneGraph& scene_;
    TransformGroup& group_;
    Scope scope_;
    CachedPicture& picture_;
    ViewTransform view_;
    GroupPlacement placement_;
    Aabb clip_;          ///< In the framebuffer.
    int reduction_ = 1;  ///< Pixels of the framebuffer to one of `view_`.
    Transform shown_;    ///< From the group's coordinates to `view_`.
    bool needs_a_view_ = false;
};

bool Traverser::add_cached_picture(TransformGroup& group, const GroupPlacement& placement, Scope scope) {
    const SpanCollector::Setup& setup = collector_.setup;
    const std::uint32_t material = scene_->materials[group.slot];
    const bool is_effect = material != 0;
    const std::optional<Conditions> conditions = conditions_in(scope, scope.layer);
    // A plain cache inside another picture would gain nothing.
    if (!conditions || (!is_effect && (setup.for_picture || *conditions != 0 || ways_ == CacheWays::plain))) {
        return false;
    }
    if (is_effect && in_plain_cache_) {
        // The effect has one picture for each view, and that is needed for when caches are off. So the cache around it
        // gives up, and is drawn plainly.
        collector_.needs_a_view = true;
        return true;
    }
    CachedPicture& picture = picture_for(group, *scene_, view_key_, setup.frame, is_effect);
    PictureUpdate update{*this, group, placement, scope, picture};
    if (!(is_effect ? update.update_effect() : update.update_cache())) {
        return is_effect;
    }

    // A plain cache has the colour in its picture: it multiplies each child, which is not the same as fading them as
    // one.
    const Transform to_pixels = update.to_pixels();
    const GroupTransform transform{.axes = {to_pixels.axes[0], to_pixels.axes[1]},
                                   .origin = to_pixels.origin,
                                   .color = is_effect ? placement.color : glm::vec4{1},
                                   .clip = placement.clip,
                                   .rotated_clip = static_cast<float>(placement.rotated_clip)};
    const Blend blend = is_effect ? quad_flags::blend(scene_->flags[group.slot]) : Blend::normal;
    runs_.push_back({.layer = scope.layer,
                     .placed = static_cast<std::uint32_t>(placed_.size()),
                     .static_group = scope.static_group,
                     .conditions = is_effect ? *conditions : condition::with_caches,
                     .quads = &picture.show({blend, material}),
                     .end = 1,
                     .owner = group.slot,
                     .picture = &picture});
    placed_.push_back({placement, {transform}});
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
        inner.open_group(group, placement, {.layer = scope.layer, .effect_depth = scope.effect_depth});
        inner.add_open_groups();
    }
    return inner.finish();
}

}  // namespace batchwork
