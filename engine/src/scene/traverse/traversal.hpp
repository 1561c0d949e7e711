#pragma once

#include <memory>

#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/collector.hpp"

namespace batchwork {

/// Turns scenes into frames. It keeps its memory, so a warmed-up frame allocates nothing.
class Traversal {
public:
    /// Settles the scene's edits first. The frame lasts until the next call, or until the scene is edited.
    const Frame& run(SceneGraph& scene, const View& view, const Switches& switches);
    const Collector::Findings& findings() const { return collector_.findings; }

private:
    /// Collects runs whose spaces are placed. Only caches from the space `first_cache` on are used.
    Frame& collect(SceneGraph& scene, const Collector::Setup& setup, std::span<const Run> runs,
                   std::uint32_t first_cache);
    Frame& finish(SceneGraph& scene);
    void add_inset(SceneGraph& scene, const View& inset, const View& outer);
    void add_runs(SceneGraph& scene, std::span<const Run> runs, std::uint32_t first_cache);
    void add_run(SceneGraph& scene, const Run& run);
    std::uint32_t outermost_cache(const SceneGraph& scene, const Run& run, std::uint32_t first_cache);

    // In caching.cpp. The first returns false if the runs must be drawn plainly.
    bool add_cached(SceneGraph& scene, std::span<const Run> runs, std::uint32_t cache);
    bool paint_whole(SceneGraph& scene, std::span<const Run> runs, std::uint32_t cache, CachedPicture& picture,
                     Space& space);
    void paint_viewport(SceneGraph& scene, std::span<const Run> runs, std::uint32_t cache, CachedPicture& picture,
                        Space& space);

    Spaces spaces_;
    Collector collector_;
    ViewKey view_;  ///< That pictures are kept for.
    Stamp began_ = 0;
    std::unique_ptr<Traversal> inner_;  ///< For the pictures of cached groups.
};

}  // namespace batchwork
