#include "scene/traverse/recording.hpp"

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "batchwork/recording.hpp"
#include "scene/traverse/traversal.hpp"

namespace batchwork {
namespace {

/// Copies a piece's rows to the end of the recording, as one piece for each block that they land in.
void append(const SceneGraph& scene, const Piece& live, RecordedFrame& recorded) {
    const Quads& from = *live.quads;
    Quads& to = recorded.quads;
    const auto first = static_cast<std::uint32_t>(recorded.nodes.size());
    const auto copy_rows = [&](auto column) {
        if (!(from.*column).empty()) {
            (to.*column).resize(to.size());
            const auto* in = (from.*column).data() + live.first_row();
            auto* out = (to.*column).data() + first;
            if (live.count == block_rows) {
                std::copy_n(in, block_rows, out);
            } else {
                live.rows.for_each([&](std::uint32_t row) { *out++ = in[row]; });
            }
        }
    };
    copy_rows(&Quads::position);
    copy_rows(&Quads::offset);
    copy_rows(&Quads::axes);
    copy_rows(&Quads::color);
    copy_rows(&Quads::look);
    copy_rows(&Quads::material);
    copy_rows(&Quads::part);
    live.for_each_row([&](std::uint32_t row) {
        recorded.nodes.push_back(scene.node_in(live.owner != no_index ? live.owner : scene.rows.slot[row]));
    });

    for (std::uint32_t row = first; row < first + live.count;) {
        Piece& piece = recorded.frame.pieces.emplace_back(live);
        piece.quads = &to;
        piece.block = row / block_rows;
        piece.place += piece.keep != no_index ? row - first : 0;
        piece.narrow_to(RowMask::range(row % block_rows, first + live.count - piece.first_row()));
        recorded.piece_ends.push_back(row += piece.count);
    }
}

void list_images(const ImageStore& images, RecordedFrame& recorded) {
    std::vector<bool> listed(images.entries().size());
    for (const std::uint32_t quad : std::span{recorded.quads.look}.first(recorded.nodes.size())) {
        if (const std::uint32_t index = look::image(quad); index != no_index && !listed[index]) {
            listed[index] = true;
            recorded.images.push_back({index, images.entries()[index].generation});
        }
    }
    std::ranges::sort(recorded.images, {}, &Image::index);
}

std::shared_ptr<const RecordedFrame> record_every_variant(SceneGraph& scene, const View& view) {
    Traversal traversal;
    Switches switches{Batching::off};
    const std::shared_ptr<RecordedFrame> plain = record(scene, traversal.run(scene, view, switches), view);
    const Collector::Findings matter = traversal.findings();
    for (const int variant : {1, 2, 3}) {
        switches.caches = (variant & 1) != 0 && matter.caches;
        switches.occlude = (variant & 2) != 0 && matter.occlusion;
        const std::size_t same = RecordedFrame::variant_of(switches);
        plain->variants[variant] = std::cmp_equal(same, variant)
                                       ? record(scene, traversal.run(scene, view, switches), view)
                                       : plain->variants[same];
    }
    return plain;
}

bool is_current(const RecordedFrame& recorded, const ImageStore& images) {
    const Stamp then = recorded.frame.stamp;
    return images.last_reshaped() <= then ||
           (std::ranges::none_of(recorded.images,
                                 [&](Image image) { return images.reshaped_at(image.index) > then; }) &&
            std::ranges::all_of(recorded.frame.pictures,
                                [&](const Picture& picture) { return is_current(*picture.source, images); }) &&
            std::ranges::all_of(recorded.variants,
                                [&](const auto& variant) { return !variant || is_current(*variant, images); }));
}

}  // namespace

std::shared_ptr<RecordedFrame> record(SceneGraph& scene, const Frame& live, const View& view) {
    auto recorded = std::make_shared<RecordedFrame>();
    Frame& frame = recorded->frame = {.pieces = {},
                                      .spaces = live.spaces,
                                      .keeps = live.keeps,
                                      .kept = {},
                                      .callbacks = live.callbacks,
                                      .pictures = live.pictures,
                                      .materials = live.materials,
                                      .opaque = live.opaque,
                                      .size = live.size,
                                      .viewport = live.viewport,
                                      .stamp = Access::impl(scene.images)->tick()};
    const std::size_t count = quad_count(live.pieces);
    recorded->quads.resize(count);
    recorded->quads.stamp_all(frame.stamp);
    recorded->nodes.reserve(count);
    for (const Piece& piece : live.pieces) {
        if (piece.is_callback()) {
            frame.pieces.push_back(piece);
            recorded->piece_ends.push_back(recorded->nodes.size());
        } else {
            append(scene, piece, *recorded);
        }
    }
    // Its keeps hold only what is drawn.
    for (std::size_t keep = 0; keep < frame.keeps.size(); ++keep) {
        frame.keeps[keep].id = keep;
        frame.keeps[keep].first_piece = frame.keeps[keep].end_piece = 0;
    }
    for (const Piece& piece : frame.pieces) {
        if (piece.keep != no_index) {
            Keep& keep = frame.keeps[piece.keep];
            keep.first_piece = keep.end_piece == 0 ? frame.kept.size() : keep.first_piece;
            frame.kept.push_back(piece);
            keep.end_piece = frame.kept.size();
        }
    }
    list_images(*Access::impl(scene.images), *recorded);
    recorded->view = view;
    return recorded;
}

Recording::Recording(const Scene& scene, const View& view)
    : images_{scene.images()}, plain_{record_every_variant(*Access::impl(scene), view)}, data_{plain_} {}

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
    const std::uint32_t index = look::image(data_->quads.look.at(quad));
    return index == no_index ? Image{} : *std::ranges::lower_bound(data_->images, index, {}, &Image::index);
}

bool Recording::current() const {
    return is_current(*plain_, *Access::impl(images_));
}

Recording Recording::under(const Switches& switches) const {
    Recording variant = *this;
    variant.data_ = {plain_, &plain_->under(switches)};
    return variant;
}

}  // namespace batchwork
