#pragma once

#include <map>
#include <unordered_map>

#include "scene/graph/animator.hpp"
#include "scene/graph/row_order.hpp"
#include "scene/material/scene_materials.hpp"

namespace batchwork {

void check_clip(const std::optional<Box>& clip);
void check_scroll(const Scroll& scroll);

/// Edits a scene's nodes. Edits only mark what they touch, and `settle` does the work once a frame.
class SceneGraph : public Nodes {
public:
    explicit SceneGraph(const Images& shared_images);

    /// These check their arguments, and change nothing if they throw.
    Node add(Node parent, const NodeOptions& options);
    Node add(Node parent, std::unique_ptr<Content> content, const NodeOptions& options);
    void remove(Node node);
    void reparent(Node node, Node parent);
    void set_z(Node node, float z);
    void set_layer(Node node, std::optional<int> layer);
    void set_sort_by_y(Node node, bool sorted);
    void set_material(Node node, const Material& material);
    /// Replaces what the node shows with an image, a content or nothing.
    void show(Node node, Image image, std::unique_ptr<Content> content = nullptr);
    /// The figure must have been checked.
    void show(Node node, Figure figure);
    Image image(Node node) const;
    std::optional<Figure> figure(Node node);

    enum class Edit : std::uint8_t {
        position,
        pose,   ///< Rotation, scale or colour.
        style,  ///< Anything else in its row, or its content.
    };
    /// The node's row, marked for an edit of this kind.
    std::uint32_t edit(Node node, Edit kind);
    /// Changes the node's clip, scroll factor, or whether it is static or cached.
    template <class Change>
    void edit_branch(Node node, bool restructures, const Change& change) {
        hot.row_of(node);
        Branch& branch = branches[branch_for(node.index)];
        const bool declared = branch.declares_space();
        change(branch);
        if (restructures || declared != branch.declares_space()) {
            order.invalidate();
            branch.pictures.resize(branch.cache ? branch.pictures.size() : 0);
            show_again(node);
        }
    }

    void settle();
    /// Only so far that contents can be measured, which costs no more than the contents that changed.
    void settle_contents();

    /// One solid quad from 0 to 1.
    const Quads& unit_square();

    std::size_t size() const { return slots.size() - free_slots_.size(); }
    Node find(std::string_view id) const;
    std::string_view id_of(std::uint32_t slot) const;

    Images images;
    detail::HotColumns hot;
    RowOrder order;
    SceneMaterials materials;
    Animator animator;

private:
    using Ids = std::multimap<std::string, std::uint32_t, std::less<>>;

    std::uint32_t take_slot();
    Node add_below(std::uint32_t parent, const NodeOptions& options);
    void free(std::uint32_t slot);
    std::uint32_t branch_for(std::uint32_t slot);
    void show(Node node, Image image, std::unique_ptr<Content> content, const SimpleFigure& simple);
    bool declares_space(std::uint32_t slot) { return branch_of(slot) != nullptr && branch_of(slot)->declares_space(); }
    void adopt(std::uint32_t parent, std::uint32_t slot);
    void show_again(Node node);
    void flag_if_special(std::uint32_t slot);
    void point_hot_columns();

    // In settling.cpp.
    void queue_pose(std::uint32_t branch);
    void queue_refresh(std::uint32_t branch);
    void inherit(std::uint32_t row);
    void update_poses();
    void follow_images();

    void apply_poses(std::uint32_t line);

    std::vector<std::uint32_t> image_generations_;  ///< By slot.
    std::vector<std::uint32_t> free_slots_;
    std::vector<std::uint32_t> free_branches_;
    Ids ids_;
    std::unordered_map<std::uint32_t, Ids::iterator> id_of_slot_;
    std::vector<std::uint32_t> stale_poses_;
    std::vector<std::uint32_t> spare_poses_;
    std::vector<std::uint32_t> stale_contents_;

    Quads unit_square_;
    Stamp images_seen_ = 0;
    std::size_t settled_slots_ = 0;
};

}  // namespace batchwork
