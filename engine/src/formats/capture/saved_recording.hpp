#pragma once

#include <span>
#include <string>

#include "formats/parse/json_writer.hpp"
#include "frame/recorded_frame.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// Calls `visit` with the frame, with its variants, and with the frames that paint their pictures.
void for_each_frame(const RecordedFrame& frame, const std::function<void(const RecordedFrame&)>& visit);

/// The indices of the images that one frame's quads and their materials show. Some may repeat.
std::vector<std::uint32_t> images_needed(const RecordedFrame& frame);

/// Writes the fields of a screen's "recording", which formats/capture/scene_recording.cpp reads. `names` is by image.
void write_recording(JsonWriter& json, const RecordedFrame& frame, const ImageList& images,
                     std::span<const std::string> names);

/// "#rrggbbaa".
std::string hex_of(Color color);

}  // namespace batchwork
