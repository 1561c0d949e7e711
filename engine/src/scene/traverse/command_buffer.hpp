#pragma once

#include <cstdint>
#include <vector>

#include "base/containers/radix_sort.hpp"
#include "scene/graph/children/command_list.hpp"

namespace batchwork {

/// Holds the quads of one walk until it is over, and then stores them in a `CommandList`, layer by layer.
class CommandBuffer {
public:
    /// The quads written so far, as parallel arrays.
    struct Quads {
        std::vector<QuadCommand> commands;
        std::vector<QuadDetail> details;
        std::vector<std::uint32_t> owners;
        std::vector<glm::vec2> offsets;  ///< As in `CommandList`. They are needed only if it tracks moves.

        void resize(std::size_t size);
    };

    /// Empties the buffer and the list, whose `context` and `tracks_moves` must be set.
    void begin(CommandList& list);
    /// Makes the arrays long enough for so many more quads.
    void reserve(std::size_t more) {
        if (count + more > quads.commands.size()) [[unlikely]] {
            quads.resize(2 * (count + more));
        }
    }
    /// Says which layer the next quads are in.
    void set_layer(int layer) {
        if (layer != open_item_.layer) {
            end_item();
            open_item_.layer = layer;
        }
    }
    void note_inline_content() { list_->has_inline_contents = true; }
    void embed(const CommandList::EmbeddedNode& node, int layer);
    void finish();

    Quads quads;
    std::size_t count = 0;

private:
    void end_item();
    void sort_by_layer();

    CommandList* list_ = nullptr;
    CommandList::Item open_item_;
    Quads sorted_quads_;
    std::vector<SortItem> item_order_;
    std::vector<SortItem> sort_scratch_;
    std::vector<CommandList::Item> unsorted_items_;
};

}  // namespace batchwork
