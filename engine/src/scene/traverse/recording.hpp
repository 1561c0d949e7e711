#pragma once

#include "frame/recorded_frame.hpp"

namespace batchwork {

class SceneGraph;

/// Copies a frame that was just collected from the scene.
std::shared_ptr<RecordedFrame> record(SceneGraph& scene, const Frame& live, const View& view);

}  // namespace batchwork
