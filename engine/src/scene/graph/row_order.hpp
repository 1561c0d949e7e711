#pragma once

#include "scene/graph/nodes.hpp"

namespace batchwork {

/// A space that a branch makes. Parents come before their children, and the root's is the first.
struct GroupSpace {
    std::uint32_t branch = 0;
    std::uint32_t parent = no_index;
    std::uint32_t end = 0;           ///< The space after the last one below it.
    std::uint32_t keep = no_index;   ///< The outermost static one, from itself up.
    std::uint32_t cache = no_index;  ///< The innermost cached one.
    int caches = 0;                  ///< How many are cached.
    int layer = 0;
};

/// Rows of one space and one layer.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t space = 0;
    int layer = 0;
};

/// Keeps a scene's rows in painting order: depth first by `z`, then stably by layer.
///
/// A removed node leaves a spare row, a new one takes a row of a tail, and a changed `z` sorts one subtree. Anything
/// else makes the order stale, and it is then made anew, once for the frame.
class RowOrder {
public:
    /// A row for the last child of `parent`. It is `plain` if it has no layer and declares no space.
    std::uint32_t append(Nodes& nodes, std::uint32_t parent, std::uint32_t slot, bool plain, float z);
    void release(Nodes& nodes, std::uint32_t slot);
    /// Says that the order of a branch's children may have changed.
    void sort_children(Nodes& nodes, std::uint32_t branch);
    void invalidate() { stale_ = true; }
    bool stale() const { return stale_; }
    /// True if the scene was edited so much, without a frame, that it should be settled to stop it growing.
    bool bloated(const Nodes& nodes) const { return used_rows_ > ordered_rows_ + 2 * nodes.slots.size() + block_rows; }

    /// Returns the branches from the top down if it made the order anew, and otherwise none.
    std::span<const std::uint32_t> settle(Nodes& nodes);
    void release_scratch();

    std::span<const GroupSpace> spaces() const { return spaces_; }
    std::span<const Run> runs() const { return runs_; }

private:
    struct Entry {
        std::uint32_t slot : 30;
        std::uint32_t is_tail : 1;
        std::uint32_t unopened : 1;  ///< It is a branch whose children are not on the stack yet.
        int layer;
    };
    struct Step {
        Entry entry;
        std::uint64_t key;  ///< Among its siblings.
    };

    Tail* tail_for(Nodes& nodes, std::uint32_t parent);
    void walk(Nodes& nodes, std::uint32_t top);
    void open(Nodes& nodes, Entry entry);
    bool sort_subtree(Nodes& nodes, std::uint32_t top);
    void choose_spaces(Nodes& nodes);

    void assign_rows(Nodes& nodes);
    void put(Nodes& nodes, std::uint32_t slot, std::uint32_t row);

    std::vector<GroupSpace> spaces_;
    std::vector<Run> runs_;
    bool stale_ = true;
    std::uint32_t used_rows_ = 0;
    std::uint32_t ordered_rows_ = 0;
    std::uint32_t released_rows_ = 0;
    std::vector<std::uint32_t> unsorted_;  ///< Branches.
    std::uint32_t last_tail_ = no_index;   ///< The branch whose tail was last used, and the node that went there.
    std::uint32_t last_appended_ = no_index;

    std::vector<Step> stack_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> opened_;
    std::vector<int> opened_layers_;
    std::vector<Step> spare_steps_;
    std::vector<std::uint32_t> rows_;
    std::vector<std::uint32_t> spare_rows_;
    std::vector<Entry> spare_entries_;
    std::vector<NodeRows::Move> moves_;
};

}  // namespace batchwork
