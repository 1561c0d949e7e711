#pragma once

/// Marks what a shared build of the library exports. Every other symbol is hidden.
#if defined(_WIN32) && defined(BATCHWORK_BUILDING_SHARED)
#define BATCHWORK_API __declspec(dllexport)
#elif defined(_WIN32)
#define BATCHWORK_API
#else
#define BATCHWORK_API __attribute__((visibility("default")))
#endif

namespace batchwork {

/// The library's own way into its public classes. It is not defined in any public header.
struct Access;

}  // namespace batchwork
