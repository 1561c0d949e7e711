#include "batch/emit.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/emit.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

/// Shorter runs of consecutive rows are gathered one by one.
constexpr std::size_t shortest_run = most_lanes;

/// How many of the rows, in steps of `shortest_run`, follow one another.
std::size_t run_length(std::span<const std::uint32_t> rows) {
    const Words d;
    auto expected = hn::Iota(d, 0) + hn::Set(d, rows.front());
    std::size_t length = 0;
    while (length + hn::Lanes(d) <= rows.size() && hn::AllTrue(d, hn::LoadU(d, &rows[length]) == expected)) {
        length += hn::Lanes(d);
        expected = expected + hn::Set(d, hn::Lanes(d));
    }
    return length - length % shortest_run;
}

void emit(const Quads& quads, std::span<const std::uint32_t> rows, QuadColumns& out) {
    const Floats d;
    for (std::size_t done = 0; done < rows.size();) {
        const std::size_t run = run_length(rows.subspan(done));
        const std::span<const std::uint32_t> piece =
            rows.subspan(done, run != 0 ? run : std::min(shortest_run, rows.size() - done));
        const auto copy = [&]<class T>(const std::vector<T>& from, T* to) HWY_ATTR {
            if (run != 0) {
                std::copy_n(&from[piece.front()], run, to + done);
            } else {
                std::ranges::transform(piece, to + done,
                                       [column = from.data()](std::uint32_t row) { return column[row]; });
            }
        };
        const glm::vec2* position = quads.position.data();
        const glm::vec2* offset = quads.offset.data();
        if (run != 0) {
            for (std::size_t i = 0, first = piece.front(); i < 2 * run; i += hn::Lanes(d)) {
                const auto corners = hn::LoadU(d, &position[first].x + i) + hn::LoadU(d, &offset[first].x + i);
                hn::StoreU(corners, d, &out.corner[done].x + i);
            }
        } else {
            std::ranges::transform(piece, out.corner + done,
                                   [&](std::uint32_t row) { return position[row] + offset[row]; });
        }
        copy(quads.axes, out.axes);
        copy(quads.color, out.color);
        copy(quads.look, out.look);
        copy(quads.space, out.space);
        done += piece.size();
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(emit);

void emit(const Quads& quads, std::span<const std::uint32_t> rows, QuadColumns& out) {
    HWY_DYNAMIC_DISPATCH(emit)(quads, rows, out);
}

}  // namespace batchwork
#endif
