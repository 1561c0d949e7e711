#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/animation.hpp"
#include "batchwork/api.hpp"
#include "batchwork/atlases.hpp"
#include "batchwork/font.hpp"
#include "batchwork/images.hpp"
#include "batchwork/scene.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/view.hpp"

namespace batchwork {

struct DocumentOrigin;

/// What a document remembers of its files in order to reload them. It has no public members.
class ReloadState {
    friend struct Access;
    std::shared_ptr<DocumentOrigin> impl_;
};

/// The arguments of `letterbox`, less the framebuffer.
struct Letterbox {
    glm::ivec2 size{};
    Scaling scaling = Scaling::any;
};

struct Screen {
    std::string id;
    Scene scene;
    View view{};
    double weight = 1;                     ///< How often it shows, against the other screens.
    std::optional<Letterbox> letterbox{};  ///< What `view` was fitted with, to fit it to a window again.
};

/// What a scene file, a ledger, a Tiled map, a sheet, a font, an image or a folder of those holds.
struct BATCHWORK_API Document {
    std::filesystem::path path;
    Images images;
    std::map<std::string, Font, std::less<>> fonts;
    std::map<std::string, Animation, std::less<>> animations;  ///< A scene file's, and its sheets'.
    std::vector<Screen> screens;                               ///< Never empty.
    AtlasOptions atlas;
    Plan plan;                                 ///< The pages that a scene file asks to keep.
    std::vector<Strategy> strategies;          ///< Those that a ledger names.
    std::vector<std::string> warnings;         ///< Such as unknown keys.
    std::vector<std::filesystem::path> files;  ///< Every file and folder that was read.

    /// With an empty id, the first. Throws `Error` for an unknown one.
    Screen& screen(std::string_view id = {});

    /// Gives `atlases` the document's strategies, plan and screens, in place of those that it had.
    void teach(Atlases& atlases) const;

    /// Whether a file has changed since it was last looked at. Each call looks at the next `most` files only, so
    /// that it can be made every frame.
    bool changed_on_disk(std::size_t most = 32);

    /// Reads the files again, decoding only the images that changed. Images keep their handles, so renderers upload
    /// only what differs; screens are made anew. If it throws, as for a half-written file, nothing has changed.
    void reload();

    ReloadState reload_state{};
};

/// Tells the kinds of file apart by content.
BATCHWORK_API Document open_document(const std::filesystem::path& path);

}  // namespace batchwork
