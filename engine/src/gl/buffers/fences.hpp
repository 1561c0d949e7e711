#pragma once

#include <array>
#include <cstdint>

#include "gl/context.hpp"

namespace batchwork {

/// Numbers the frames that are given to the device, and tells which it has finished. 0 is always finished.
class Fences {
public:
    explicit Fences(const Gl& gl) : gl_{gl} {}
    Fences(const Fences&) = delete;
    Fences& operator=(const Fences&) = delete;
    ~Fences();

    /// The frame that is being drawn.
    std::uint64_t current() const { return current_; }
    void end_frame();

    bool finished(std::uint64_t frame);
    void wait_for(std::uint64_t frame);

private:
    bool retire_oldest(GLuint64 nanoseconds);

    const Gl& gl_;
    std::array<GLsync, 256> fences_{};
    std::uint64_t oldest_ = 1;
    std::uint64_t current_ = 1;
};

}  // namespace batchwork
