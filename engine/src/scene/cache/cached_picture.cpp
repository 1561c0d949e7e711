#include "scene/cache/cached_picture.hpp"

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "scene/content/quad_writer.hpp"
#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/recording.hpp"

namespace batchwork {
namespace {

/// Drawing a picture takes some tens of microseconds of the CPU, so this many fit in any frame.
constexpr std::size_t pictures_per_frame = 32;
/// A picture that lasts fewer frames than this has cost more than it saved.
constexpr std::uint64_t worthwhile_life = 16;
constexpr int most_short_lives = 3;
constexpr std::uint32_t shortest_wait = 4;

/// A picture counts as unseen after a few frames, since a scene may be rendered several times for each one shown.
constexpr std::uint64_t frames_until_unseen = 4;
/// Unseen pictures are kept for so many frames, in case they come back into view, up to this many pixels in all.
constexpr std::uint64_t frames_kept_unseen = 120;
constexpr std::size_t unseen_area_kept = std::size_t{1024} * 1024;

}  // namespace

void PictureSchedule::begin_frame() {
    frames_begun_ += 1;
    pictures_drawn_ = 0;
    free_unseen();
}

bool PictureSchedule::has_time() const {
    return frame() == 1 || pictures_drawn_ < pictures_per_frame;
}

void PictureSchedule::free_unseen() {
    const auto age_of = [&](const CachedPicture* picture) { return frame() - picture->shown_in_; };
    std::size_t area = 0;
    for (auto it = with_images_.rbegin(); it != with_images_.rend() && age_of(*it) > frames_until_unseen; ++it) {
        area += area_of((*it)->size_);
    }
    while (area != 0 && (area > unseen_area_kept || age_of(with_images_.back()) > frames_kept_unseen)) {
        area -= area_of(with_images_.back()->size_);
        with_images_.back()->free_image();
    }
}

void CacheBackoff::note_drawn(std::uint64_t frame) {
    drawn_in_ = frame;
    due_in_ = last_wait_ = 0;
}

void CacheBackoff::note_outdated(std::uint64_t frame) {
    if (frame != drawn_in_) {
        short_lives_ = frame - drawn_in_ < worthwhile_life ? std::min(short_lives_ + 1, most_short_lives) : 0;
    }
}

bool CacheBackoff::is_restless() const {
    return short_lives_ == most_short_lives;
}

void CacheBackoff::wait(std::uint64_t frame, std::uint32_t longest, std::uint32_t slot) {
    last_wait_ = std::clamp(2 * last_wait_, shortest_wait, longest);
    due_in_ = frame + last_wait_ + hash_bytes(&slot, sizeof slot) % last_wait_;
}

void CachedPicture::set_pass(const Pass& pass, const PassList& offscreen, std::string_view group_id) {
    PictureSchedule& schedule = scene_.picture_schedule;
    if (size_ != pass.size || !scene_.images.contains(image_)) {
        free_image();
        image_ =
            Access::impl(scene_.images)
                ->add(std::make_shared<Pixels>(pass.size, is_effect ? Pixels::Origin::effect : Pixels::Origin::cache),
                      {.name = "cached " + std::string{group_id.empty() ? "group" : group_id}});
        size_ = pass.size;
        lease_ = std::make_shared<char>();
        in_schedule_ = schedule.with_images_.insert(schedule.with_images_.begin(), this);
        shown_in_ = schedule.frame();
    }
    Pass copy = copy_pass(pass, condition::without_caches | condition::without_occlusion, handles_of(scene_));
    copy.target = image_;
    copy.target_lease = lease_;
    copy.conditions = is_effect ? 0 : condition::with_caches;
    copy.nested_passes = offscreen.size();
    passes_ = offscreen;
    passes_.push_back(std::make_shared<const Pass>(std::move(copy)));
    pass_set_at_ = ChangeJournal::now();
    schedule.pictures_drawn_ += is_effect ? 0 : 1;
}

void CachedPicture::free_image() {
    passes_.clear();
    if (image_) {
        Access::impl(scene_.images)->retire(std::exchange(image_, {}), std::exchange(lease_, nullptr));
        scene_.picture_schedule.with_images_.erase(in_schedule_);
        size_ = {};
        quad_style_.reset();
    }
}

bool CachedPicture::shows_changed_image() const {
    const auto shows = [&](ImageChange kind) {
        return batchwork::shows_changed_image(*passes_.back(), scene_.image_store.journal(), pass_set_at_, kind);
    };
    // The renderer redraws a pass whose images have new pixels. A plain cache must also know how often that happens.
    return !passes_.empty() && (!scene_.images.contains(image_) || shows(ImageChange::shape) ||
                                (!is_effect && shows(ImageChange::picture)));
}

const QuadList& CachedPicture::show(const Style& style) {
    PictureSchedule& schedule = scene_.picture_schedule;
    schedule.with_images_.splice(schedule.with_images_.begin(), schedule.with_images_, in_schedule_);
    shown_in_ = schedule.frame();
    if (std::exchange(quad_style_, style) != style) {
        std::vector<Quad> quads;
        QuadWriter{quads, scene_.image_store, style}.image(image_, {0, 0});
        quad_.assign(quads);
    }
    return quad_;
}

}  // namespace batchwork
