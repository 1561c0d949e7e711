#include "scene/traverse/cached_picture.hpp"

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "scene/content/quad_writer.hpp"
#include "scene/traverse/recording.hpp"

namespace batchwork {

void FrameMemory::remember(const Frame& frame) {
    pieces_ = frame.pieces;
    spaces_ = frame.spaces;
    pictures_ = frame.pictures;
    stamp_ = frame.stamp;
}

bool FrameMemory::matches(const Frame& frame) const {
    return stamp_ != 0 && frame.callbacks.empty() && frame.spaces == spaces_ && frame.pictures == pictures_ &&
           std::ranges::equal(frame.pieces, pieces_, [&](const Piece& now, const Piece& then) {
               return now.holds_the_same(then) && !changes_since(now, stamp_).any() &&
                      ((now.features & feature::materials) == 0 || frame.materials->changed <= stamp_);
           });
}

void CachedPicture::paint(SceneGraph& scene, const Frame& frame, std::string_view group_id) {
    ImageStore& store = *Access::impl(images_);
    if (!images_.contains(picture_.image) || images_.size(picture_.image) != frame.size) {
        auto pixels = std::make_shared<const Pixels>(
            frame.size, effect ? Pixels::Origin::effect : Pixels::Origin::cache, store.tick());
        if (images_.contains(picture_.image)) {
            store.replace(picture_.image, std::move(pixels));
        } else {
            picture_.image =
                store.add(std::move(pixels), {.name = "cached " + std::string{group_id.empty() ? "group" : group_id}});
        }
        quad_style_.reset();
    }
    picture_.source = record(scene, frame, {.size = frame.size});
}

void CachedPicture::drop() {
    if (images_.contains(picture_.image)) {
        images_.remove(picture_.image);
    }
    picture_ = {};
    window.forget();
}

bool CachedPicture::wants_sharpening(const Transform& seen) {
    constexpr int rest = 4;
    const auto is_whole = [](glm::dvec2 point) {
        return glm::all(glm::lessThan(glm::abs(point - glm::round(point)), glm::dvec2{1.0 / 512}));
    };
    frames_at_rest_ = std::exchange(last_seen_, seen.origin) == seen.origin ? std::min(frames_at_rest_ + 1, rest) : 0;
    return painted_whole && picture_.source && seen.upright() && !is_whole(seen.origin - offset) &&
           (is_whole(seen.origin) || frames_at_rest_ == rest);
}

const Quads& CachedPicture::quad(const Style& style) {
    if (std::exchange(quad_style_, style) != style) {
        QuadWriter writer{quad_, *Access::impl(images_), style};
        writer.image(picture_.image, {0, 0});
        writer.finish();
    }
    return quad_;
}

}  // namespace batchwork
