#include "subject.hpp"

#include <utility>

namespace batchwork::hud {

bool Subject::keeps(const Images& images, const View& view, bool hold) const {
    if (!hold || !held_ || stale_ || images.identity() != images_ || !recording_->current()) {
        return false;
    }
    return recording_->view().size == view.size && recording_->view().pixel_ratio == view.pixel_ratio;
}

bool Subject::turn_to(const Images& images, bool hold) {
    const bool unrelated = images.identity() != images_ || stale_ || (hold && !held_);
    images_ = images.identity();
    held_ = hold;
    stale_ = false;
    return unrelated;
}

bool Subject::look_at(Scene& scene, const View& view, bool hold) {
    if (&scene == scene_ && keeps(scene.images(), view, hold)) {
        return false;
    }
    const bool other_scene = std::exchange(scene_, &scene) != &scene;
    view_ = view;
    recording_.reset();
    if (hold) {
        recording();
    }
    return turn_to(scene.images(), hold) || other_scene;
}

bool Subject::look_at(const Recording& frame, bool hold) {
    if (scene_ == nullptr && keeps(frame.images(), frame.view(), hold)) {
        return false;
    }
    const bool was_scene = std::exchange(scene_, nullptr) != nullptr;
    recording_ = frame;
    return turn_to(frame.images(), hold) || was_scene;
}

void Subject::release() {
    *this = {};
}

const Recording& Subject::recording() {
    return recording_ ? *recording_ : recording_.emplace(*scene_, view_);
}

const FrameStats& Subject::draw(Renderer& renderer, const Inspection& inspection) const {
    return recording_ ? renderer.render(*recording_, renderer.settings(), inspection)
                      : renderer.render(*scene_, view_, inspection);
}

}  // namespace batchwork::hud
