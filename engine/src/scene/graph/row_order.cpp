#include "scene/graph/row_order.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/stable_sort.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

/// A group with this many rows below it makes a space.
constexpr std::uint32_t large_group = 1024;

}  // namespace

std::uint32_t RowOrder::append(Nodes& nodes, std::uint32_t parent, std::uint32_t slot, bool plain, float z) {
    if (parent != no_index) {
        Branch& branch = *nodes.branch_of(parent);
        branch.appends += branch.settled && plain ? 1 : 0;
        if (Tail* tail = plain && !stale_ ? tail_for(nodes, parent) : nullptr) {
            if (z < branch.top_z || branch.sort_by_y) {
                sort_children(nodes, nodes.tree[parent].branch);
            }
            branch.top_z = std::max(branch.top_z, z);
            last_appended_ = slot;
            return tail->next++;
        }
    }
    stale_ = true;
    if (used_rows_ == nodes.rows.size()) {
        nodes.rows.resize(used_rows_ + 1);
    }
    return used_rows_++;
}

Tail* RowOrder::tail_for(Nodes& nodes, std::uint32_t parent) {
    if (nodes.branch_of(parent)->tail.end != 0) {
        last_tail_ = nodes.tree[parent].branch;
    } else if (last_tail_ != no_index) {
        // A node that went into a tail shares it for as long as its subtree ends there.
        const std::uint32_t owner = nodes.branches[last_tail_].slot;
        std::uint32_t above = last_appended_;
        while (above != parent && above != owner) {
            above = nodes.tree[above].parent;
        }
        last_tail_ = above == parent ? last_tail_ : no_index;
    }
    Tail* tail = last_tail_ == no_index ? nullptr : &nodes.branches[last_tail_].tail;
    return tail != nullptr && tail->next < tail->end ? tail : nullptr;
}

void RowOrder::release(Nodes& nodes, std::uint32_t slot) {
    nodes.rows.make_spare(nodes.row_of(slot));
    const Branch* branch = nodes.branch_of(slot);
    if (++released_rows_ > ordered_rows_ / 4 + block_rows ||
        (branch != nullptr && (branch->makes_space || branch->tail.end != 0))) {
        stale_ = true;
    }
}

void RowOrder::sort_children(Nodes& nodes, std::uint32_t branch) {
    if (!std::exchange(nodes.branches[branch].needs.sorting, true)) {
        unsorted_.push_back(branch);
    }
}

std::span<const std::uint32_t> RowOrder::settle(Nodes& nodes) {
    for (const std::uint32_t index : unsorted_) {
        Branch& branch = nodes.branches[index];
        if (std::exchange(branch.needs.sorting, false) && branch.slot != no_index && !stale_) {
            stale_ = !sort_subtree(nodes, branch.slot);
            last_tail_ = no_index;
        }
    }
    unsorted_.clear();
    if (!stale_) {
        return {};
    }
    walk(nodes, 0);
    choose_spaces(nodes);
    stable_sort_by(std::span{entries_}, spare_entries_,
                   [](const Entry& entry) { return static_cast<std::uint32_t>(entry.layer) ^ 1U << 31; });
    assign_rows(nodes);
    stale_ = false;
    last_tail_ = no_index;
    released_rows_ = 0;
    return opened_;
}

void RowOrder::release_scratch() {
    const auto release_all = [](auto&... lists) { (std::decay_t<decltype(lists)>{}.swap(lists), ...); };
    release_all(stack_, entries_, opened_, opened_layers_, spare_steps_, rows_, spare_rows_, spare_entries_, moves_);
}

/// A loop, so that depth is no limit.
void RowOrder::walk(Nodes& nodes, std::uint32_t top) {
    entries_.clear();
    opened_.clear();
    opened_layers_.clear();
    open(nodes, {top, false, true, nodes.tree[top].layer == TreeNode::parents_layer ? 0 : nodes.tree[top].layer});
    while (!stack_.empty()) {
        const Step step = stack_.back();
        stack_.pop_back();
        if (step.entry.unopened) {
            open(nodes, step.entry);
        } else {
            entries_.push_back(step.entry);
        }
    }
}

void RowOrder::open(Nodes& nodes, Entry entry) {
    Branch& branch = *nodes.branch_of(entry.slot);
    opened_.push_back(nodes.tree[entry.slot].branch);
    opened_layers_.push_back(entry.layer);
    if (stale_ && branch.appends != 0) {
        stack_.push_back({{entry.slot, true, false, entry.layer}, 0});
    }
    const std::size_t first = stack_.size();
    // The node itself paints after its children below 0 and before the others.
    const auto key_of = [](float z, std::uint32_t y) { return std::uint64_t{sort_key(z)} << 32 | y; };
    stack_.push_back({{entry.slot, false, false, entry.layer}, key_of(0, 0)});
    branch.top_z = 0;
    nodes.tree.for_each_child(entry.slot, [&](std::uint32_t child) {
        const TreeNode& node = nodes.tree[child];
        const std::uint32_t y = branch.sort_by_y ? sort_key(nodes.rows.position[nodes.row_of(child)].y) : 0;
        const int layer = node.layer == TreeNode::parents_layer ? entry.layer : node.layer;
        stack_.push_back({{child, false, node.branch != no_index, layer}, key_of(node.z, y)});
        branch.top_z = std::max(branch.top_z, node.z);
    });
    branch.weight = stack_.size() - first - 1;
    branch.needs.sorting = false;
    stable_sort_by(std::span{stack_}.subspan(first), spare_steps_, [](const Step& step) { return step.key; });
    std::reverse(stack_.begin() + first, stack_.end());
}

