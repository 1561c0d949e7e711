#pragma once

#include "gl/buffers/fences.hpp"
#include "gl/buffers/quad_buffer.hpp"

namespace batchwork {

/// Memory that loading a buffer reuses.
struct UploadScratch {
    std::vector<BufferWrite> writes;
    std::vector<std::byte> staging;
};

/// The copies of one vertex buffer: one flush of the shared buffer, or a retained group's own. It grows while the
/// device is behind, so that the CPU does not wait, and gives each viewport a copy of its own.
class BufferRing {
public:
    struct Loaded {
        QuadBuffer* buffer;
        std::size_t bytes;
    };

    /// A buffer that holds the upload, for the current frame to draw from.
    Loaded load(const Gl& gl, Fences& fences, const Upload& upload, const Viewport& viewport, UploadScratch& scratch);

    std::uint64_t last_wanted = 0;  ///< For its owner to drop it when it is long out of use.

private:
    struct Copy {
        QuadBuffer buffer;
        Viewport viewport{};
        std::uint64_t drawn_in = 0;  ///< A frame of the `Fences`.
    };

    std::vector<Copy>::iterator writable(const Gl& gl, Fences& fences, const Viewport& viewport);

    std::vector<Copy> copies_;  ///< The most recently used first.
};

}  // namespace batchwork
