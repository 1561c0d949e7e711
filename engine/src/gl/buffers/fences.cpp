#include "gl/buffers/fences.hpp"

namespace batchwork {

Fences::~Fences() {
    for (; oldest_ < current_; ++oldest_) {
        gl_.DeleteSync(fences_[oldest_ % fences_.size()]);
    }
}

void Fences::end_frame() {
    if (current_ - oldest_ == fences_.size()) {
        wait_for(oldest_);
    }
    fences_[current_++ % fences_.size()] = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

bool Fences::finished(std::uint64_t frame) {
    while (oldest_ <= frame && oldest_ < current_ && retire_oldest(0)) {
    }
    return frame < oldest_;
}

void Fences::wait_for(std::uint64_t frame) {
    constexpr GLuint64 second = 1'000'000'000;
    if (frame == current_) {
        end_frame();
    }
    if (!finished(frame)) {
        gl_.Flush();  // Some drivers ignore GL_SYNC_FLUSH_COMMANDS_BIT, and would wait for ever.
    }
    while (oldest_ <= frame) {
        retire_oldest(second);
    }
}

bool Fences::retire_oldest(GLuint64 nanoseconds) {
    GLsync fence = fences_[oldest_ % fences_.size()];
    if (gl_.ClientWaitSync(fence, 0, nanoseconds) == GL_TIMEOUT_EXPIRED) {
        return false;
    }
    gl_.DeleteSync(fence);
    ++oldest_;
    return true;
}

}  // namespace batchwork
