#pragma once

#include "frame/pass_copy.hpp"
#include "image/change_journal.hpp"

namespace batchwork {

class SceneGraph;

/// For copying a pass that was just traversed from the scene.
HandleSource handles_of(const SceneGraph& scene);

/// Whether a pass that owns its quads shows an image that has changed in this way since the cursor.
bool shows_changed_image(const Pass& pass, const ChangeJournal& journal, ChangeJournal::Cursor since, ImageChange kind);

}  // namespace batchwork
