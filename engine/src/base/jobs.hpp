#pragma once

#include <cstddef>
#include <functional>

namespace batchwork {

/// Calls `work` for each index below `count`, on the calling thread and on the task runner, and waits for all calls. If
/// calls throw, the exception of the lowest index is rethrown, so errors do not depend on timing.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace batchwork
