#pragma once

#include <span>
#include <vector>

#include "batch/batcher.hpp"
#include "batch/occluder.hpp"
#include "batch/sorter.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// Turns a pass into draw calls: it keys each quad by its material hash, sorts, and batches.
///
/// `plan` is the only source of counts, for real frames and what-if frames alike. A plan depends on the arguments
/// alone, and not on how the quads are divided into spans. The object only keeps memory for the next call.
class DrawPlanner {
public:
    /// The plan lasts until the next call, and no longer than the pass. `textures` gives the texture of each of
    /// `images`. `boxes` saves working out the pass's `pixel_boxes` again when one pass is planned many times.
    const DrawPlan& plan(const Pass& pass, const Settings& settings, const ImageList& images,
                         const TextureMap& textures, std::span<const PixelBox> boxes = {});

private:
    struct Job {
        const Pass& pass;
        const TextureMap& textures;
        std::span<const PixelBox> boxes;
        Conditions met;
        Batcher batcher;
    };

    /// Plans the spans of one retained group from its own buffer. Returns false, having planned nothing, if that is
    /// switched off or if sorting them may save draws.
    bool plan_retained(Job& job, std::span<const QuadSpan> spans);
    /// Queues a span for the shared VBO.
    void stream(const Job& job, const QuadSpan& span);
    /// Plans the spans that are queued.
    void plan_streamed(Job& job);
    void plan_sorted(Job& job);

    std::vector<QuadSpan> streamed_;
    std::vector<QuadSpan> drawn_;  ///< Of a retained group.
    MaterialKeys keys_;
    MaterialKeys retained_keys_;
    Occluder occluder_;
    Sorter sorter_;
    std::vector<PixelBox> boxes_;
    std::vector<std::uint32_t> span_of_quad_;
    std::vector<std::uint32_t> first_of_span_;
    std::vector<std::uint32_t> sorted_keys_;
    DrawPlan plan_;
};

}  // namespace batchwork
