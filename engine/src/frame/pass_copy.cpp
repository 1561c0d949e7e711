#include "frame/pass_copy.hpp"

#include <algorithm>

namespace batchwork {
namespace {

bool has_quads_to_copy(const QuadSpan& span, Conditions met) {
    return span.count != 0 && !span.skipped && condition::hold(span.conditions, met);
}

/// Fills in the quads of `copy`, their nodes and their images.
void copy_quads(const Pass& pass, Conditions met, const HandleSource& handles, Pass& copy) {
    QuadScratch scratch;
    scratch.commands.reserve(quad_count(pass.spans));
    copy.nodes.reserve(scratch.commands.capacity());
    std::vector<bool> listed;
    for (const QuadSpan& span : pass.spans) {
        for (std::uint32_t i = span.first; i < span.end() && has_quads_to_copy(span, met); ++i) {
            const Quad quad = (*span.block)[i];
            scratch.add(quad);
            copy.nodes.push_back(handles.node(span.owner != no_index ? span.owner : span.block->owners[i]));
            if (const std::uint32_t image = quad.image(); image != no_index) {
                listed.resize(std::max<std::size_t>(listed.size(), image + 1));
                if (!listed[image]) {
                    listed[image] = true;
                    copy.images.push_back(handles.image(image));
                }
            }
        }
    }
    std::ranges::sort(copy.images, {}, &Image::index);
    auto quads = std::make_shared<QuadList>();
    quads->assign(scratch);
    copy.quads = std::move(quads);
}

}  // namespace

void append_spans(const QuadList& quads, std::uint32_t first, std::uint32_t end, QuadSpan pattern,
                  std::vector<QuadSpan>& out) {
    while (first < end) {
        const std::uint32_t from = first % quads_per_block;
        const std::uint32_t count = std::min(end - first, quads_per_block - from);
        pattern.block = &quads.blocks()[first / quads_per_block];
        out.push_back(pattern.slice(from, from + count));
        first += count;
    }
}

Pass copy_pass(const Pass& pass, Conditions met, const HandleSource& handles) {
    Pass copy = pass;
    copy.spans.clear();
    copy_quads(pass, met, handles, copy);

    std::uint32_t next = 0;
    for (const QuadSpan& span : pass.spans) {
        if (has_quads_to_copy(span, met)) {
            append_spans(*copy.quads, next, next + span.count, span, copy.spans);
            next += span.count;
        } else if (span.is_callback() && condition::hold(span.conditions, met)) {
            copy.spans.push_back(span);
        } else if (span.skipped && !copy.spans.empty() && !copy.spans.back().skipped) {
            copy.spans.push_back({.transform = span.transform, .retained = span.retained, .skipped = true});
        }
    }
    next = 0;
    for (QuadSpan& span : copy.spans) {
        span.conditions = met == condition::all ? span.conditions : 0;
        copy.span_ends.push_back(next += span.count);
    }
    return copy;
}

std::vector<std::uint32_t> quad_numbers(const Pass& pass, std::span<const QuadSpan> spans) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(quad_count(spans));
    for (const QuadSpan& span : spans) {
        for (std::uint32_t i = span.first; i < span.end(); ++i) {
            numbers.push_back((span.block - pass.quads->blocks().data()) * quads_per_block + i);
        }
    }
    return numbers;
}

Pass with_quads(const Pass& pass, std::span<const std::uint32_t> order) {
    Pass changed = pass;
    changed.spans.clear();
    changed.span_ends.clear();
    const QuadSpan* unseen = pass.spans.data();
    const auto add_markers_before = [&](const QuadSpan* end) {
        for (; unseen < end; ++unseen) {
            if (unseen->count == 0) {
                changed.spans.push_back(*unseen);
            }
        }
    };
    std::uint32_t next = no_index;  // The quad that would extend the last span.
    std::uint32_t source_end = 0;
    for (const std::uint32_t quad : order) {
        if (quad != next || quad == source_end) {
            const QuadSpan& source = pass.span_of(quad);
            source_end = pass.span_ends[&source - pass.spans.data()];
            add_markers_before(&source);
            changed.spans.push_back(source.slice(quad % quads_per_block, quad % quads_per_block));
        }
        changed.spans.back().count += 1;
        next = quad + 1;
    }
    add_markers_before(pass.spans.data() + pass.spans.size());
    return changed;
}

}  // namespace batchwork
