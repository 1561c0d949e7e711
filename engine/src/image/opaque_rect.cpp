#include "image/opaque_rect.hpp"

#include <algorithm>
#include <vector>

namespace batchwork {
namespace {

struct Span {
    int first = 0;
    int end = 0;

    int length() const { return std::max(end - first, 0); }
    Span operator&(Span other) const { return {std::max(first, other.first), std::min(end, other.end)}; }
};

Span longest_opaque_span(const Color* row, int first, int end) {
    Span longest;
    for (int x = first; x + longest.length() < end; ++x) {
        const int start = x;
        while (x < end && row[x].a == 255) {
            ++x;
        }
        longest = x - start > longest.length() ? Span{start, x} : longest;
    }
    return longest;
}

}  // namespace

Rect opaque_rect(const Bitmap& bitmap, const Rect& area) {
    // There is an extra empty entry above and below the rows.
    std::vector<Span> spans(area.size.y + 2);
    for (int y = 0; y < area.size.y; ++y) {
        spans[y + 1] = longest_opaque_span(&bitmap.at(0, area.at.y + y), area.at.x, area.end().x);
    }
    // The rectangle grows from the widest row, each time towards the side that narrows it least.
    int top = static_cast<int>(std::ranges::max_element(spans, {}, &Span::length) - spans.begin());
    int bottom = top + 1;
    Rect best;
    for (Span common = spans[top]; common.length() > 0;) {
        if (const Rect rect{{common.first, area.at.y + top - 1}, {common.length(), bottom - top}};
            area_of(rect.size) > area_of(best.size)) {
            best = rect;
        }
        const Span above = common & spans[top - 1];
        const Span below = common & spans[bottom];
        common = above.length() > below.length() ? above : below;
        above.length() > below.length() ? --top : ++bottom;
    }
    return best;
}

}  // namespace batchwork
