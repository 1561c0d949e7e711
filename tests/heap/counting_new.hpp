#pragma once

#include <cstddef>

/// This executable replaces `operator new`, which is why it is apart from the other tests.
namespace test {

/// By this thread, so far.
std::size_t allocations();
/// Of all threads.
std::size_t live_heap_bytes();

}  // namespace test
