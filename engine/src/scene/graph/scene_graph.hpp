#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "scene/graph/animator.hpp"
#include "scene/graph/transform_group.hpp"
#include "scene/material/scene_materials.hpp"

namespace batchwork {

[[noreturn]] void fail_z_is_nan();
inline void check_z(float z) {
    if (std::isnan(z)) {
        fail_z_is_nan();
    }
}
void check_clip(const std::optional<Box>& clip);
void check_scroll(const Scroll& scroll);

/// Edits the tree of a scene. An edit only stores its value and sets a dirty flag; traversal does the work, and only
/// for what may be in view. Functions that take a `Node` check their arguments, and change nothing if they throw.
class SceneGraph : public NodeStore {
public:
    explicit SceneGraph(const Images& shared_images);
    ~SceneGraph();

    /// `image` may be empty, and must otherwise exist.
    Node add(Node parent, const NodeOptions& options, Image image = {});
    Node add(Node parent, std::unique_ptr<Content> content, const NodeOptions& options);
    void remove(Node node);
    void reparent(Node node, Node parent);

    void set_z(Node node, float value) {
        const std::uint32_t slot = columns.slot_of(node);
        check_z(value);
        const std::uint32_t parent = parent_of(slot);
        if (std::exchange(z.edit(slot), value) == value || parent == no_index) {
            return;
        }
        if (!has(parent, node_flags::sorts_by_z)) {
            set_flag(parent, node_flags::sorts_by_z, true);
        }
        has(parent, node_flags::has_group) ? groups[parent]->children.invalidate_order() : columns.mark_changed(slot);
    }
    void set_layer(Node node, std::optional<int> layer);
    void set_sort_by_y(Node node, bool sorted);
    void set_material(Node node, const Material& material);
    void set_cache(std::uint32_t slot, bool cache);
    bool is_cached(std::uint32_t slot) const;

    /// Each replaces what the node shows. With no image it shows nothing. A figure must have been checked.
    void show(std::uint32_t slot, Image image) {
        if (!swap_image(slot, image)) {
            set_picture(slot, image, image ? 0 : node_flags::blank);
        }
    }
    void show(std::uint32_t slot, Figure figure);
    /// The quick way to show the next frame of an animation. It does nothing, and returns false, unless the node is a
    /// sprite and the image exists and is no larger than the one before.
    bool swap_image(std::uint32_t slot, Image image) {
        const std::vector<ImageShape>& all = image_store.shapes();
        const std::uint32_t before = quad_flags::image(flags[slot]);
        if (has(slot, kinds_of_picture | node_flags::has_group) || image.index >= all.size() ||
            all[image.index].generation != image.generation || has_unseen_image_changes() ||
            all[image.index].diagonal > all[before].diagonal) {
            return false;
        }
        if (image.index != before) {
            flags[slot] += (image.index - before) * quad_flags::blend_count;
            columns.mark_restyled(slot);
        }
        return true;
    }
    Image image(std::uint32_t slot) const;
    std::optional<Figure> figure(std::uint32_t slot) const;

    /// Call this after changing anything that the node's own picture depends on.
    void picture_changed(std::uint32_t slot);
    /// Makes the node a transform group, unless it is one.
    TransformGroup& make_group(std::uint32_t slot);

    /// Brings the nodes up to date with the images, and rebuilds the contents that have changed.
    void update_contents();
    /// That, and all else that must be done before the scene is traversed.
    void update();

    /// In the order added.
    template <class Visit>
    void for_each_child(std::uint32_t slot, const Visit& visit) const {
        if (has(slot, node_flags::has_group)) {
            for (const std::uint32_t child : groups[slot]->children.children()) {
                if (child != no_index) {
                    visit(child);
                }
            }
        }
        for (std::uint32_t child = records[slot].first_child; child != no_index; child = records[child].next_sibling) {
            visit(child);
        }
    }

    Node find(std::string_view id) const;
    std::string_view id_of(std::uint32_t slot) const;
    /// Whether any node has a layer of its own.
    bool has_layers() const { return layered_nodes_ != 0; }

    SceneMaterials material_table;
    Animator animator;
    PictureSchedule picture_schedule;
    /// Renderers hold this weakly, and free what they have of the scene once it is gone.
    const std::shared_ptr<const void> identity = std::make_shared<char>();
    /// Its input had no positions, as a ledger has none, so it does not show which sprites overlap in the real game.
    bool has_invented_positions = false;

private:
    static constexpr std::uint32_t kinds_of_picture =
        node_flags::blank | node_flags::has_shape | node_flags::has_content;

    using Ids = std::multimap<std::string, std::uint32_t, std::less<>>;

    std::uint32_t create(const NodeOptions& options, Image image);
    void destroy(std::uint32_t slot);
    void set_picture(std::uint32_t slot, Image image, std::uint32_t kind);
    void show(std::uint32_t slot, std::unique_ptr<Content> content);
    void update_reach(std::uint32_t slot);
    bool has_unseen_image_changes() const { return image_store.journal().any_since(images_seen_, ImageChange::shape); }
    /// Call this when a node is given an image.
    void note_new_image(std::uint32_t slot);
    /// The image of a sprite or a crop. It is empty if there is none, or if that was removed.
    Image living_image(std::uint32_t slot) const;
    void follow_images();

    // In tree_edits.cpp.
    void attach(std::uint32_t slot, std::uint32_t parent);
    void detach(std::uint32_t slot);
    std::uint32_t add_weight_above(std::uint32_t slot, std::int32_t amount);

    // In cached_groups.cpp.
    /// Does nothing unless the node is one of `small_caches_`.
    void give_picture(std::uint32_t slot);
    /// Has the cached nodes from this one up weighed again.
    void note_growth(std::uint32_t slot);
    void weigh_caches();

    Ids ids_;
    std::unordered_map<std::uint32_t, Ids::iterator> id_of_slot_;
    std::vector<std::uint32_t> stale_contents_;
    std::vector<std::uint32_t> doomed_;
    ChangeJournal::Cursor images_seen_ = ChangeJournal::now();
    /// A node stores only its image's index, which may pass to another image. This is when it was given its image,
    /// for the nodes where that was after a change that the scene had not seen yet.
    SparseColumn<ChangeJournal::Cursor> image_given_at_;
    std::size_t layered_nodes_ = 0;
    std::size_t cached_nodes_ = 0;
    std::set<std::uint32_t> small_caches_;      ///< The cached nodes that have no picture.
    std::set<std::uint32_t> unweighed_caches_;  ///< Those that may have become worth one.
};

}  // namespace batchwork
