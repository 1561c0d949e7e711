#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "batchwork/scene.hpp"
#include "scene/block.hpp"
#include "scene/node_rows.hpp"
#include "scene/tree.hpp"

namespace batchwork {

/// A scene's data. A handle names a slot, which stays put; the slot names a row, which follows the painting order.
/// Edits only mark what they touch, and `settle` does the work once a frame.
class SceneGraph {
public:
    explicit SceneGraph(const Images& shared_images);

    Node add(std::uint32_t parent_slot, Image image, const NodeOptions& options);
    void remove(std::uint32_t slot);
    void set_image(Node node, Image image);
    Image image(Node node) const;

    /// The node's row, marked as one whose quad must be worked out again.
    std::uint32_t reshape(Node node);
    /// The node's place in the tree, marked as changed.
    TreeNode& restructure(Node node);

    void settle();

    Node node_in(std::uint32_t slot) const { return slot == no_index ? Node{} : Node{slot, slots_[slot].generation}; }
    std::uint32_t row_of_slot(std::uint32_t slot) const { return slots_[slot].row; }
    std::size_t size() const { return slots_.size() - free_slots_.size(); }
    Node find(std::string_view id) const;
    std::string_view id_of(std::uint32_t slot) const;

    /// These two hold only after `settle`.
    const std::vector<Block>& blocks() const { return blocks_; }
    const std::vector<Group>& groups() const { return order_.groups; }

    Images images;
    detail::HotColumns hot;
    Tree tree;
    NodeRows rows;

private:
    using Ids = std::multimap<std::string, std::uint32_t, std::less<>>;

    void resize_rows();
    void put_rows_in_order();
    void follow_images();

    std::vector<detail::NodeSlot> slots_;
    std::vector<std::uint32_t> image_generations_;  ///< By slot.
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t used_rows_ = 0;
    Ids ids_;
    std::unordered_map<std::uint32_t, Ids::iterator> id_of_slot_;

    std::vector<Block> blocks_;
    std::vector<detail::Mark> moved_;
    std::vector<detail::Mark> reshaped_;
    bool restructured_ = true;
    std::uint64_t image_edits_ = 0;

    PaintingOrder order_;
    std::vector<std::uint32_t> scratch_;
};

}  // namespace batchwork
