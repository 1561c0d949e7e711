#pragma once

#include <array>

#include "batchwork/settings.hpp"
#include "frame/frame.hpp"

namespace batchwork {

/// A frame with its own copy of the quads that it shows: quad i is in row i.
struct RecordedFrame {
    Quads quads;
    Frame frame;
    View view;
    std::vector<Node> nodes;    ///< By quad.
    std::vector<Image> images;  ///< Each that the frame shows, once, by rising index.
    /// By `variant_of`: the same moment with caches or covered tiles, where that differs.
    std::array<std::shared_ptr<const RecordedFrame>, 4> variants;

    RecordedFrame() = default;
    RecordedFrame(const RecordedFrame&) = delete;
    RecordedFrame& operator=(const RecordedFrame&) = delete;

    static std::size_t variant_of(const Switches& switches) {
        return (switches.caches ? 1 : 0) + (switches.occlude ? 2 : 0);
    }
    const RecordedFrame& under(const Switches& switches) const {
        return variants[variant_of(switches)] ? *variants[variant_of(switches)] : *this;
    }

    /// The piece that holds a quad. O(log pieces).
    const Piece& piece_of(std::uint32_t quad) const;
    /// The frame with only these quads, in this order. A callback comes before the first quad that followed it.
    Frame with_quads(std::span<const std::uint32_t> order) const;

    std::vector<std::uint32_t> piece_ends;  ///< By piece: the quad after its last.
};

}  // namespace batchwork
