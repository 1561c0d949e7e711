#include "frame/recorded_frame.hpp"

namespace batchwork {

const Piece& RecordedFrame::piece_of(std::uint32_t quad) const {
    return frame.pieces[std::ranges::upper_bound(piece_ends, quad) - piece_ends.begin()];
}

Frame RecordedFrame::with_quads(std::span<const std::uint32_t> order) const {
    Frame changed = frame;
    changed.pieces.clear();
    const Piece* unseen = frame.pieces.data();
    const auto add_callbacks_before = [&](const Piece* end) {
        for (; unseen < end; ++unseen) {
            if (unseen->is_callback()) {
                changed.pieces.push_back(*unseen);
            }
        }
    };
    const Piece* source = nullptr;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t last = 0;
    for (const std::uint32_t quad : order) {
        // In a keep's buffer a piece has no holes.
        if (quad >= end || quad <= last || (source->keep != no_index && quad != last + 1)) {
            source = &piece_of(quad);
            end = piece_ends[source - frame.pieces.data()];
            first = end - source->count;
            add_callbacks_before(source);
            changed.pieces.emplace_back(*source).narrow_to({});
            changed.pieces.back().place += quad - first;
        }
        changed.pieces.back().rows.add(quad % block_rows);
        changed.pieces.back().count += 1;
        last = quad;
    }
    add_callbacks_before(frame.pieces.data() + frame.pieces.size());
    return changed;
}

}  // namespace batchwork
