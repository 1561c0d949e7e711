#pragma once

#include <optional>

#include "gl/context.hpp"

namespace batchwork {

/// Times frames on the device without waiting for it. It measures elapsed time, because macOS has no timestamps.
class GpuTimer {
public:
    /// Times what is drawn while it lives. It does nothing if the last measurement is not in yet, or if the host is
    /// running a timer of its own, since timers do not nest.
    class Measurement {
    public:
        explicit Measurement(GpuTimer& timer);
        Measurement(const Measurement&) = delete;
        Measurement& operator=(const Measurement&) = delete;
        ~Measurement();

    private:
        const Gl* running_on_ = nullptr;
    };

    explicit GpuTimer(const Gl& gl) : gl_{gl}, query_{gl} {}

    std::optional<double> ms() const { return ms_; }

private:
    void collect_result();

    const Gl& gl_;
    GlQuery query_;
    bool is_awaited_ = false;
    std::optional<double> ms_;
};

}  // namespace batchwork
