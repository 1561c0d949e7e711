// The structure of a capture's "recording", which the reader and the migration of version 1 have in common.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/parse/json.hpp"
#include "frame/frame.hpp"

namespace batchwork {

/// The version of the scene file that a `Capture` writes.
inline constexpr int capture_version = 2;

/// By the position of each `condition`'s bit.
inline constexpr std::array<std::string_view, 4> condition_names{"withCaches", "withoutCaches", "withOcclusion",
                                                                 "withoutOcclusion"};

struct SavedSpan {
    Json fields;  ///< Holds the transform and the quads, whose keys are the same in every version.
    std::vector<Json> rotated_clips;
    Conditions conditions = 0;
    std::uint32_t retained = no_index;  ///< An index into `SavedPass::retained`.
    bool after_gap = false;             ///< Quads of its retained group that were out of view came before it.
};

struct SavedPass {
    std::optional<Json> target{};  ///< The name of the image that it draws. The last pass has none.
    bool is_effect = false;
    glm::ivec2 size{};
    Conditions conditions = 0;
    std::uint32_t nested_passes = 0;
    std::vector<RetainedGroup> retained{};
    std::vector<SavedSpan> spans{};
};

inline bool is_set(const Json& object, std::string_view key) {
    const std::optional<Json> flag = object.find(key);
    return flag && flag->flag();
}

inline RetainedGroup read_retained_group(const Json& kind) {
    return {static_cast<RetainedGroup::Kind>(kind.choice({"static", "tiles", "instances"}))};
}

/// Gives the passes of a "recording" of version 1 as version 2 would have saved them.
std::vector<SavedPass> migrate_version_1(const Json& recording);

}  // namespace batchwork
