// Passes that own their quads.
#pragma once

#include <functional>

#include "frame/frame.hpp"

namespace batchwork {

/// Turns the indices in a pass into handles.
struct HandleSource {
    std::function<Node(std::uint32_t slot)> node;
    std::function<Image(std::uint32_t index)> image;
};

/// Copies the spans whose conditions are among `met`, with their quads. Skipped spans leave only an empty one that
/// marks the gap. Unless `met` is `condition::all`, the copies have no conditions. O(quads copied).
Pass copy_pass(const Pass& pass, Conditions met, const HandleSource& handles);

/// Appends spans like `pattern` that cover the quads of `quads` from `first` up to `end`.
void append_spans(const QuadList& quads, std::uint32_t first, std::uint32_t end, QuadSpan pattern,
                  std::vector<QuadSpan>& out);

/// The numbers of the quads in these spans, which must lie in the pass's own quads.
std::vector<std::uint32_t> quad_numbers(const Pass& pass, std::span<const QuadSpan> spans);

/// The pass with only these quads, in this order, for planning. A callback stays before the first quad that followed
/// it.
Pass with_quads(const Pass& pass, std::span<const std::uint32_t> order);

}  // namespace batchwork
