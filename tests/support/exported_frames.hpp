#pragma once

#include <batchwork/bitmap.hpp>
#include <filesystem>
#include <map>
#include <string>

namespace test {

struct RestoredFrames {
    std::map<std::string, batchwork::Bitmap> pictures;  ///< By name: upright and untrimmed.
    std::size_t turned = 0;
};

/// Adds the frames of a descriptor that `pack` wrote, and with `follow_links` those of the descriptors that it links.
/// It shares no geometry with the library's writers or readers, so that a mistake there cannot cancel out.
void restore_frames(const std::filesystem::path& descriptor, RestoredFrames& frames, bool follow_links = false);

}  // namespace test
