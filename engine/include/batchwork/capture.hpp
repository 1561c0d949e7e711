#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/atlases.hpp"
#include "batchwork/files.hpp"
#include "batchwork/recording.hpp"
#include "batchwork/renderer.hpp"
#include "batchwork/settings.hpp"

namespace batchwork {

/// One frame as a scene file, with all the images and their pages. `batchwork render` with `options` gives
/// the same picture and the same count. A callback keeps its place in the order, but what it drew is not saved.
///
/// Making it takes a snapshot, on the thread that owns the images. `files` may then run on any thread.
class BATCHWORK_API Capture {
public:
    /// Reads back the render targets that the frame shows, which replaces the renderer's `stats`.
    /// Throws `Error` for a recording that is not current.
    Capture(const Recording& frame, const Settings& settings, Renderer& renderer);
    /// Needs no OpenGL, and so also throws for a frame that shows a render target.
    Capture(const Recording& frame, const Settings& settings, Atlases& atlases);

    /// For `write_files`, all within `folder`. The last is the scene file, scene.json.
    std::vector<OutputFile> files(const std::filesystem::path& folder) const;

    /// The command line's words for the settings, such as {"--strategy", "byKind", "--batching", "reorder"}.
    /// It has none for switches that are not a mode's.
    std::vector<std::string> options() const;

private:
    struct Snapshot;
    std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace batchwork
