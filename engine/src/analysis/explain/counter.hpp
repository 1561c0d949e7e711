#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/explain/frame_access.hpp"
#include "atlas/layout/layout.hpp"
#include "batchwork/atlases.hpp"

namespace batchwork::analysis {

/// Settings with their pages: all that a count depends on besides the frame.
struct Setup {
    Settings settings;
    std::shared_ptr<const Layout> layout;

    Setup(const Settings& chosen, Atlases& atlases);

    const Binding& binding() const { return layout->binding(settings.batching); }
};

/// Throws unless the recording is current and shows the images of these atlases.
void check_recording(const Recording& frame, Atlases& atlases);

/// Plans frames as a renderer does.
class Counter {
public:
    /// The plan lasts until the next call.
    const DrawPlan& plan(const Frame& frame, const Setup& setup, std::span<const PixelBox> boxes = {}) {
        return plan(frame, setup, setup.binding().map(), boxes);
    }
    /// As if the images had these textures.
    const DrawPlan& plan(const Frame& frame, const Setup& setup, const TextureMap& textures,
                         std::span<const PixelBox> boxes);

    /// Of the last plan.
    const BatchRules& rules() const { return rules_; }

private:
    FramePlanner planner_;
    BatchRules rules_;
};

}  // namespace batchwork::analysis
