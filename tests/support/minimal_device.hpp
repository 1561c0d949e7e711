#pragma once

#include <cstddef>

#include "batchwork/renderer.hpp"

namespace test {

/// The least that OpenGL 3.3 lets a device offer.
inline constexpr int least_texture_size = 1024;
inline constexpr int least_array_layers = 256;
inline constexpr int least_texture_units = 16;
inline constexpr int least_combined_texture_units = 48;

/// Calls through the loaders below that vendors advise against making often.
struct CostlyCalls {
    std::size_t state_queries = 0;
    std::size_t flushes = 0;
    std::size_t mipmap_generations = 0;
    std::size_t buffer_mappings = 0;
    std::size_t static_buffers = 0;
};

CostlyCalls& costly_calls();

/// Stands in for the least forgiving driver. It reports the minimum limits and fails the test on passing one, fills
/// new storage with noise, and has no timestamps, as macOS has none. It has the extensions of the real driver.
batchwork::GlFunction minimal_loader(const char* name);
/// The same with no extensions.
batchwork::GlFunction plain_minimal_loader(const char* name);

}  // namespace test
