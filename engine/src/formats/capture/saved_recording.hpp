#pragma once

#include <span>
#include <string>

#include "formats/parse/json_writer.hpp"
#include "frame/frame.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// The indices of the images that a recorded pass's quads and their materials show. Some may repeat.
std::vector<std::uint32_t> images_needed(const Pass& pass);

/// Writes the fields of a screen's "recording", which formats/capture/scene_recording.cpp reads. `names` is by image.
void write_recording(JsonWriter& json, const Frame& frame, const ImageList& images, std::span<const std::string> names);

/// "#rrggbbaa".
std::string hex_of(Color color);

}  // namespace batchwork
