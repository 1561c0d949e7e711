#pragma once

#include <optional>

#include "gl/context.hpp"

namespace batchwork {

/// Times frames on the device without waiting for it. Timestamps leave the host's own timer queries alone.
class GpuTimer {
public:
    explicit GpuTimer(const Gl& gl) : gl_{gl}, start_{gl}, end_{gl} {}

    /// Times the frame only if the last measurement is in.
    void begin();
    void end();

    std::optional<double> ms() const { return ms_; }

private:
    enum class State { idle, running, awaited };

    const Gl& gl_;
    GlQuery start_;
    GlQuery end_;
    State state_ = State::idle;
    std::optional<double> ms_;
};

}  // namespace batchwork
