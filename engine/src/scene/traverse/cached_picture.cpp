#include "scene/traverse/cached_picture.hpp"

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "scene/content/quad_writer.hpp"
#include "scene/traverse/recording.hpp"

namespace batchwork {

void PassSignature::remember(const Pass& pass, const PassList& offscreen) {
    spans_.clear();
    std::ranges::transform(pass.spans, std::back_inserter(spans_), &QuadSpan::identity);
    transforms_ = pass.transforms;
    offscreen_ = offscreen;
    taken_at_ = close_version();
}

bool PassSignature::matches(const Pass& pass, const PassList& offscreen) const {
    const bool materials_changed = pass.materials && pass.materials->version > taken_at_;
    const auto is_unchanged = [&](const QuadSpan& now, const SpanIdentity& then) {
        return now.identity() == then &&
               (now.block == nullptr ||
                (now.block->version <= taken_at_ &&
                 !(materials_changed && (now.block->summary.any_flags & quad_flags::has_material) != 0)));
    };
    return taken_at_ != 0 && pass.callbacks.empty() && pass.transforms == transforms_ && offscreen == offscreen_ &&
           std::ranges::equal(pass.spans, spans_, is_unchanged);
}

void CachedPicture::set_pass(const SceneGraph& scene, const Pass& pass, const PassList& offscreen,
                             std::string_view group_id) {
    subtree_signature.forget();
    viewport_signature.forget();
    ImageStore& store = *Access::impl(images_);
    if (!images_.contains(image_) || images_.size(image_) != pass.size) {
        auto pixels = std::make_shared<const Pixels>(
            pass.size, is_effect ? Pixels::Origin::effect : Pixels::Origin::cache, close_version());
        if (images_.contains(image_)) {
            store.replace(image_, std::move(pixels));
        } else {
            image_ =
                store.add(std::move(pixels), {.name = "cached " + std::string{group_id.empty() ? "group" : group_id}});
        }
        quad_style_.reset();
    }
    Pass copy = copy_pass(pass, condition::without_caches | condition::without_occlusion, handles_of(scene));
    copy.target = image_;
    copy.conditions = is_effect ? 0 : condition::with_caches;
    copy.nested_passes = offscreen.size();
    passes_ = offscreen;
    passes_.push_back(std::make_shared<const Pass>(std::move(copy)));
    pass_set_at_ = ChangeJournal::now();
}

void CachedPicture::follow_images() {
    if (!passes_.empty() &&
        (!images_.contains(image_) ||
         shows_changed_image(*passes_.back(), Access::impl(images_)->journal(), pass_set_at_, ImageChange::shape))) {
        subtree_signature.forget();
        viewport_signature.forget();
    }
}

void CachedPicture::drop() {
    if (images_.contains(image_)) {
        images_.remove(image_);
    }
    image_ = {};
    passes_.clear();
    viewport_signature.forget();
}

bool CachedPicture::wants_sharpening(const Transform& to_pixels) {
    constexpr int frames_to_rest = 4;
    const auto is_whole = [](glm::dvec2 point) {
        return glm::all(glm::lessThan(glm::abs(point - glm::round(point)), glm::dvec2{1.0 / 512}));
    };
    const bool moved = std::exchange(last_origin_, to_pixels.origin) != to_pixels.origin;
    frames_at_rest_ = moved ? 0 : std::min(frames_at_rest_ + 1, frames_to_rest);
    return holds_whole_subtree && !passes_.empty() && to_pixels.axis_aligned() &&
           !is_whole(to_pixels.origin - offset) && (is_whole(to_pixels.origin) || frames_at_rest_ == frames_to_rest);
}

const QuadList& CachedPicture::quad(const Style& style) {
    if (std::exchange(quad_style_, style) != style) {
        std::vector<Quad> quads;
        QuadWriter{quads, *Access::impl(images_), style}.image(image_, {0, 0});
        quad_.assign(quads);
    }
    return quad_;
}

}  // namespace batchwork
