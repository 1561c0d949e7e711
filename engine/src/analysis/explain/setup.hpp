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
    /// Plans a pass as a renderer with these settings does.
    const DrawPlan& plan(DrawPlanner& planner, const Pass& pass, std::span<const PixelBox> boxes = {}) const {
        return planner.plan(pass, settings, layout->images, binding().map(), boxes);
    }
};

/// Throws unless the recording is current and shows the images of these atlases.
void check_recording(const Recording& frame, Atlases& atlases);

}  // namespace batchwork::analysis
