#pragma once

#include "formats/parse/document_reader.hpp"

namespace batchwork {

/// Reads a screen's "recording", which formats/capture/saved_recording.cpp writes, into one node of the screen's scene.
void read_recording(const Json& recording, Screen& screen, DocumentReader& reading);

}  // namespace batchwork
