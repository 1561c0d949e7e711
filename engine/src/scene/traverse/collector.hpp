#pragma once

#include "batchwork/settings.hpp"
#include "scene/traverse/spaces.hpp"

namespace batchwork {

/// Culls the blocks that it is given, in painting order, into the pieces of a frame.
class Collector {
public:
    struct Setup {
        Lens lens;
        Switches switches;
        double seconds = 0;        ///< On the scene's clock.
        bool for_picture = false;  ///< The frame is for a cache: it needs no keeps.
        bool boundless = false;    ///< All is in view, so as to measure it.
        /// How many frames the outermost collector has begun. With its address, it tells frames apart: one may collect
        /// a content several times, for insets and caches. `begin` sets it.
        std::shared_ptr<const std::uint64_t> frames{};
    };

    /// What the frame turned out to depend on.
    struct Findings {
        bool caches = false;        ///< `Switches::caches`.
        bool occlusion = false;     ///< `Switches::occlude`.
        bool needs_a_view = false;  ///< Something cannot be collected without bounds, such as an endless world.
    };

    /// A space, which enters the frame with its first piece.
    struct Local {
        Space space;
        std::uint32_t index = no_index;
    };

    /// Something that must know what lies directly on top of it before it adds its quads, such as a tile layer.
    class Stacked {
    public:
        virtual void add_to(Collector& collector, std::span<Stacked* const> above) = 0;

    protected:
        ~Stacked() = default;
    };

    void begin(const Setup& wanted, const std::vector<Space>& turned_clips);
    /// Goes on with another view of the same frame.
    void begin_inset(const Lens& lens, const std::vector<Space>& turned_clips);
    Frame& finish();
    Frame& frame() { return frame_; }

    Local local(const Placed& placed) const;
    RowMask in_view(const Quads& quads, std::uint32_t block, const RowMask& rows, const Local& local) const;
    /// `rows` are drawn ones. `owner` is the slot of the node whose content they are.
    void add(const Quads& quads, std::uint32_t block, const RowMask& rows, Local& local, std::uint32_t owner);
    void add(const Quads& quads, Local& local, std::uint32_t owner);
    void add(const std::shared_ptr<const Callback>& callback, Local& local);
    /// It is called back once something of another kind is added, or the frame ends.
    void stack(Stacked& layer) { stack_.push_back(&layer); }

    /// What is added between these goes into a keep, in view or not. Only the outermost pair counts, and tile
    /// layers that follow one another share a keep.
    void open_keep(Keep::Kind kind, std::uint64_t id);
    void close_keep();
    bool keeps_any() const { return !setup.for_picture && !in_inset_; }
    bool keeping() const { return keep_depth_ != 0; }

    Setup setup;
    Findings findings;

private:
    std::uint32_t index_of(Local& local);
    void start_keep(Keep::Kind kind, std::uint64_t id);
    void end_keep();
    void add_stack();

    Frame frame_;
    std::shared_ptr<std::uint64_t> frames_ = std::make_shared<std::uint64_t>();
    std::vector<Stacked*> stack_;
    bool adding_stack_ = false;
    glm::vec4 scissor_{};  ///< What the device cuts by itself.
    bool in_inset_ = false;
    int keep_depth_ = 0;
    bool keep_unfinished_ = false;
    std::uint32_t next_place_ = 0;
    std::vector<std::uint32_t> seen_;  ///< The last keep's pieces that are in view.
};

}  // namespace batchwork
