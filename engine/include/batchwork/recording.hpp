#pragma once

#include <cstddef>
#include <memory>

#include "batchwork/api.hpp"
#include "batchwork/scene.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/view.hpp"

namespace batchwork {

struct Pass;
struct RecordingState;

/// The quads that one view of a scene showed at one moment. It never changes, and copying it is cheap.
/// It can be costed under any settings, teach the `auto` strategy, and be drawn again.
class BATCHWORK_API Recording {
public:
    Recording(const Scene& scene, const View& view);

    const Images& images() const;
    const View& view() const;
    std::size_t quads() const;
    /// Quads are numbered in drawing order. Those of shapes have no image.
    Node node(std::size_t quad) const;
    Image image(std::size_t quad) const;
    /// False once an image that it shows was resized or removed: the recording can then no longer be drawn or counted.
    bool current() const;
    /// The frame as these switches draw it: a cached group is then one quad, and covered tiles are gone.
    /// Counting and drawing ask for this themselves.
    Recording under(const Switches& switches) const;

    /// True for copies of one recording that hold the same quads.
    bool operator==(const Recording& other) const { return pass_ == other.pass_; }

private:
    friend struct Access;
    Images images_;
    std::shared_ptr<const RecordingState> impl_;
    const Pass* pass_;  ///< The main pass, as the switches given to `under` draw it.
};

}  // namespace batchwork
