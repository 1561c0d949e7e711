#pragma once

#include <memory>
#include <span>
#include <vector>

#include "frame/frame.hpp"
#include "scene/traverse/placement.hpp"

namespace batchwork {

/// Builds a pass. It is given blocks of quad commands in drawing order, and keeps the spans that are in view.
class SpanCollector {
public:
    /// From this many quads on, a block that is mostly in view is not tested quad by quad, so that it stays as it was
    /// uploaded while the camera moves. Fewer quads take only microseconds to upload again.
    static constexpr std::uint32_t many_quads = 16384;

    struct Setup {
        ViewTransform view;
        double seconds = 0;        ///< On the scene's clock.
        Version frame = 0;         ///< The same for all the views and cached pictures of one frame.
        bool for_picture = false;  ///< The pass draws the picture of a cached group.
        bool unbounded = false;    ///< The view is far larger than any picture, so that a subtree can be measured.
    };

    /// A transform that enters the pass with its first span.
    struct LazyTransform {
        GroupTransform value;
        std::uint32_t index = no_index;
    };

    /// Where quads come from.
    struct Source {
        std::uint32_t owner = no_index;  ///< As in `QuadSpan`.
        bool may_skip_culling = false;   ///< See `many_quads`.
        Conditions conditions = 0;       ///< Besides those of `set_conditions`.
    };

    /// Something that must know what lies directly on top of it before it adds its quads, such as a tile layer.
    class Stacked {
    public:
        virtual void add_to(SpanCollector& collector, std::span<Stacked* const> above) = 0;

    protected:
        ~Stacked() = default;
    };

    /// Empties the pass, and keeps its memory.
    void begin(const Setup& wanted);
    /// Goes on with another view, on top of those before it.
    void begin_inset(const ViewTransform& view);
    /// Adds all that was put off. The caller may then append spans to the pass itself.
    Pass& flush();
    const std::shared_ptr<Pass>& pass() const { return pass_; }

    LazyTransform transform_of(const GroupPlacement& placement) const;
    /// Adds the quads from `first` up to `end` that are in view.
    void add(const QuadBlock& block, std::uint32_t first, std::uint32_t end, LazyTransform& transform, Source source);
    void add(const QuadList& quads, std::uint32_t first, std::uint32_t end, LazyTransform& transform, Source source);
    void add(const QuadList& quads, LazyTransform& transform, Source source) {
        add(quads, 0, quads.size(), transform, source);
    }
    void add(const std::shared_ptr<const Callback>& callback, LazyTransform& transform);
    /// The layer is called back once something of another kind is added, or the view ends.
    void stack(Stacked& layer) { stack_.push_back(&layer); }

    /// All that is added from now on is drawn only under these conditions.
    void set_conditions(Conditions conditions);
    Conditions conditions() const { return conditions_; }

    /// What is added between these two becomes a retained group, in view or not. Only the outermost pair counts, and
    /// tile layers that follow one another share a group.
    void open_retained(RetainedGroup::Kind kind, std::uint64_t id);
    void close_retained();
    /// Insets and cached pictures retain nothing, so that they cost no extra draw and no second copy.
    bool in_main_view() const { return !setup.for_picture && !in_inset_; }

    Setup setup;
    /// Set while `Setup::unbounded` by whatever cannot be collected without a view, such as an endless world.
    bool needs_a_view = false;
    /// The passes whose pictures this one shows, in the order in which they must be drawn.
    PassList offscreen_passes;

private:
    std::uint32_t index_of(LazyTransform& transform);
    void start_retained(RetainedGroup group);
    void end_retained();
    void add_stack();

    std::shared_ptr<Pass> pass_ = std::make_shared<Pass>();
    std::vector<QuadSpan> visible_;
    std::vector<Stacked*> stack_;
    bool adding_stack_ = false;
    bool in_inset_ = false;
    Conditions conditions_ = 0;
    int retained_depth_ = 0;
    std::size_t first_retained_span_ = no_index;  ///< Of the last retained group, until that has ended.
};

}  // namespace batchwork
