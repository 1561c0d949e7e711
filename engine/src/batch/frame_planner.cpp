#include "batch/frame_planner.hpp"

#include <algorithm>

namespace batchwork {
namespace {

/// Adds `count` quads, whose materials are those of `material_of` from `first` on.
void add_runs(Batcher& batcher, std::span<const MaterialKey> keys, std::span<const std::uint32_t> material_of,
              std::size_t first, std::size_t count) {
    if (keys.size() == 1) {
        return batcher.add(keys.front(), count);
    }
    const std::span<const std::uint32_t> quads = material_of.subspan(first, count);
    for (auto run = quads.begin(); run != quads.end();) {
        const auto end = std::find_if(run, quads.end(), [&](std::uint32_t next) { return next != *run; });
        batcher.add(keys[*run], end - run);
        run = end;
    }
}

}  // namespace

const DrawPlan& FramePlanner::plan(const Frame& frame, const TextureMap& textures, const BatchRules& rules,
                                   std::span<const PixelBox> boxes) {
    Job job{frame, textures, rules, boxes, Batcher{rules, plan_}};
    streamed_.clear();
    for (auto piece = frame.pieces.begin(); piece != frame.pieces.end();) {
        if (piece->is_callback()) {
            plan_streamed(job);
            job.batcher.call(*piece++);
            continue;
        }
        const auto end = std::find_if(piece, frame.pieces.end(), [&](const Piece& next) {
            return next.keep != piece->keep || next.is_callback();
        });
        if (piece->keep == no_index || !plan_kept(job, {piece, end})) {
            std::for_each(piece, end, [&](const Piece& next) { stream(job, next); });
        }
        piece = end;
    }
    plan_streamed(job);
    job.batcher.finish();
    return plan_;
}

bool FramePlanner::plan_kept(Job& job, std::span<const Piece> pieces) {
    const Switches& switches = job.rules.switches;
    const std::uint32_t keep = pieces.front().keep;
    if (!(job.frame.keeps[keep].kind == Keep::Kind::instances ? switches.instancing : switches.static_buffers)) {
        return false;
    }
    kept_materials_.assign(job.frame, pieces, job.textures, job.rules);
    if (switches.reorder && kept_materials_.worth_sorting(job.rules.free_slots())) {
        return false;
    }
    plan_streamed(job);
    std::size_t done = 0;
    for (const Piece& piece : pieces) {
        job.batcher.draw_from(keep, piece.place);
        add_runs(job.batcher, kept_materials_.keys(), kept_materials_.of_quad(), done, piece.count);
        done += piece.count;
    }
    job.batcher.draw_from(no_index, 0);
    plan_.pieces.insert(plan_.pieces.end(), pieces.begin(), pieces.end());
    return true;
}

void FramePlanner::stream(const Job& job, const Piece& piece) {
    Piece& added = streamed_.emplace_back(piece);
    added.keep = no_index;
    if (piece.untested && (piece.keep != no_index || !job.rules.switches.skip_unchanged)) {
        added.narrow_to(rows_in_view(*piece.quads, piece.block, piece.rows, job.frame.spaces[piece.space]));
        if (added.count == 0) {
            streamed_.pop_back();
        }
    }
}

void FramePlanner::plan_streamed(Job& job) {
    if (job.rules.switches.occlude && !job.rules.mipmaps) {
        occluder_.drop_hidden(job.frame, streamed_);
    }
    if (streamed_.empty()) {
        return;
    }
    materials_.assign(job.frame, streamed_, job.textures, job.rules);
    if (job.rules.switches.reorder && materials_.worth_sorting(job.rules.free_slots())) {
        plan_sorted(job);
    } else {
        add_runs(job.batcher, materials_.keys(), materials_.of_quad(), 0, quad_count(streamed_));
        plan_.pieces.insert(plan_.pieces.end(), streamed_.begin(), streamed_.end());
    }
    streamed_.clear();
}

void FramePlanner::plan_sorted(Job& job) {
    const std::span<const std::uint32_t> material_of = materials_.of_quad();
    std::span<const PixelBox> boxes = job.boxes;
    if (boxes.size() != material_of.size()) {  // They were not given, or these are not all the frame's quads.
        pixel_boxes(job.frame, streamed_, boxes_);
        boxes = boxes_;
    }
    const std::span<const std::uint32_t> order =
        sorter_.sort(boxes, job.frame.size, materials_, job.rules.free_slots());

    sources_.resize(order.size());
    std::uint32_t* source = sources_.data();
    for (std::uint32_t piece = 0; piece < streamed_.size(); ++piece) {
        streamed_[piece].rows.for_each([&](std::uint32_t row) { *source++ = piece * block_rows + row; });
    }
    sorted_materials_.resize(order.size());
    std::uint32_t last = no_index;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::uint32_t next = sources_[order[i]];
        if (next < last || next / block_rows != last / block_rows) {
            Piece& piece = plan_.pieces.emplace_back(streamed_[next / block_rows]);
            piece.rows = {};
            piece.count = 0;
        }
        plan_.pieces.back().rows.add(next % block_rows);
        plan_.pieces.back().count += 1;
        sorted_materials_[i] = material_of[order[i]];
        last = next;
    }
    add_runs(job.batcher, materials_.keys(), sorted_materials_, 0, order.size());
}

}  // namespace batchwork
