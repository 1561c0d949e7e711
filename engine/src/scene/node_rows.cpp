#include "scene/node_rows.hpp"

#include <algorithm>
#include <cstring>

#include "core/rect.hpp"

namespace batchwork {

void NodeRows::resize(std::size_t rows) {
    Quads::resize(rows);
    rotation.resize(size(), 0);
    scale.resize(size(), {1, 1});
    anchor.resize(size(), {0, 0});
    slot.resize(size(), no_index);
}

void NodeRows::rearrange(std::size_t first, std::span<const std::uint32_t> from) {
    const auto move_rows = [&]<class T>(std::vector<T>& column) {
        scratch_.resize(std::max(scratch_.size(), from.size() * sizeof(T)));
        std::byte* out = scratch_.data();
        for (const T* in = column.data(); const std::uint32_t row : from) {
            std::memcpy(out, in + row, sizeof(T));
            out += sizeof(T);
        }
        std::copy(scratch_.data(), out, reinterpret_cast<std::byte*>(column.data() + first));
        column.resize(first + from.size());
    };
    // Offsets, axes and spaces are worked out again from these.
    move_rows(position);
    move_rows(color);
    move_rows(look);
    move_rows(rotation);
    move_rows(scale);
    move_rows(anchor);
    move_rows(slot);
    resize(first + from.size());
}

}  // namespace batchwork
