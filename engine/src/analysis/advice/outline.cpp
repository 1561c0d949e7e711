#include "analysis/advice/outline.hpp"

#include <algorithm>
#include <optional>

#include "analysis/advice/scene_edits.hpp"
#include "analysis/explain/frame_access.hpp"
#include "scene/content/captured_frame.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork::analysis {
namespace {

/// Whether the node and all below it are frozen.
bool freezes(const SceneGraph& graph, std::uint32_t slot, const Switches& switches) {
    if (dynamic_cast<const CapturedFrame*>(graph.contents[slot].get()) != nullptr) {
        return true;
    }
    const TransformGroup* group = graph.groups[slot].get();
    if (group == nullptr) {
        return false;
    }
    const bool is_effect = group->cache && graph.has(slot, node_flags::has_material);
    return is_effect || (group->cache && switches.caches) || (group->is_static && switches.static_buffers);
}

/// By slot, in view or not.
std::vector<bool> find_frozen(const SceneGraph& graph, const Switches& switches) {
    std::vector<bool> frozen(graph.slots.size());
    std::vector<std::uint32_t> waiting{0};
    while (!waiting.empty()) {
        const std::uint32_t slot = waiting.back();
        waiting.pop_back();
        frozen[slot] = frozen[slot] || freezes(graph, slot, switches);
        graph.for_each_child(slot, [&](std::uint32_t child) {
            frozen[child] = frozen[slot];
            waiting.push_back(child);
        });
    }
    return frozen;
}

std::vector<Outline::ShownView> find_views(const RecordingState& recording) {
    const Pass& pass = recording.plain();
    const std::vector<std::uint32_t>& starts = recording.frame.inset_starts;
    // The first quad of an inset, or the number of quads for the one after the last.
    const auto first_quad_of = [&](std::size_t inset) -> std::uint32_t {
        const auto is_earlier = [&](const QuadSpan& span) {
            return inset == starts.size() || span.transform < starts[inset];
        };
        const auto earlier_spans = std::ranges::partition_point(pass.spans, is_earlier) - pass.spans.begin();
        return earlier_spans == 0 ? 0 : pass.span_ends[earlier_spans - 1];
    };
    std::vector<Outline::ShownView> views{{0, first_quad_of(0), recording.view.layers}};
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const View& inset = recording.view.insets[i];
        const std::uint32_t backgrounds = inset.background && inset.background->a != 0 ? 1 : 0;
        const std::uint32_t end = first_quad_of(i + 1);
        views.push_back({std::min(first_quad_of(i) + backgrounds, end), end, inset.layers});
    }
    return views;
}

/// Adds entries to an outline, each after that of its parent.
class EntryWriter {
public:
    EntryWriter(const Scene& scene, const std::vector<bool>& frozen, Outline& outline)
        : scene_{scene}, frozen_{frozen}, outline_{outline}, entry_of_slot_(frozen.size(), no_index) {}

    /// Returns the node's entry. If it has none yet, that is added, with any that are missing above it.
    std::uint32_t entry_for(Node node) {
        for (; node && entry_of_slot_[node.index] == no_index; node = scene_.parent(node)) {
            missing_.push_back(node);
        }
        std::uint32_t entry = node ? entry_of_slot_[node.index] : no_index;
        for (; !missing_.empty(); missing_.pop_back()) {
            entry = add(missing_.back(), entry);
        }
        return entry;
    }

private:
    std::uint32_t add(Node node, std::uint32_t parent) {
        NodeOptions options = scene_.options(node);
        const std::uint32_t id = options.id.empty() ? no_index : static_cast<std::uint32_t>(outline_.ids.size());
        if (id != no_index) {
            outline_.ids.push_back(std::move(options.id));
        }
        const int layer = options.layer.value_or(parent == no_index ? 0 : outline_.entries[parent].layer);
        outline_.entries.push_back(
            {node, parent, scene_.image(node).index, id, layer, !options.layer, options.blend, frozen_[node.index]});
        return entry_of_slot_[node.index] = outline_.entries.size() - 1;
    }

    const Scene& scene_;
    const std::vector<bool>& frozen_;
    Outline& outline_;
    std::vector<std::uint32_t> entry_of_slot_;
    std::vector<Node> missing_;
};

}  // namespace

Outline::Outline(const Scene& scene, const RecordingState& recording, const Switches& switches) {
    const std::vector<Node>& shown = recording.plain().nodes;
    if (!edits_are_predictable(recording, switches, scene.size()) ||
        !std::ranges::all_of(shown, [&](Node node) { return scene.contains(node); })) {
        return;
    }
    const SceneGraph& graph = *Access::impl(scene);
    const std::vector<bool> frozen = find_frozen(graph, switches);
    EntryWriter writer{scene, frozen, *this};
    views = find_views(recording);
    entries.reserve(shown.size() + 1);
    entry_of_quad.assign(shown.size(), no_index);
    for (const ShownView& view : views) {
        for (std::uint32_t quad = view.first_quad; quad < view.end_quad; ++quad) {
            entry_of_quad[quad] = writer.entry_for(shown[quad]);
            if (quad != view.first_quad && layer_of(quad) < layer_of(quad - 1)) {
                *this = {};
                return;
            }
        }
    }
    for (std::uint32_t slot = 0; slot < frozen.size(); ++slot) {
        if (frozen[slot]) {
            writer.entry_for(graph.node_in(slot));
        }
    }
    layers_in_use = layers_of(scene);
}

bool Outline::can_lift_from(int layer) const {
    const std::optional<int> free = free_layer_above(layers_in_use, layer);
    if (!free) {
        return false;
    }
    // Nodes leave each layer from `layer` to just below `free`, and arrive in each from just above `layer` to `free`.
    const auto is_left = [&](int other) { return other >= layer && other < *free; };
    const auto is_entered = [&](int other) { return other > layer && other <= *free; };
    const auto crosses_an_end = [&](const ShownView& view) {
        return is_entered(view.layers.x) || is_left(view.layers.y);
    };
    const auto is_frozen_in_the_way = [&](const Entry& entry) {
        return entry.frozen && entry.layer != layer && is_left(entry.layer);
    };
    return std::ranges::none_of(views, crosses_an_end) && std::ranges::none_of(entries, is_frozen_in_the_way);
}

}  // namespace batchwork::analysis