/// Deals the subtree's own rows out anew. That is right only if no layer, space or tail lies within it.
bool RowOrder::sort_subtree(Nodes& nodes, std::uint32_t top) {
    walk(nodes, top);
    rows_.clear();
    for (const Entry& entry : entries_) {
        const Branch* branch = nodes.branch_of(entry.slot);
        if (entry.slot != top &&
            (entry.layer != opened_layers_.front() || nodes.tree[entry.slot].layer != TreeNode::parents_layer ||
             (branch != nullptr && (branch->makes_space || branch->tail.end != 0)))) {
            return false;
        }
        rows_.push_back(nodes.row_of(entry.slot));
    }
    stable_sort_by(std::span{rows_}, spare_rows_, std::identity{});
    const Branch& branch = *nodes.branch_of(top);
    const std::size_t own = std::ranges::lower_bound(rows_, nodes.row_of(top)) - rows_.begin();
    if (branch.makes_space && !branch.declares_space() && entries_[own].slot != top) {
        return false;
    }
    moves_.clear();
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        put(nodes, entries_[i].slot, rows_[i]);
    }
    nodes.rows.move(moves_);
    return true;
}

void RowOrder::choose_spaces(Nodes& nodes) {
    const auto parent_of = [&](const Branch& branch) -> Branch& {
        return nodes.branches[nodes.rows.parent[nodes.row_of(branch.slot)]];
    };
    for (auto index = opened_.rbegin(); index != opened_.rend(); ++index) {
        Branch& branch = nodes.branches[*index];
        branch.makes_space = branch.declares_space() || branch.far || branch.weight >= large_group;
        parent_of(branch).weight += branch.makes_space ? 0 : branch.weight;
    }
    spaces_.clear();
    for (std::size_t i = 0; i < opened_.size(); ++i) {
        Branch& branch = nodes.branches[opened_[i]];
        const std::uint32_t parent = i == 0 ? no_index : parent_of(branch).space;
        branch.space = branch.makes_space ? spaces_.size() : parent;
        if (branch.makes_space) {
            GroupSpace space = i == 0 ? GroupSpace{} : spaces_[parent];
            space.branch = opened_[i];
            space.parent = parent;
            space.end = branch.space + 1;
            space.layer = opened_layers_[i];
            space.keep = space.keep == no_index && branch.is_static ? branch.space : space.keep;
            space.cache = branch.cache && ++space.caches <= limits::cache_nesting ? branch.space : space.cache;
            spaces_.push_back(space);
        }
    }
    for (std::size_t i = spaces_.size(); i-- > 1;) {
        spaces_[spaces_[i].parent].end = std::max(spaces_[spaces_[i].parent].end, spaces_[i].end);
    }
}

void RowOrder::assign_rows(Nodes& nodes) {
    for (const std::uint32_t index : opened_) {
        nodes.branches[index].tail = {};
    }
    runs_.clear();
    moves_.clear();
    std::uint32_t row = 0;
    for (const Entry& entry : entries_) {
        Branch* branch = nodes.branch_of(entry.slot);
        const bool own_space = branch != nullptr && (entry.is_tail || branch->declares_space());
        const std::uint32_t space =
            own_space ? branch->space : nodes.branches[nodes.rows.parent[nodes.row_of(entry.slot)]].space;
        if (runs_.empty() || runs_.back().space != space || runs_.back().layer != entry.layer) {
            // What is static or cached shares no line with its neighbours, so that their changes are not its own.
            const GroupSpace& before = spaces_[runs_.empty() ? space : runs_.back().space];
            if (before.keep != spaces_[space].keep || before.cache != spaces_[space].cache) {
                row = (row + line_rows - 1) / line_rows * line_rows;
            }
            runs_.push_back({row, row, space, entry.layer});
        }
        if (entry.is_tail) {
            branch->tail = {row, row + line_rows + (branch->weight + std::exchange(branch->appends, 0)) / 4};
            row = branch->tail.end;
        } else {
            put(nodes, entry.slot, row++);
        }
        runs_.back().end = row;
    }
    NodeRows& rows = nodes.rows;
    rows.resize(std::max(row, rows.size()));
    rows.move(moves_);
    rows.resize(row);
    for (std::uint32_t left = 0; left < rows.size(); ++left) {
        if (rows.slot[left] != no_index && nodes.row_of(rows.slot[left]) != left) {
            rows.make_spare(left);
        }
    }
    used_rows_ = ordered_rows_ = row;
}

void RowOrder::put(Nodes& nodes, std::uint32_t slot, std::uint32_t row) {
    if (const std::uint32_t from = std::exchange(nodes.slots[slot].row, row); from != row) {
        moves_.push_back({from, row});
    }
}

}  // namespace batchwork
