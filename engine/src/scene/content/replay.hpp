#pragma once

#include <array>
#include <memory>

#include "frame/recorded_frame.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

class SceneGraph;

/// A frame that was read back from a capture. Its pieces point into it.
struct SavedFrame {
    struct Painted {
        Image image;
        std::unique_ptr<SavedFrame> source;
        std::shared_ptr<const RecordedFrame> recorded{};  ///< Made from `source` when it is first shown.
    };

    Quads quads;                ///< Their materials are numbered as the scene's.
    std::vector<Piece> pieces;  ///< Those of one keep follow one another.
    std::vector<Space> spaces;
    std::vector<Space> turned_clips;
    std::vector<Keep::Kind> keeps;
    std::vector<Painted> pictures;
    glm::ivec2 size{};
};

/// Hands the planner a saved frame piece for piece, so that every mode plans it as it did the original.
class Replay : public Content {
public:
    /// As `RecordedFrame::variants`, with the plain frame first. Null where a switch makes no difference.
    using Variants = std::array<std::unique_ptr<SavedFrame>, 4>;

    /// `viewport` is the part of the frames' pixels that lies at the node's origin.
    Replay(SceneGraph& scene, Variants variants, Viewport viewport);

    void refresh(const Style& style) override;
    void collect(Collector& collector, const Placed& placed, std::uint32_t slot) override;
    void add_bounds(const Transform& to_world, Aabb& hull) override { hull.add(to_world, {0, 0}, viewport_.size); }
    bool shows_at(glm::dvec2 local, Picking) override { return Box{{0, 0}, viewport_.size}.contains(local); }

private:
    /// `to_view` and `area` place the saved pixels among those of `frame`, and cut them.
    void append(SavedFrame& saved, const Transform& to_view, glm::vec4 area, std::uint32_t slot, Frame& frame);
    void paint(SavedFrame::Painted& picture, std::uint32_t slot);

    SceneGraph& scene_;
    Variants variants_;
    Viewport viewport_;
    Stamp read_at_;
    bool outdated_ = false;  ///< An image was resized or removed, so the quads no longer fit. It then shows nothing.
};

}  // namespace batchwork
