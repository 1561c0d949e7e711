#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/color.hpp"

namespace batchwork {

/// Why a batch could not go on with the one before it.
enum class Reason : std::uint8_t {
    first,
    texture,
    blend,
    capacity,   ///< The vertex buffer was full.
    unbatched,  ///< Nothing differs, but merging is off.
    shader,
    values,    ///< Of a material.
    buffer,    ///< A static group, a tile layer or instances, which have a buffer of their own, begin or end.
    callback,  ///< The user's own code came before it.
    refresh,   ///< It draws into the picture of a cached group, or into a scene file's render target.
};

BATCHWORK_API std::string_view name_of(Reason reason);

/// One draw call.
struct BatchStats {
    std::uint32_t quads = 0;
    Reason reason = Reason::first;

    bool operator==(const BatchStats&) const = default;
};

/// What a frame costs. State changes include setting the state for the first draw.
struct FrameCounts {
    std::size_t draw_calls = 0;
    std::size_t quads = 0;

    std::size_t texture_binds = 0;  ///< Of pages.
    std::size_t shader_changes = 0;
    std::size_t blend_changes = 0;

    bool operator==(const FrameCounts&) const = default;
};

/// CPU time in milliseconds.
struct StageTimes {
    double traverse = 0;  ///< Settling edits, transforming and culling.
    double plan = 0;      ///< Sorting and batching.
    double emit = 0;      ///< Writing quads.
    double execute = 0;   ///< In the driver.
};

/// A frame that was drawn. Its counts include the draws that refreshed caches, which come first.
struct FrameStats : FrameCounts {
    std::vector<BatchStats> batches;
    std::size_t refresh_draws = 0;
    std::size_t uploaded_bytes = 0;  ///< Of quads.
    std::size_t table_bytes = 0;     ///< Uploaded transforms of groups, places of images and values of materials.
    std::size_t texture_bytes = 0;   ///< Uploaded pixels.
    StageTimes cpu_ms;
    std::vector<std::string> shader_errors;  ///< Of shaders that were saved broken; their last good versions ran.
};

/// What a strategy's pages cost.
struct LayoutStats {
    std::size_t pages = 0;
    std::size_t permille = 0;      ///< floor(1000 x area of the packed images, without gutters / area of the pages).
    std::size_t bytes = 0;         ///< Texture memory, with the padding of array layers and with mipmaps.
    std::size_t update_bytes = 0;  ///< To ship again when one image changes: its page, as a mean over the images.

    bool operator==(const LayoutStats&) const = default;
};

BATCHWORK_API std::string to_json(const FrameStats& stats);

/// Such as "1.5 MiB".
BATCHWORK_API std::string format_bytes(std::size_t bytes);

}  // namespace batchwork
