#pragma once

#include "batch/batcher.hpp"
#include "batch/occluder.hpp"
#include "batch/sorter.hpp"

namespace batchwork {

/// The only source of counts: real frames and what-if frames both come through here. A plan depends on nothing but
/// the arguments; the object only keeps memory for the next one.
class FramePlanner {
public:
    /// The plan lasts until the next call, and no longer than the frame. `boxes` saves working out the frame's
    /// `pixel_boxes` again when one frame is planned many times.
    const DrawPlan& plan(const Frame& frame, const TextureMap& textures, const BatchRules& rules,
                         std::span<const PixelBox> boxes = {});

private:
    struct Job {
        const Frame& frame;
        const TextureMap& textures;
        const BatchRules& rules;
        std::span<const PixelBox> boxes;
        Batcher batcher;
    };

    /// Plans the pieces of a keep from its own buffer, unless that is switched off or sorting them may save draws.
    bool plan_kept(Job& job, std::span<const Piece> pieces);
    void stream(const Job& job, const Piece& piece);
    /// Plans the pieces that were streamed since the last call.
    void plan_streamed(Job& job);
    void plan_sorted(Job& job);

    std::vector<Piece> streamed_;
    Materials materials_;
    Materials kept_materials_;
    Occluder occluder_;
    Sorter sorter_;
    std::vector<PixelBox> boxes_;
    std::vector<std::uint32_t> sources_;  ///< By streamed quad: its piece * block_rows + its row in the block.
    std::vector<std::uint32_t> sorted_materials_;
    DrawPlan plan_;
};

}  // namespace batchwork
