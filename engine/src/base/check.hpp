#pragma once

#include <cstdio>
#include <cstdlib>

namespace batchwork {

[[noreturn]] inline void report_broken_invariant(const char* condition, const char* function, int line) {
    std::fprintf(stderr, "Batchwork: an invariant is broken in %s, line %d: %s\n", function, line, condition);
    std::abort();
}

}  // namespace batchwork

/// States an invariant of the library, never a rule for its input. It is checked in every build, so keep it out of
/// loops over quads.
#define BATCHWORK_ASSERT(condition) \
    ((condition) ? void() : ::batchwork::report_broken_invariant(#condition, __func__, __LINE__))
