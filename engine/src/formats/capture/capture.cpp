#include "batchwork/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <glm/common.hpp>
#include <map>
#include <set>

#include "atlas/strategy/layout_cache.hpp"
#include "atlas/strategy/strategies.hpp"
#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/jobs.hpp"
#include "base/text.hpp"
#include "formats/capture/saved_pass.hpp"
#include "formats/capture/saved_recording.hpp"
#include "formats/export/manifest.hpp"

namespace batchwork {
namespace {

/// A name that every file system takes. The number keeps it apart from all others.
std::string captured_file_name(std::size_t number, std::string_view image) {
    constexpr std::size_t longest = 40;
    std::string stem{image.substr(image.find_last_of("/\\") + 1)};
    stem.resize(std::min(stem.find('.'), std::min(stem.size(), longest)));
    std::erase_if(stem, [](char letter) {
        return (letter & 0x80) != 0 || (std::isalnum(letter) == 0 && letter != '-' && letter != '_');
    });
    return fmt::format("images/{}{}{}.png", number, stem.empty() ? "" : "-", stem);
}

void write_atlas_options(JsonWriter& json, const AtlasOptions& options) {
    json.field("pageSize", options.page_size);
    json.field("gutter", options.gutter);
    json.field("exactSize", options.exact_size);
    json.field("powerOfTwo", options.power_of_two);
    json.field("rotate", options.rotate);
    json.field("mipmaps", options.mipmaps);
    json.field("maxResidentBytes", options.max_resident_bytes);
    json.key("apart").array(options.apart, [&](const std::string& rule) { json.value(rule); });
}

}  // namespace

struct Capture::Snapshot {
    std::shared_ptr<const RecordingState> recorded;
    Settings settings;
    std::shared_ptr<const Layout> layout;
    ImageList images;                         ///< Less those that the device draws and the frame does not show.
    std::vector<std::string> names;           ///< By image, each different.
    std::map<std::uint32_t, Bitmap> targets;  ///< By image.
    std::string strategy = "single";          ///< As the scene file calls it.

    Snapshot(const Recording& recording, const Settings& chosen, Atlases& atlases, Renderer* renderer)
        : recorded{Access::impl(recording)}, settings{chosen} {
        atlases.count(recording, settings);  // Refuses other images, and settings that make no sense.
        if (!recording.current() || area_of(recorded->view.size) == 0) {
            fail("the frame is empty, or images were resized or removed since it was recorded; record it again");
        }
        layout = Access::impl(atlases)->layout(settings).layout;
        const ImageList& all = Access::impl(recording.images())->entries();
        images = all;
        for (ImageEntry& image : images) {
            image = image && image.pixels->is_gpu_drawn() ? ImageEntry{} : image;
        }
        for (const std::shared_ptr<const Pass>& pass : recorded->frame.passes) {
            for (const std::uint32_t image : images_needed(*pass)) {
                images[image] = all[image];
                if (!images[image]) {
                    fail("a material's image was removed since the frame was recorded; record it again");
                }
            }
        }
        std::erase_if(settings.pinned, [&](Image image) { return !contains(all, image); });
        for (const Image image : settings.pinned) {
            images[image.index] = all[image.index];
        }
        name_images();
        for (std::uint32_t image = 0; image < images.size(); ++image) {
            if (images[image] && images[image].pixels->origin == Pixels::Origin::target) {
                read_target(recording.images(), {image, images[image].generation}, renderer);
            }
        }
        for (const Strategy& listed : list_strategies(tag_names(), {})) {
            if (listed.kind == layout->strategy.kind && listed.tag == layout->strategy.tag) {
                strategy = listed.id;
            }
        }
    }

    TagNames tag_names() const {
        TagNames all;
        for (const ImageEntry& image : images) {
            for (const auto& [tag, value] : image ? image.options->tags : Tags{}) {
                all.insert(tag);
            }
        }
        return all;
    }

    void name_images() {
        names.resize(images.size());
        std::set<std::string> taken{""};
        for (std::size_t image = 0; image < images.size(); ++image) {
            if (images[image]) {
                std::string& name = names[image] = valid_utf8(images[image].options->name);
                while (!taken.insert(name).second) {
                    name += fmt::format("{}#{}", name.empty() ? "image" : "", image);
                }
            }
        }
    }

    void read_target(const Images& owner, Image target, Renderer* renderer) {
        if (renderer == nullptr) {
            fail("the frame shows the render target \"{}\"; capture it with its Renderer", names[target.index]);
        }
        Scene scene{owner};
        scene.add_sprite(scene.root(), target);
        targets[target.index] = renderer->snapshot(scene, {.size = owner.size(target)});
    }

    const Bitmap& bitmap_of(std::uint32_t image) const {
        return targets.contains(image) ? targets.at(image) : images[image].pixels->bitmap;
    }

