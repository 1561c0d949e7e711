#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "batchwork/scene.hpp"
#include "scene/cache/cached_picture.hpp"
#include "scene/graph/children/child_list.hpp"

namespace batchwork {

/// A node whose descendants' quads are in its own coordinates, so that moving it rewrites none of them.
///
/// The root is one, and so is any node with one of the options below, with many descendants, or far from the origin.
/// A node that has become one stays one.
/// Other parents are flattened: their transforms and colours are multiplied into the quads below them.
class TransformGroup {
public:
    explicit TransformGroup(std::uint32_t its_slot) : slot{its_slot}, children{its_slot} {}

    /// Whether a snapping view moves it as a whole. Being static or cached must not change the picture, so those do not
    /// count.
    bool snaps_as_a_whole() const { return slot == 0 || clip || scroll.factor != glm::vec2{1}; }

    const std::uint32_t slot;
    std::optional<Box> clip;
    Scroll scroll;
    bool is_static = false;
    bool cache = false;

    ChildList children;
    std::uint32_t weight = 0;  ///< How many nodes lie below it, not counting those inside other transform groups.
    std::vector<std::unique_ptr<CachedPicture>> pictures;  ///< One for each view.
};

}  // namespace batchwork
