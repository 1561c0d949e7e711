#pragma once

#include "formats/reading.hpp"

namespace batchwork {

/// Reads a screen's "recording", which export/saved_recording.cpp writes, into one node of the screen's scene.
void read_recording(const Json& recording, Screen& screen, Reading& reading);

}  // namespace batchwork
