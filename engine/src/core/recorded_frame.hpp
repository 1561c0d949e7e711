#pragma once

#include <vector>

#include "batchwork/images.hpp"
#include "batchwork/scene.hpp"
#include "batchwork/view.hpp"
#include "core/frame.hpp"

namespace batchwork {

/// A frame with its own copy of the quads that it shows: quad i is in row i.
struct RecordedFrame {
    Quads quads;
    Frame frame;
    View view;
    std::vector<Node> nodes;        ///< By quad.
    std::vector<Image> images;      ///< Each that the frame shows, once, by rising index.
    std::uint64_t image_edits = 0;  ///< `ImageStore::edits` when it was recorded.

    RecordedFrame() { frame.quads = &quads; }
    RecordedFrame(const RecordedFrame&) = delete;
    RecordedFrame& operator=(const RecordedFrame&) = delete;
};

}  // namespace batchwork
