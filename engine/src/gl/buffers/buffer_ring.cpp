#include "gl/buffers/buffer_ring.hpp"

#include <algorithm>

namespace batchwork {
namespace {

constexpr std::size_t most_copies = 16;
/// After this many frames, a copy's viewport is taken to be gone.
constexpr std::uint64_t abandoned_after = 16;

}  // namespace

BufferRing::Loaded BufferRing::load(const Gl& gl, Fences& fences, const Upload& upload, const Viewport& viewport,
                                    UploadScratch& scratch) {
    const auto latest = std::ranges::find(copies_, viewport, &Copy::viewport);
    auto chosen = latest;
    std::size_t bytes = 0;
    if (latest != copies_.end()) {
        latest->buffer.compare(upload, scratch.writes);
    }
    if (latest == copies_.end() || !scratch.writes.empty()) {
        if (latest == copies_.end() || !fences.finished(latest->drawn_in)) {
            chosen = writable(gl, fences, viewport);
            chosen->buffer.compare(upload, scratch.writes);
        }
        bytes = chosen->buffer.write(upload, scratch.writes, scratch.staging);
    }
    chosen->viewport = viewport;
    chosen->drawn_in = fences.current();
    std::rotate(copies_.begin(), chosen, chosen + 1);
    return {&copies_.front().buffer, bytes};
}

std::vector<BufferRing::Copy>::iterator BufferRing::writable(const Gl& gl, Fences& fences, const Viewport& viewport) {
    const auto idle = std::ranges::find_if(copies_, [&](const Copy& copy) {
        return (copy.viewport == viewport || copy.drawn_in + abandoned_after < fences.current()) &&
               fences.finished(copy.drawn_in);
    });
    if (idle != copies_.end()) {
        return idle;
    }
    if (copies_.size() < most_copies) {
        copies_.push_back({QuadBuffer{gl}});
    }
    fences.wait_for(copies_.back().drawn_in);
    return copies_.end() - 1;
}

}  // namespace batchwork
