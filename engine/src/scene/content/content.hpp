#pragma once

#include "base/transform.hpp"
#include "batchwork/scene.hpp"
#include "image/image_store.hpp"

namespace batchwork {

class Collector;
struct Placed;

/// What a content takes from its node.
struct Style {
    Blend blend = Blend::normal;
    std::uint32_t material = 0;
    glm::vec2 anchor{};

    bool operator==(const Style&) const = default;
};

/// What a node shows in place of one image. It has quads of its own, in the node's coordinates, so moving the node
/// changes only their space.
class Content {
public:
    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;
    virtual ~Content() = default;

    /// Called before a frame if the node was edited, or if any image was resized or removed.
    virtual void refresh(const Style& style) = 0;
    /// Whether `shape` holds all that it draws. If not, it is collected in every frame and culls itself.
    virtual bool bounded() const { return false; }
    /// Its bounds, and the size that the node's anchor applies to.
    virtual ImageShape shape() const { return {}; }
    virtual void collect(Collector& collector, const Placed& placed, std::uint32_t slot) = 0;

    virtual void add_bounds(const Transform& to_world, Aabb& hull) = 0;
    virtual bool shows_at(glm::dvec2 local, Picking picking) = 0;
};

}  // namespace batchwork
