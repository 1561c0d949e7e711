#include "batchwork/recording.hpp"

#include <algorithm>
#include <numeric>

#include "core/recorded_frame.hpp"
#include "scene/traversal.hpp"

namespace batchwork {
namespace {

std::shared_ptr<const RecordedFrame> record(SceneGraph& scene, const View& view) {
    Traversal traversal;
    const Frame& live = traversal.run(scene, view);
    const auto recorded = std::make_shared<RecordedFrame>();
    const auto copy_rows = [&](auto column) {
        std::ranges::transform(live.rows, (recorded->quads.*column).begin(),
                               [from = (scene.rows.*column).data()](std::uint32_t row) { return from[row]; });
    };
    recorded->quads.resize(live.rows.size());
    copy_rows(&Quads::position);
    copy_rows(&Quads::offset);
    copy_rows(&Quads::axes);
    copy_rows(&Quads::color);
    copy_rows(&Quads::look);
    copy_rows(&Quads::space);

    Frame& frame = recorded->frame;
    frame.spaces = live.spaces;
    frame.size = live.size;
    frame.blends = live.blends;
    frame.rows.resize(live.rows.size());
    std::iota(frame.rows.begin(), frame.rows.end(), 0);

    const ImageStore& images = *scene.images.store();
    std::vector<std::uint8_t> shown(images.entries().size());
    recorded->nodes.reserve(live.rows.size());
    for (const std::uint32_t row : live.rows) {
        recorded->nodes.push_back(scene.node_in(scene.rows.slot[row]));
        shown[look::image(scene.rows.look[row])] = 1;
    }
    for (std::uint32_t index = 0; index < shown.size(); ++index) {
        if (shown[index] != 0) {
            recorded->images.push_back({index, images.entries()[index].generation});
        }
    }
    recorded->view = view;
    recorded->image_edits = images.edits();
    return recorded;
}

}  // namespace

Recording::Recording(const Scene& scene, const View& view)
    : images_{scene.images()}, data_{record(scene.graph(), view)} {}

const Images& Recording::images() const {
    return images_;
}

const View& Recording::view() const {
    return data_->view;
}

std::size_t Recording::quads() const {
    return data_->nodes.size();
}

Node Recording::node(std::size_t quad) const {
    return data_->nodes.at(quad);
}

Image Recording::image(std::size_t quad) const {
    const std::uint32_t index = look::image(data_->quads.look[data_->frame.rows.at(quad)]);
    return *std::ranges::lower_bound(data_->images, index, {}, &Image::index);
}

bool Recording::current() const {
    return data_->image_edits == images_.store()->edits();
}

}  // namespace batchwork
