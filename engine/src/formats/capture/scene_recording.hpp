#pragma once

#include "formats/parse/reading.hpp"

namespace batchwork {

/// Reads a screen's "recording", which formats/capture/saved_recording.cpp writes, into one node of the screen's scene.
void read_recording(const Json& recording, Screen& screen, Reading& reading);

}  // namespace batchwork
