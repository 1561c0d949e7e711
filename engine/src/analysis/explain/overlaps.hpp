#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "frame/culling.hpp"
#include "frame/recording_state.hpp"

namespace batchwork::analysis {

/// For each quad of a frame, earlier quads that it overlaps. It holds for every layout.
///
/// Every pair that it lists does overlap. In a crowded frame it lists only the latest few under each quad, which
/// keeps time and memory linear; those mostly lie on the rest.
class Overlaps {
public:
    Overlaps(const Pass& frame, std::span<const PixelBox> boxes);

    std::span<const std::uint32_t> under(std::uint32_t quad) const {
        return {under_.data() + starts_[quad], under_.data() + starts_[quad + 1]};
    }
    std::size_t quads() const { return starts_.size() - 1; }
    std::size_t pairs() const { return under_.size(); }

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<std::uint32_t> under_;
};

}  // namespace batchwork::analysis
