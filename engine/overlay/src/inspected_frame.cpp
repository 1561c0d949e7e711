#include "inspected_frame.hpp"

#include <utility>

namespace batchwork::hud {

bool InspectedFrame::can_keep_held(const Images& images, const View& view, bool hold) const {
    if (!hold || !held_ || stale_ || images.identity() != images_ || !recording_->current()) {
        return false;
    }
    return recording_->view().size == view.size && recording_->view().pixel_ratio == view.pixel_ratio;
}

bool InspectedFrame::switch_to(const Images& images, bool hold) {
    const bool discontinuous = images.identity() != images_ || stale_ || (hold && !held_);
    images_ = images.identity();
    held_ = hold;
    stale_ = false;
    return discontinuous;
}

bool InspectedFrame::set(Scene& scene, const View& view, bool hold) {
    if (&scene == scene_ && can_keep_held(scene.images(), view, hold)) {
        return false;
    }
    const bool other_scene = std::exchange(scene_, &scene) != &scene;
    view_ = view;
    recording_.reset();
    if (hold) {
        recording();
    }
    return switch_to(scene.images(), hold) || other_scene;
}

bool InspectedFrame::set(const Recording& frame, bool hold) {
    if (scene_ == nullptr && can_keep_held(frame.images(), frame.view(), hold)) {
        return false;
    }
    const bool was_scene = std::exchange(scene_, nullptr) != nullptr;
    recording_ = frame;
    return switch_to(frame.images(), hold) || was_scene;
}

void InspectedFrame::release() {
    *this = {};
}

const Recording& InspectedFrame::recording() {
    return recording_ ? *recording_ : recording_.emplace(*scene_, view_);
}

const FrameStats& InspectedFrame::draw(Renderer& renderer, const Inspection& inspection) const {
    return recording_ ? renderer.render(*recording_, renderer.settings(), inspection)
                      : renderer.render(*scene_, view_, inspection);
}

}  // namespace batchwork::hud
