#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/animation.hpp"
#include "batchwork/api.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

/// Cuts a plain image into equal frames, row by row. Frame 3 of "hero.png" is named "hero#3".
struct Grid {
    glm::ivec2 cell{};
    glm::ivec2 margin{};   ///< Before the first cell.
    glm::ivec2 spacing{};  ///< Between cells.
    int count = 0;         ///< 0 for all that fit.
};

struct SheetOptions {
    std::string prefix{};  ///< Goes before the name of each frame and animation.
    Tags tags{};
    std::optional<Filter> filter{};       ///< By default the sheet's own, or else linear.
    std::optional<bool> premultiplied{};  ///< By default what the sheet says, or else false.
    std::filesystem::path image{};        ///< The page of a one-page sheet, in place of the one that it names.
    std::optional<Grid> grid{};           ///< The file is then an image.
    double frames_per_second = 12;        ///< For animations that the sheet does not time.
};

/// Each frame is an ordinary image, upright and at its original size, with its pivot and nine-slice borders in its
/// options. Under the strategy `none`, frames stay together on the sheet's own pages.
struct BATCHWORK_API Sheet {
    std::vector<Image> frames;  ///< In the file's order.
    std::map<std::string, Animation, std::less<>> animations;
    double scale = 1;                   ///< The pixels to a unit that it was exported at. Draw it at 1 / scale.
    std::vector<std::string> warnings;  ///< Such as which file stood in for a misnamed page.

    /// Throws `Error`, naming the nearest, for an unknown one.
    const Animation& animation(std::string_view name) const;
};

/// Reads TexturePacker's JSON and XML, Aseprite's JSON, cocos2d's plist, libGDX's and Spine's atlas, and Starling's
/// XML, telling them apart by content. `Images::find` gives a frame by its name in the sheet.
BATCHWORK_API Sheet load_sheet(const Images& images, const std::filesystem::path& file,
                               const SheetOptions& options = {});

}  // namespace batchwork
