#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "analysis/explain/overlaps.hpp"
#include "analysis/explain/setup.hpp"

namespace batchwork::analysis {

/// Proves how few draws one frame could take, under one layout after another.
class BoundFinder {
public:
    explicit BoundFinder(const Pass& frame);

    std::span<const PixelBox> boxes() const { return boxes_; }

    /// No order of the plan's quads that keeps overlapping ones in drawing order takes fewer draws under its rules.
    /// The work is bounded by count; a frame that needs more gets a lower figure, never a wrong one.
    std::size_t bound(const DrawPlan& plan, const TextureMap& textures);

private:
    const Pass& frame_;
    std::vector<PixelBox> boxes_;
    std::optional<Overlaps> overlaps_;  ///< Made when counting materials first falls short.
    MaterialKeys materials_;
};

}  // namespace batchwork::analysis
