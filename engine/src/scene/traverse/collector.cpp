#include "scene/traverse/collector.hpp"

#include <utility>

#include "frame/bounds.hpp"

namespace batchwork {
namespace {

/// From this many rows on, a block that is mostly in view is not tested quad by quad, so that it stays as it was
/// uploaded while the camera moves. Fewer rows take only microseconds to upload again.
constexpr std::uint32_t many_rows = 16384;
constexpr float most_of_a_block = 2.0F / 3;
/// Fewer unseen quads than this between two parts of a static group cost less than a second draw.
constexpr std::uint32_t widest_gap = 4096;

enum class Coverage : std::uint8_t { none, some, most, all };

/// `none` and `all` leave a margin, so that they never disagree with the test of each quad.
Coverage coverage_of(const Block& block, const Space& space) {
    const glm::vec2 x_axis = glm::abs(glm::vec2{space.axes.x, space.axes.y});
    const glm::vec2 y_axis = glm::abs(glm::vec2{space.axes.z, space.axes.w});
    const auto in_view = [&](glm::vec2 half) { return x_axis * half.x + y_axis * half.y; };
    const glm::vec2 low = block.positions.low + block.centers.low;
    const glm::vec2 high = block.positions.high + block.centers.high;
    const glm::vec2 half_view = glm::vec2{space.clip.z - space.clip.x, space.clip.w - space.clip.y} * 0.5F;
    const glm::vec2 distance = glm::abs(space.apply((low + high) * 0.5F) - glm::vec2{space.clip} - half_view);
    const glm::vec2 spread =
        in_view((high - low) * 0.5F) + 0.25F + space.snaps + (glm::abs(space.origin) + distance) * 0x1p-20F;
    if (distance.x + spread.x < half_view.x && distance.y + spread.y < half_view.y) {
        return Coverage::all;
    }
    const glm::vec2 gap = distance - spread - in_view(block.reach);
    if (gap.x > half_view.x || gap.y > half_view.y) {
        return Coverage::none;
    }
    const glm::vec2 share =
        glm::max(glm::min(distance + spread, half_view) - glm::max(distance - spread, -half_view), 0.0F) /
        (2.0F * spread);
    return share.x * share.y >= most_of_a_block ? Coverage::most : Coverage::some;
}

}  // namespace

void Collector::begin(const Setup& wanted, const std::vector<Space>& turned_clips) {
    setup = wanted;
    if (!setup.for_picture) {
        *frames_ += 1;
        setup.frames = frames_;
    }
    findings = {};
    scissor_ = setup.lens.area;
    in_inset_ = false;
    frame_.pieces.clear();
    frame_.spaces = turned_clips;
    frame_.keeps.clear();
    frame_.kept.clear();
    frame_.callbacks.clear();
    frame_.pictures.clear();
    stack_.clear();
    adding_stack_ = false;
    keep_depth_ = 0;
    keep_unfinished_ = false;
}

void Collector::begin_inset(const Lens& lens, const std::vector<Space>& turned_clips) {
    add_stack();
    end_keep();
    setup.lens = lens;
    in_inset_ = true;
    frame_.spaces.insert(frame_.spaces.end(), turned_clips.begin(), turned_clips.end());
}

Frame& Collector::finish() {
    add_stack();
    end_keep();
    return frame_;
}

Collector::Local Collector::local(const Placed& placed) const {
    const Transform seen = setup.lens.to_view(placed);
    return {{.axes = glm::vec4{seen.axes[0], seen.axes[1]},
             .origin = seen.origin,
             .color = placed.color,
             .clip = placed.clip,
             .turned_clip = static_cast<float>(placed.turned_clip)}};
}

std::uint32_t Collector::index_of(Local& local) {
    if (local.index == no_index) {
        local.index = frame_.spaces.size();
        frame_.spaces.push_back(local.space);
    }
    return local.index;
}

RowMask Collector::in_view(const Quads& quads, std::uint32_t block, const RowMask& rows, const Local& local) const {
    const Coverage coverage = rows.any() ? coverage_of(quads.blocks[block], local.space) : Coverage::none;
    return coverage == Coverage::none  ? RowMask{}
           : coverage == Coverage::all ? rows
                                       : rows_in_view(quads, block, rows, local.space);
}

void Collector::add(const Quads& quads, std::uint32_t index, const RowMask& rows, Local& local, std::uint32_t owner) {
    if (!rows.any()) {
        return;
    }
    const Block& block = quads.blocks[index];
    const Space& space = local.space;
    const Coverage coverage = coverage_of(block, space);
    const bool kept = keeping();
    const bool tested =
        !kept && (coverage == Coverage::some || (coverage == Coverage::most && quads.size() < many_rows));
    const RowMask seen = tested ? rows_in_view(quads, index, rows, space) : rows;
    if (!kept && (coverage == Coverage::none || !seen.any())) {
        return;
    }
    add_stack();
    if (!kept) {
        end_keep();
    }
    const float area = block.area * std::abs(space.axes.x * space.axes.w - space.axes.y * space.axes.z);
    const bool clipped = space.clip != scissor_ || space.turned_clip != 0;
    Piece& piece =
        (kept ? frame_.kept : frame_.pieces)
            .emplace_back(Piece{.quads = &quads,
                                .rows = seen,
                                .block = index,
                                .space = index_of(local),
                                .owner = owner,
                                .area = area < 1e9F ? static_cast<std::uint32_t>(area) : 0,
                                .count = seen == block.drawn ? block.count : static_cast<std::uint16_t>(seen.count()),
                                .blends = block.blends,
                                .features = static_cast<Features>(block.features | (clipped ? feature::clips : 0) |
                                                                  (space.snaps != 0 ? feature::snapping : 0)),
                                .untested = !tested && coverage != Coverage::all});
    if (kept) {
        piece.keep = frame_.keeps.size() - 1;
        piece.place = std::exchange(next_place_, next_place_ + piece.count);
        if (coverage != Coverage::none) {
            seen_.push_back(frame_.kept.size() - 1);
        }
    }
}

void Collector::add(const Quads& quads, Local& local, std::uint32_t owner) {
    for (std::uint32_t block = 0; block < quads.blocks.size(); ++block) {
        add(quads, block, quads.blocks[block].drawn, local, owner);
    }
}

void Collector::add(const std::shared_ptr<const Callback>& callback, Local& local) {
    add_stack();
    end_keep();
    frame_.pieces.push_back(
        {.rows = {}, .block = static_cast<std::uint32_t>(frame_.callbacks.size()), .space = index_of(local)});
    frame_.callbacks.push_back(callback);
    if (keeping()) {
        start_keep(frame_.keeps.back().kind, frame_.keeps.back().id + (1U << 24));
    }
}

void Collector::open_keep(Keep::Kind kind, std::uint64_t id) {
    add_stack();
    // Insets go through the shared buffer, so that they cost no draw and no second copy.
    if (!keeps_any() || keep_depth_++ != 0) {
        return;
    }
    if (!keep_unfinished_ || kind != Keep::Kind::tiles || frame_.keeps.back().kind != kind) {
        end_keep();
        start_keep(kind, id);
    }
}

void Collector::close_keep() {
    add_stack();
    keep_depth_ -= keeps_any() ? 1 : 0;
}

void Collector::add_stack() {
    if (stack_.empty() || std::exchange(adding_stack_, true)) {
        return;
    }
    for (auto layer = stack_.begin(); layer != stack_.end(); ++layer) {
        (*layer)->add_to(*this, {layer + 1, stack_.end()});
    }
    stack_.clear();
    adding_stack_ = false;
}

void Collector::start_keep(Keep::Kind kind, std::uint64_t id) {
    frame_.keeps.push_back(
        {kind, id, static_cast<std::uint32_t>(frame_.spaces.size()), static_cast<std::uint32_t>(frame_.kept.size())});
    keep_unfinished_ = true;
    next_place_ = 0;
    seen_.clear();
}

void Collector::end_keep() {
    if (!std::exchange(keep_unfinished_, false)) {
        return;
    }
    Keep& keep = frame_.keeps.back();
    const std::vector<Piece>& kept = frame_.kept;
    keep.end_piece = kept.size();
    std::uint32_t next = seen_.empty() ? 0 : seen_.front();
    for (const std::uint32_t seen : seen_) {
        const bool skips = keep.kind == Keep::Kind::still && kept[seen].place - kept[next].place >= widest_gap;
        frame_.pieces.insert(frame_.pieces.end(), kept.begin() + (skips ? seen : next), kept.begin() + seen + 1);
        next = seen + 1;
    }
}

}  // namespace batchwork
