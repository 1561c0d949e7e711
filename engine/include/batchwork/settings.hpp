#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/images.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {

enum class Batching : std::uint8_t { off, adjacent, reorder, full };

inline constexpr std::array batching_modes{Batching::off, Batching::adjacent, Batching::reorder, Batching::full};

BATCHWORK_API std::string_view name_of(Batching mode);

/// The techniques, one by one. A mode is a preset of them. None changes the picture.
struct BATCHWORK_API Switches {
    bool merge;           ///< Neighbours of one texture, blend and material share a draw.
    bool reorder;         ///< Quads are first sorted by those, wherever they do not overlap.
    bool array_pages;     ///< Pages are layers of an array texture.
    bool fold_additive;   ///< Additive quads are drawn as normal ones with alpha 0.
    bool share_values;    ///< Materials of one shader share a draw, whatever their values.
    bool skip_unchanged;  ///< Quads that the GPU still has are not uploaded again.
    bool static_buffers;  ///< Static groups and tile layers are drawn from buffers of their own.
    bool instancing;      ///< So are `Instances`.
    bool caches;          ///< Cached groups are drawn from their pictures.
    bool occlude;         ///< Quads that later opaque ones hide are dropped.

    constexpr Switches(Batching mode = Batching::full)
        : merge{mode >= Batching::adjacent},
          reorder{mode >= Batching::reorder},
          array_pages{mode == Batching::full},
          fold_additive{mode == Batching::full},
          share_values{mode == Batching::full},
          skip_unchanged{mode == Batching::full},
          static_buffers{mode == Batching::full},
          instancing{mode == Batching::full},
          caches{mode == Batching::full},
          occlude{mode == Batching::full} {}

    /// The preset that these switches equal, if any.
    std::optional<Batching> mode() const;

    bool operator==(const Switches&) const = default;
};

/// That of their mode, or "custom".
BATCHWORK_API std::string_view name_of(const Switches& switches);

/// How images go on pages.
struct AtlasOptions {
    int page_size = 2048;       ///< The longest side of a page. A larger image gets a texture of its own.
    int gutter = 2;             ///< Pixels between two neighbours.
    bool exact_size = false;    ///< Pages are `page_size` square, not shrunk to what they hold.
    bool power_of_two = false;  ///< Pages shrink only to powers of two.
    bool rotate = true;         ///< Images may lie on their side.
    int mipmaps = 0;            ///< Levels below the full size. Images are then aligned and padded to 2^levels.
    /// Groups that share a page with nothing else: "theme=winter" for one value of a tag, "theme" for each of them.
    std::vector<std::string> apart{};
    /// For `auto`: the most bytes of pages that any one screen should need; 0 for no cap.
    std::size_t max_resident_bytes = 0;

    bool operator==(const AtlasOptions&) const = default;
};

struct Settings {
    std::string strategy = "auto";  ///< The id of one of `Atlases::strategies()`.
    Switches batching{};
    AtlasOptions atlas{};
    int textures = 1;                        ///< How many textures one draw call may sample.
    int capacity = limits::quads_per_flush;  ///< Quads in the shared vertex buffer between flushes.
    /// The textures of these images stay bound, as far as `textures` leaves a slot for the rest, and break no batch.
    std::vector<Image> pinned{};

    bool operator==(const Settings&) const = default;
};

/// Throws `Error` for a value outside its limits.
BATCHWORK_API void validate(const Settings& settings);

/// A way to choose which images may share a page.
struct Strategy {
    enum class Kind : std::uint8_t { none, single, tag, planned };

    std::string id;
    Kind kind = Kind::single;
    std::string tag{};  ///< For `Kind::tag`.

    bool operator==(const Strategy&) const = default;
};

}  // namespace batchwork
