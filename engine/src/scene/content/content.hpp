#pragma once

#include <optional>
#include <span>

#include "base/transform.hpp"
#include "batchwork/scene.hpp"
#include "image/image_store.hpp"

namespace batchwork {

class SpanCollector;
struct GroupPlacement;

/// What a content takes from its node.
struct Style {
    Blend blend = Blend::normal;
    std::uint32_t material = 0;
    glm::vec2 anchor{};

    bool operator==(const Style&) const = default;
};

/// What a node shows in place of one image: a figure, instances, tiles or a captured frame. Its quads are in the
/// node's coordinates.
class Content {
public:
    /// What traversal needs to know. It is valid after `refresh`.
    struct Summary {
        /// Around all that it draws. A content without bounds is collected in every frame, and culls itself.
        std::optional<Box> bounds;
        glm::vec2 size{};                  ///< What the node's anchor applies to.
        std::optional<std::size_t> quads;  ///< How many it has, unless that depends on the frame.
        /// All its quads, if they are few and axis-aligned. Traversal may then copy them in among the sprites in place
        /// of calling `collect`.
        std::optional<std::span<const Quad>> inline_quads;
    };

    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;
    virtual ~Content() = default;

    const Summary& summary() const { return summary_; }

    /// Called before a frame if the node was edited, or if `shows_reshaped_image` said so.
    virtual void refresh(const Style& style) = 0;
    /// Whether it needs a refresh because of images that were resized or removed since the cursor.
    virtual bool shows_reshaped_image(ChangeJournal::Cursor /*since*/) const { return true; }
    /// Adds its spans for one view. `slot` is its node's.
    virtual void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) = 0;
    virtual void add_bounds(const Transform& to_world, Aabb& bounds) = 0;
    virtual bool shows_at(glm::dvec2 local, Picking picking) = 0;

    bool needs_refresh = false;

protected:
    Summary summary_;
};

}  // namespace batchwork
