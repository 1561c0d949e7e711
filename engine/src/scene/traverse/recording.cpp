#include "scene/traverse/recording.hpp"

#include <algorithm>
#include <utility>

#include "frame/recording_state.hpp"
#include "scene/traverse/traverser.hpp"

namespace batchwork {
namespace {

std::shared_ptr<const RecordingState> record(SceneGraph& scene, const View& view) {
    Traverser traverser;
    const Frame& live = traverser.traverse(scene, view);
    const auto copy_main_pass = [&](Conditions met) {
        return std::make_shared<const Pass>(copy_pass(live.main_pass(), met, handles_of(scene)));
    };
    auto state = std::make_shared<RecordingState>();
    state->view = view;
    state->recorded_at = ChangeJournal::now();
    state->frame = live;
    state->frame.passes.back() = copy_main_pass(condition::all);

    Conditions used = 0;
    for (const QuadSpan& span : live.main_pass().spans) {
        used |= span.conditions;
    }
    for (std::size_t index = 0; index < state->main_passes.size(); ++index) {
        Switches switches;
        switches.caches = (index & 1) != 0 && (used & (condition::with_caches | condition::without_caches)) != 0;
        switches.occlude = (index & 2) != 0 && (used & (condition::with_occlusion | condition::without_occlusion)) != 0;
        const std::size_t same = RecordingState::index_of(switches);
        state->main_passes[index] = used == 0       ? state->frame.passes.back()
                                    : same != index ? state->main_passes[same]
                                                    : copy_main_pass(condition::met_by(switches));
    }
    return state;
}

}  // namespace

HandleSource handles_of(const SceneGraph& scene) {
    return {[&scene](std::uint32_t slot) { return scene.node_in(slot); },
            [&scene](std::uint32_t index) {
                return Image{index, scene.image_store.entries()[index].generation};
            }};
}

bool shows_changed_image(const Pass& pass, const ChangeJournal& journal, ChangeJournal::Cursor since,
                         ImageChange kind) {
    return journal.any_since(since, kind) && std::ranges::any_of(pass.images, [&](Image image) {
               return journal.changed_since(since, kind, image.index);
           });
}

Recording::Recording(const Scene& scene, const View& view)
    : images_{scene.images()}, impl_{record(*Access::impl(scene), view)}, pass_{&impl_->plain()} {}

const Images& Recording::images() const {
    return images_;
}

const View& Recording::view() const {
    return impl_->view;
}

std::size_t Recording::quads() const {
    return pass_->nodes.size();
}

Node Recording::node(std::size_t quad) const {
    return pass_->nodes.at(quad);
}

Image Recording::image(std::size_t quad) const {
    node(quad);  // It throws for a quad that is not there.
    const std::uint32_t index = (*pass_->quads)[quad].image();
    return index == no_index ? Image{} : *std::ranges::lower_bound(pass_->images, index, {}, &Image::index);
}

bool Recording::current() const {
    const ChangeJournal& journal = Access::impl(images_)->journal();
    const auto is_gone = [&](Image image) {
        return journal.changed_since(impl_->recorded_at, ImageChange::removal, image.index);
    };
    return std::ranges::none_of(impl_->frame.passes, [&](const std::shared_ptr<const Pass>& pass) {
        return shows_changed_image(*pass, journal, impl_->recorded_at, ImageChange::shape) ||
               (pass->materials && std::ranges::any_of(pass->materials->textures, is_gone));
    });
}

Recording Recording::under(const Switches& switches) const {
    Recording variant = *this;
    variant.pass_ = &impl_->under(switches);
    return variant;
}

}  // namespace batchwork
