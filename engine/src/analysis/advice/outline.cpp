#include "analysis/advice/outline.hpp"

#include <algorithm>

#include "frame/recording_state.hpp"

namespace batchwork::analysis {

Outline::Outline(const Scene& scene, const Recording& frame) {
    const std::vector<Node>& shown = Access::impl(frame)->plain().nodes;
    std::vector<std::uint32_t> entry_of_slot(scene.size(), no_index);
    const auto entry_of = [&](Node node) {
        return node.index < entry_of_slot.size() ? entry_of_slot[node.index] : no_index;
    };
    entries.reserve(shown.size() + 1);
    entry_of_quad.reserve(shown.size());
    std::vector<Node> unseen;
    for (const Node node : shown) {
        if (!scene.contains(node)) {
            *this = {};
            return;
        }
        Node above = node;
        for (; above && entry_of(above) == no_index; above = scene.parent(above)) {
            unseen.push_back(above);
        }
        std::uint32_t entry = entry_of(above);
        for (; !unseen.empty(); unseen.pop_back()) {
            const Node next = unseen.back();
            NodeOptions options = scene.options(next);
            const std::uint32_t id = options.id.empty() ? no_index : static_cast<std::uint32_t>(ids.size());
            if (id != no_index) {
                ids.push_back(std::move(options.id));
            }
            entries.push_back({next, entry, scene.image(next).index, id,
                               options.layer.value_or(entry == no_index ? 0 : entries[entry].layer), !options.layer,
                               options.blend});
            entry_of_slot.resize(std::max<std::size_t>(entry_of_slot.size(), next.index + 1), no_index);
            entry = entry_of_slot[next.index] = entries.size() - 1;
        }
        entry_of_quad.push_back(entry);
    }
    if (!std::ranges::is_sorted(entry_of_quad, {}, [&](std::uint32_t entry) { return entries[entry].layer; })) {
        *this = {};
    }
}

}  // namespace batchwork::analysis
