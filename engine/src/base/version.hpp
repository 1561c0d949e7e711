#pragma once

#include <atomic>
#include <cstdint>

namespace batchwork {

/// Orders writes against reads, so that a reader can tell what has changed since it last looked. A writer stores
/// `current_version()` with what it writes. A reader keeps the result of `close_version()`: whatever is written later
/// has a higher version.
using Version = std::uint64_t;

namespace detail {
inline std::atomic<Version> version_counter = 1;
}  // namespace detail

inline Version current_version() {
    return detail::version_counter.load(std::memory_order_relaxed);
}

/// No two calls give the same number, so the result also serves as a unique id.
inline Version close_version() {
    return detail::version_counter.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace batchwork
