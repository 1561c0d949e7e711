#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/document.hpp"
#include "batchwork/files.hpp"
#include "batchwork/settings.hpp"

namespace batchwork {

enum class AtlasFormat : std::uint8_t {
    json,    ///< TexturePacker's JSON hash, a file for each page, linked. PixiJS and Phaser load it.
    phaser,  ///< Phaser's multi-atlas: one file for all pages.
    plist,   ///< For cocos2d, format 3.
    libgdx,
};

struct ExportOptions {
    AtlasFormat format = AtlasFormat::json;
    /// Phaser draws rotated frames wrongly, so in the formats that it loads images stay upright unless this is set.
    bool reader_turns_frames = false;
    /// Hears the stage and the fraction of it that is done: on any thread, but one call at a time.
    std::function<void(std::string_view stage, double fraction)> progress{};
};

struct ExportSummary {
    std::size_t images = 0;
    std::size_t pages = 0;
    std::size_t permille = 0;    ///< floor(1000 x area of the images, with their gutters / area of the pages).
    std::size_t draw_calls = 0;  ///< Over all screens.
    std::vector<std::string> warnings;
};

/// A document's images on tightly packed pages, as files that other engines load. Needs no OpenGL.
/// The same document and settings give the same bytes.
class BATCHWORK_API AtlasExport {
public:
    /// Extends the document's plan, if it has one for these settings. Throws for a name that the format cannot hold.
    AtlasExport(const Document& document, Settings settings, const ExportOptions& options = {});

    /// The pages, their descriptors, and last manifest.json. Paths are bare names.
    const std::vector<OutputFile>& files() const;
    const ExportSummary& summary() const;

    /// Takes the place of any earlier export in `folder`, and removes what is left over of that. Wherever the
    /// process is stopped, each descriptor matches the page that it names. Refuses to replace the document's files.
    void write(const std::filesystem::path& folder) const;

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

/// `settings` with the strategy, page size, gutter and mipmaps that the plan was made for.
BATCHWORK_API Settings settings_of(const Plan& plan, Settings settings);

/// One document with the images and screens of all. A name that two inputs give to different pictures is an `Error`.
/// The result is for planning and export: it cannot be reloaded.
BATCHWORK_API Document open_documents(std::span<const std::filesystem::path> paths);

}  // namespace batchwork
