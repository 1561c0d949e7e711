#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/rect.hpp"
#include "batchwork/recording.hpp"

namespace batchwork::analysis {

/// The nodes that a frame shows and all above them, copied so that another thread can read them.
struct Outline {
    struct Entry {
        Node node;
        std::uint32_t parent;  ///< An earlier entry, or `no_index`.
        std::uint32_t image;   ///< Its index, or `no_index`.
        std::uint32_t id;      ///< Into `ids`, or `no_index`.
        int layer;             ///< Its own or the inherited one.
        bool inherits_layer;
        Blend blend;
    };

    std::vector<Entry> entries;
    std::vector<std::uint32_t> entry_of_quad;
    std::vector<std::string> ids;

    Outline() = default;
    /// Empty if the scene has lost a node of the frame, or has its layers in another order by now.
    Outline(const Scene& scene, const Recording& frame);
};

}  // namespace batchwork::analysis
