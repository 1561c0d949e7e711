// What nodes show, and their other properties.
#include "scene/graph/scene_graph.hpp"

#include <cmath>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "scene/content/figure_content.hpp"

namespace batchwork {
namespace {

bool needs_transform_group(const NodeOptions& options) {
    return options.clip || options.is_static || options.scroll != Scroll{};
}

}  // namespace

SceneGraph::SceneGraph(const Images& shared_images) : NodeStore{shared_images} {
    make_group(create({}, {}));
}

/// The groups go first, because their pictures refer to the schedule.
SceneGraph::~SceneGraph() {
    groups = {};
    Access::impl(images)->remove_retired();
}

std::uint32_t SceneGraph::create(const NodeOptions& options, Image image) {
    const std::uint32_t slot = allocate_slot();
    flags[slot] = (quad_flags::of(image.index, options.blend) & quad_flags::image_and_blend) |
                  (image ? 0 : node_flags::blank) | (options.visible ? 0 : node_flags::hidden) |
                  (options.sort_by_y ? node_flags::sorts_by_y : 0);
    const float reach = image ? reach_of_image(image_store.shapes()[image.index].diagonal, options.anchor) : 0;
    records[slot] = {options.scale, options.anchor, pack(options.color), reach, no_index, no_index};
    positions[slot] = options.position;
    rotations[slot] = options.rotation;
    if (options.rotation != 0) {
        columns.rotated[slot / detail::slots_per_rotation_flag] = DirtyFlag::dirty;
    } else if (slot < directions.size()) {
        directions[slot] = no_rotation;
    }
    links[slot] = {no_index, no_index};
    note_new_image(slot);
    if (options.z != 0) {
        z.edit(slot) = options.z;
    }
    return slot;
}

Node SceneGraph::add(Node parent, const NodeOptions& options, Image image) {
    const std::uint32_t parent_slot = columns.slot_of(parent);
    check_z(options.z);
    if (options.material) {
        check_samplers(options.material, image_store);
    }
    const bool is_group = needs_transform_group(options);
    if (is_group) {
        check_clip(options.clip);
        check_scroll(options.scroll);
    }
    const std::uint32_t slot = create(options, image);
    attach(slot, parent_slot);
    const Node node = node_in(slot);
    if (is_group) {
        TransformGroup& group = make_group(slot);
        group.clip = options.clip;
        group.scroll = options.scroll;
        group.is_static = options.is_static;
    }
    if (options.layer) {
        set_layer(node, options.layer);
    }
    if (options.material) {
        set_material(node, options.material);
    }
    if (options.cache) {
        set_cache(slot, true);
    }
    if (!options.id.empty()) {
        id_of_slot_.emplace(slot, ids_.emplace(options.id, slot));
    }
    return node;
}

Node SceneGraph::add(Node parent, std::unique_ptr<Content> content, const NodeOptions& options) {
    const Node node = add(parent, options);
    show(node.index, std::move(content));
    return node;
}

void SceneGraph::destroy(std::uint32_t slot) {
    if (cached_nodes_ != 0 && is_cached(slot)) {
        cached_nodes_ -= 1;
        small_caches_.erase(slot);
    }
    if (has(slot, node_flags::has_material)) {
        material_table.release(materials[slot]);
    }
    layered_nodes_ -= has(slot, node_flags::has_layer) ? 1 : 0;
    if (const auto id = id_of_slot_.empty() ? id_of_slot_.end() : id_of_slot_.find(slot); id != id_of_slot_.end()) {
        ids_.erase(id->second);
        id_of_slot_.erase(id);
    }
    free_slot(slot);
}

void SceneGraph::set_layer(Node node, std::optional<int> layer) {
    const std::uint32_t slot = columns.slot_of(node);
    layered_nodes_ += (layer ? 1 : 0) - (has(slot, node_flags::has_layer) ? 1 : 0);
    set_flag(slot, node_flags::has_layer, layer.has_value());
    if (layer) {
        layers.edit(slot) = *layer;
    }
    columns.mark_changed(slot);
}

void SceneGraph::set_sort_by_y(Node node, bool sorted) {
    const std::uint32_t slot = columns.slot_of(node);
    if (has(slot, node_flags::sorts_by_y) != sorted) {
        set_flag(slot, node_flags::sorts_by_y, sorted);
        has(slot, node_flags::has_group) ? groups[slot]->children.invalidate_order() : columns.mark_changed(slot);
    }
}

void SceneGraph::set_material(Node node, const Material& material) {
    const std::uint32_t slot = columns.slot_of(node);
    check_samplers(material, image_store);
    const std::uint32_t index = material_table.acquire(material);
    material_table.release(materials[slot]);
    if (index != materials[slot]) {
        materials.edit(slot) = index;
        set_flag(slot, node_flags::has_material, index != 0);
        picture_changed(slot);
        if (index != 0) {
            give_picture(slot);
        }
    }
}

/// `kind` is one of `kinds_of_picture`, or 0 for a sprite.
void SceneGraph::set_picture(std::uint32_t slot, Image image, std::uint32_t kind) {
    if (has(slot, node_flags::has_content & ~kind)) {
        contents.reset(slot);
    }
    flags[slot] = (flags[slot] & node_flags::all & ~kinds_of_picture) | kind |
                  (quad_flags::of(image.index, quad_flags::blend(flags[slot])) & quad_flags::image_and_blend);
    note_new_image(slot);
    picture_changed(slot);
}

void SceneGraph::show(std::uint32_t slot, std::unique_ptr<Content> content) {
    contents.edit(slot) = std::move(content);
    set_picture(slot, {}, node_flags::has_content);
}

void SceneGraph::show(std::uint32_t slot, Figure figure) {
    if (const SimpleShape shape = SimpleShape::of(figure)) {
        shapes.edit(slot) = shape;
        const auto* crop = std::get_if<Crop>(&figure);
        set_picture(slot, crop != nullptr ? crop->image : Image{}, node_flags::has_shape);
    } else if (auto* content = dynamic_cast<FigureContent*>(contents[slot].get())) {
        content->set(std::move(figure));
        picture_changed(slot);
    } else {
        show(slot, std::make_unique<FigureContent>(images, std::move(figure)));
    }
}

void SceneGraph::note_new_image(std::uint32_t slot) {
    if (has_unseen_image_changes()) {
        image_given_at_.edit(slot) = ChangeJournal::now();
    }
}

Image SceneGraph::living_image(std::uint32_t slot) const {
    const std::uint32_t index = quad_flags::image(flags[slot]);
    const ChangeJournal::Cursor given_at = std::max(images_seen_, image_given_at_[slot]);
    if (index == no_index || image_store.journal().changed_since(given_at, ImageChange::removal, index)) {
        return {};
    }
    return {index, image_store.entries()[index].generation};
}

Image SceneGraph::image(std::uint32_t slot) const {
    return has(slot, node_flags::has_shape) ? Image{} : living_image(slot);
}

std::optional<Figure> SceneGraph::figure(std::uint32_t slot) const {
    if (has(slot, node_flags::has_shape)) {
        const Image image = living_image(slot);
        const bool lost_its_image = shapes[slot].kind == SimpleShape::Kind::crop && !image;
        return lost_its_image ? std::nullopt : std::optional{shapes[slot].to_figure(image)};
    }
    const auto* content = dynamic_cast<const FigureContent*>(contents[slot].get());
    return content != nullptr ? std::optional{content->figure()} : std::nullopt;
}

void SceneGraph::picture_changed(std::uint32_t slot) {
    if (!has(slot, node_flags::has_content)) {
        update_reach(slot);
    } else if (!std::exchange(contents[slot]->needs_refresh, true)) {
        if (stale_contents_.size() > 2 * columns.slot_count) {  // Contents have come and gone with no frame between.
            std::ranges::sort(stale_contents_);
            stale_contents_.erase(std::ranges::unique(stale_contents_).begin(), stale_contents_.end());
        }
        stale_contents_.push_back(slot);
    }
    if (has(slot, node_flags::has_group)) {
        groups[slot]->children.invalidate(0);
        groups[slot]->children.invalidate_order();
    } else {
        columns.mark_changed(slot);
    }
}

void SceneGraph::update_reach(std::uint32_t slot) {
    const bool is_leaf = records[slot].first_child == no_index && !has(slot, node_flags::has_group);
    records[slot].reach = is_leaf ? picture_reach(slot) : std::max(records[slot].reach, picture_reach(slot));
}

void SceneGraph::follow_images() {
    const ChangeJournal& journal = image_store.journal();
    for (std::uint32_t slot = 0; slot < columns.slot_count; ++slot) {
        if (has(slot, node_flags::has_content)) {
            if (contents[slot]->shows_reshaped_image(images_seen_)) {
                picture_changed(slot);
            }
        } else if (journal.changed_since(images_seen_, ImageChange::shape, quad_flags::image(flags[slot]))) {
            living_image(slot) ? picture_changed(slot) : show(slot, Image{});
        }
    }
    images_seen_ = ChangeJournal::now();
}

void SceneGraph::update_contents() {
    if (has_unseen_image_changes()) {
        follow_images();
    }
    for (const std::uint32_t slot : stale_contents_) {
        if (Content* content = contents[slot].get(); content != nullptr && content->needs_refresh) {
            content->refresh({quad_flags::blend(flags[slot]), picture_material(slot), records[slot].anchor});
            content->needs_refresh = false;
            note_growth(slot);
            update_reach(slot);
        }
    }
    stale_contents_.clear();
}

void SceneGraph::update() {
    Access::impl(images)->remove_retired();
    update_contents();
    if (!small_caches_.empty()) {
        weigh_caches();
        update_contents();
    }
    material_table.update(image_store);
    update_directions();
    trim();
}

Node SceneGraph::find(std::string_view id) const {
    const auto found = ids_.lower_bound(id);
    return node_in(found != ids_.end() && found->first == id ? found->second : no_index);
}

std::string_view SceneGraph::id_of(std::uint32_t slot) const {
    const auto found = id_of_slot_.find(slot);
    return found == id_of_slot_.end() ? std::string_view{} : found->second->first;
}

void fail_z_is_nan() {
    fail("a node's z is not a number, so it has no place in the order");
}

void check_clip(const std::optional<Box>& clip) {
    if (clip &&
        !(std::isfinite(clip->end().x) && std::isfinite(clip->end().y) && clip->size.x >= 0 && clip->size.y >= 0)) {
        fail("a clip is {}x{} at {}, {}; it must be finite, and its size not negative", clip->size.x, clip->size.y,
             clip->at.x, clip->at.y);
    }
}

void check_scroll(const Scroll& scroll) {
    const glm::vec2 sum = scroll.factor + scroll.origin.value_or(glm::vec2{});
    if (!std::isfinite(sum.x + sum.y)) {
        fail("a scroll factor and its origin must be finite");
    }
}

}  // namespace batchwork