    /// Where the saved images lie, under their names in the file.
    SavedPlan plan() const {
        Layout kept = *layout;
        kept.strategy.id = strategy;
        for (std::uint32_t image = 0; image < kept.images.size(); ++image) {
            if (kept.images[image]) {
                kept.images[image].options = std::make_shared<const ImageOptions>(ImageOptions{names[image]});
            }
        }
        return save_plan(kept);
    }

    void write_image(JsonWriter& json, std::uint32_t image, const std::string& file,
                     std::map<std::uint64_t, std::size_t>& source_pages) const {
        const ImageOptions& options = *images[image].options;
        json.field("id", names[image]);
        json.field("file", file);
        json.field("filter", options.filter == Filter::nearest ? "nearest" : "linear");
        json.key("tags").object([&] {
            for (const auto& [tag, value] : options.tags) {
                json.field(tag, value);
            }
        });
        if (bitmap_of(image).premultiplied) {
            json.field("premultiplied", true);
        }
        if (const SourcePlace& source = images[image].pixels->source; source.page != 0) {
            json.key("home").object([&] {
                json.field("page", source_pages.try_emplace(source.page, source_pages.size() + 1).first->second);
                if (source.page_size.x != 0) {
                    json.field("size", source.page_size);
                    json.field("at", glm::max(source.at, 0));
                    json.field("turned", source.rotated);
                }
            });
        }
    }
};

Capture::Capture(const Recording& frame, const Settings& settings, Renderer& renderer)
    : snapshot_{std::make_shared<const Snapshot>(frame, settings, renderer.atlases(frame.images()), &renderer)} {}

Capture::Capture(const Recording& frame, const Settings& settings, Atlases& atlases)
    : snapshot_{std::make_shared<const Snapshot>(frame, settings, atlases, nullptr)} {}

std::vector<OutputFile> Capture::files(const std::filesystem::path& folder) const {
    const Snapshot& saved = *snapshot_;
    std::vector<std::pair<std::uint32_t, std::string>> pngs;
    for (std::uint32_t image = 0; image < saved.images.size(); ++image) {
        if (saved.images[image] && (!saved.images[image].pixels->is_gpu_drawn() || saved.targets.contains(image))) {
            pngs.emplace_back(image, captured_file_name(pngs.size() + 1, saved.names[image]));
        }
    }
    std::vector<OutputFile> files(pngs.size());
    parallel_for(pngs.size(), [&](std::size_t i) {
        Bitmap bytes_as_they_are = saved.bitmap_of(pngs[i].first);
        bytes_as_they_are.premultiplied = false;
        files[i] = {folder / pngs[i].second, encode_png(bytes_as_they_are)};
    });
    const bool has_plan = saved.layout->strategy.kind != Strategy::Kind::none;
    if (has_plan) {
        files.push_back({folder / "plan.json", write_manifest({saved.plan()})});
    }

    JsonWriter json;
    std::map<std::uint64_t, std::size_t> source_pages;
    json.object([&] {
        json.field("version", capture_version);
        json.field("size", saved.recorded->view.size);
        json.field("background", hex_of(saved.recorded->view.background.value_or(transparent)));
        json.key("atlas").object([&] {
            write_atlas_options(json, saved.settings.atlas);
            if (has_plan) {
                json.field("plan", "plan.json");
            }
        });
        json.key("images").objects(
            pngs, [&](const auto& png) { saved.write_image(json, png.first, png.second, source_pages); });
        json.key("screens").objects(std::array{"capture"}, [&](const char* id) {
            json.field("id", id);
            if (const Viewport area = saved.recorded->frame.main_pass().viewport; saved.recorded->view.viewport) {
                json.key("viewport").array(std::array{area.at.x, area.at.y, area.size.x, area.size.y}, [&](int number) {
                    json.value(number);
                });
            }
            json.key("recording").object([&] {
                write_recording(json, saved.recorded->frame, saved.images, saved.names);
            });
        });
    });
    files.push_back({folder / "scene.json", json.text()});
    return files;
}

std::vector<std::string> Capture::options() const {
    const Settings& settings = snapshot_->settings;
    std::vector<std::string> words{"--strategy", snapshot_->strategy};
    if (const std::optional<Batching> mode = settings.batching.mode()) {
        words.insert(words.end(), {"--batching", std::string{name_of(*mode)}});
    }
    if (settings.textures != Settings{}.textures) {
        words.insert(words.end(), {"--textures", std::to_string(settings.textures)});
    }
    if (settings.capacity != Settings{}.capacity) {
        words.insert(words.end(), {"--capacity", std::to_string(settings.capacity)});
    }
    for (const Image image : settings.pinned) {
        words.insert(words.end(), {"--pin", snapshot_->names[image.index]});
    }
    return words;
}

}  // namespace batchwork
