#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "batchwork/document.hpp"
#include "formats/parse/json.hpp"
#include "formats/parse/sources.hpp"

namespace batchwork {

struct ReadMap;

/// An image that a file asks for: a picture on disk, one that `draw` makes at `size`, or one that is `ready`.
struct ImageRequest {
    ImageOptions options;
    std::optional<Json> origin{};  ///< Where it was asked for.
    std::filesystem::path file{};
    glm::ivec2 size{};
    std::function<Bitmap(glm::ivec2)> draw{};
    std::shared_ptr<const Pixels> ready{};
};

/// A document while it is being read: what the readers of all formats share.
class Reading {
public:
    Reading(Document& target, Sources& its_sources) : document{target}, sources{its_sources} {}

    /// Loads the images, in parallel. An image of the same name from an earlier reading keeps its handle.
    std::vector<Image> add_images(std::vector<ImageRequest> requests);
    /// Every image below `folder`, with sheets and tilesets cut up. Its fonts go into the document, and
    /// its maps into `maps`.
    std::vector<Image> add_folder(const std::filesystem::path& folder, std::optional<Filter> filter,
                                  std::vector<ReadMap>* maps = nullptr);
    /// Keeps it in the document, with its warnings. `origin` is where it was asked for.
    void add_font(const std::string& id, const Font& font, const std::optional<Json>& origin);
    const std::vector<Image>& images() const { return images_; }

    bool has_image(std::string_view name) const { return image_names_.contains(name); }
    /// Throws, naming the nearest, if this reading added none of that name.
    Image image_named(const Json& name) const;
    Font font_named(const Json& name) const;
    /// By its whole name, as "art/hero/walk", or by any ending of it that only one has, as "walk".
    const Animation& animation_named(const Json& name) const;
    /// The file that the text names, from `folder`.
    std::filesystem::path file_named(const std::filesystem::path& folder, const Json& name);

    /// Throws if the id is taken. `origin` is where it was given.
    Screen& add_screen(std::string id, const std::optional<Json>& origin);

    Document& document;
    Sources& sources;
    Filter scene_filter = Filter::linear;  ///< That of a scene file, for its maps.
    std::size_t map_cells = 0;             ///< Of all maps so far.

private:
    std::vector<Image> images_;
    std::set<std::string, std::less<>> image_names_;
    std::set<std::string> screen_ids_;
    std::size_t pixels_ = 0;
};

/// Throws for a file of a later release.
void check_version(const Json& version);
Filter read_filter(const Json& name);
Blend read_blend(const Json& name);
/// Text as it is; a number or a flag as it would be written.
std::string read_label(const Json& value);
Tags read_tags(const Json& object);
glm::vec4 read_four(const Json& list);
/// Left, top, right and bottom.
glm::ivec4 read_borders(const Json& list);

/// Throws, naming the nearest, if there is none of that name. `kind` is such as "font".
template <class Map>
const auto& value_named(const Map& map, std::string_view kind, const Json& name) {
    const auto found = map.find(read_label(name));
    if (found == map.end()) {
        name.fail("there is no " + std::string{kind} + " \"" + read_label(name) + "\"" +
                  suggestion(read_label(name), keys_of(map)));
    }
    return found->second;
}

}  // namespace batchwork
