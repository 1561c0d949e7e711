#include "formats/tiled/tiled_images.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/jobs.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/sheet/pages.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

/// If a tileset exceeds either limit, only the tiles that are used or described are cut.
constexpr std::size_t most_whole_tileset = 4096;
constexpr std::size_t most_unused_tiles = 65536;

struct Cutting {
    const SourcePage* page = nullptr;
    Rect rect;
    std::optional<Color> key;
    std::string name;
    Image* target = nullptr;
};

std::set<MapFile::TileId> tiles_in_use(const MapFile& file) {
    std::unordered_set<std::uint32_t> gids;
    std::set<MapFile::TileId> used;
    for (const MapFile::Layer& layer : file.layers) {
        for (const MapFile::Patch& patch : layer.patches) {
            for (std::uint32_t last = 0; const std::uint32_t gid : patch.gids) {
                if (std::exchange(last, gid) != gid && gids.insert(gid & ~flip::all).second &&
                    gids.size() > limits::images) {
                    fail("{}: uses over {} different tiles, which is the limit", utf8_of(file.path), limits::images);
                }
            }
        }
        for (const MapFile::Object& object : layer.objects) {
            if (object.tile) {
                used.insert(*object.tile);
            }
        }
    }
    for (const std::uint32_t gid : gids) {
        if (const std::optional<MapFile::TileId> tile = tile_numbered(file.numbering, gid)) {
            used.insert(*tile);
        }
    }
    for (std::size_t index = 0; index < file.tilesets.size(); ++index) {
        for (const auto& [id, entry] : file.tilesets[index].entries) {
            used.emplace(index, id);
            for (const auto& [frame, seconds] : entry.frames) {
                used.emplace(index, frame);
            }
        }
    }
    return used;
}

std::shared_ptr<const Pixels> pixels_of(const Cutting& cutting) {
    const bool whole = cutting.rect.size == cutting.page->size();
    if (whole && !cutting.key) {
        return cutting.page->pixels;
    }
    const Cut cut{cutting.rect};
    Bitmap bitmap = cut_bitmap(*cutting.page, cut);
    if (cutting.key) {
        std::ranges::replace(bitmap.pixels, Color{cutting.key->r, cutting.key->g, cutting.key->b}, transparent);
    }
    return pixels_from(*cutting.page, cut, std::move(bitmap));
}

class ArtCutter {
public:
    ArtCutter(const MapFile& file, const MapOptions& options, const MapImageTarget& image_target)
        : file_{file}, options_{options}, image_target_{image_target} {}

    MapImages run() {
        load_all_pages();
        for (std::size_t index = 0; index < file_.tilesets.size(); ++index) {
            file_.tilesets[index].picture.file.empty() ? plan_collection(index) : plan_grid(index);
        }
        art_.layers.resize(file_.layers.size());
        for (std::size_t index = 0; index < file_.layers.size(); ++index) {
            if (const MapFile::Picture& picture = file_.layers[index].picture; !picture.file.empty()) {
                plan(picture, {{0, 0}, page_of(picture).size()}, 0, art_.layers[index]);
            }
        }
        shelve();
        return std::move(art_);
    }

private:
    const SourcePage& page_of(const MapFile::Picture& picture) const {
        return pages_[std::ranges::lower_bound(files_, picture.file) - files_.begin()];
    }

    void load_all_pages() {
        files_ = image_files_of(file_);
        pages_ = load_pages(image_target_.sources, files_);
        for (const fs::path& file : files_) {
            page_names_.push_back(
                utf8_of(image_target_.folder.empty()
                            ? file.lexically_normal()
                            : fs::absolute(file).lexically_normal().lexically_proximate(image_target_.folder)));
        }
    }

    void plan(const MapFile::Picture& picture, const Rect& rect, std::uint32_t id, Image& target) {
        const SourcePage& page = page_of(picture);
        pixels_ += area_of(rect.size);
        if (pixels_ > limits::document_pixels || cuttings_.size() == limits::images) {
            fail("{}: has over {} tiles or {} pixels in all, which is the limit", utf8_of(file_.path), limits::images,
                 limits::document_pixels);
        }
        const std::string& name = page_names_[&page - pages_.data()];
        cuttings_.push_back(
            {&page, rect, picture.key, rect.size == page.size() ? name : fmt::format("{}#{}", name, id), &target});
    }

    void plan_collection(std::size_t index) {
        const MapFile::Tileset& tileset = file_.tilesets[index];
        for (const auto& [id, entry] : tileset.entries) {
            if (entry.picture.file.empty()) {
                continue;
            }
            const SourcePage& page = page_of(entry.picture);
            const Rect part{entry.part.at, glm::mix(entry.part.size, glm::max(page.size() - entry.part.at, 1),
                                                    glm::equal(entry.part.size, {0, 0}))};
            if (!page.holds(part)) {
                fail("{}: tile {} of {} {}", utf8_of(tileset.file), id, in_quotes(tileset.name),
                     describe_out_of_bounds(page, part));
            }
            plan(entry.picture, part, id, art_.tiles[{index, id}]);
        }
    }

    void plan_grid(std::size_t index) {
        const MapFile::Tileset& tileset = file_.tilesets[index];
        const SourcePage& page = page_of(tileset.picture);
        const glm::ivec2 step = tileset.tile_size + tileset.spacing;
        const glm::ivec2 cells = glm::max((page.size() - tileset.margin + tileset.spacing) / step, 0);
        const std::size_t count = area_of(cells);
        if (count == 0) {
            fail("{}: the first tile of {} {}", utf8_of(tileset.file), in_quotes(tileset.name),
                 describe_out_of_bounds(page, {glm::ivec2{tileset.margin}, tileset.tile_size}));
        }
        const auto plan_tile = [&](std::uint32_t id) {
            plan(tileset.picture, {tileset.margin + glm::ivec2{id % cells.x, id / cells.x} * step, tileset.tile_size},
                 id, art_.tiles[{index, id}]);
        };
        if (options_.every_tile || (!file_.is_map && count <= most_unused_tiles) ||
            (count <= most_whole_tileset && cuttings_.size() + count <= most_unused_tiles)) {
            for (std::uint32_t id = 0; id < count; ++id) {
                plan_tile(id);
            }
            return;
        }
        if (!used_) {
            used_ = tiles_in_use(file_);
        }
        std::for_each(used_->lower_bound({index, 0}), used_->lower_bound({index, count}),
                      [&](const MapFile::TileId& tile) { plan_tile(tile.second); });
    }

    void shelve() {
        std::vector<std::shared_ptr<const Pixels>> pixels(cuttings_.size());
        parallel_for(pixels.size(), [&](std::size_t i) { pixels[i] = pixels_of(cuttings_[i]); });

        std::vector<ImageRequest> requests;
        std::map<std::string, std::size_t> requested;
        std::vector<std::pair<Image*, std::size_t>> waiting;
        for (std::size_t i = 0; i < cuttings_.size(); ++i) {
            const auto is_equal = [&](const Pixels& other) {
                return other.source.at == pixels[i]->source.at && other.bitmap == pixels[i]->bitmap;
            };
            // The suffix soon grows in large steps, so that many clashes of one name stay cheap.
            for (std::size_t number = 1;; number += number < 8 ? 1 : i + 1) {
                std::string name = number == 1 ? cuttings_[i].name : fmt::format("{}~{}", cuttings_[i].name, number);
                if (const Image earlier = image_target_.find(name)) {
                    if (is_equal(*Access::impl(image_target_.images)->at(earlier).pixels) &&
                        image_target_.images.options(earlier).filter == options_.filter) {
                        *cuttings_[i].target = earlier;
                        break;
                    }
                    continue;
                }
                const auto [found, is_new] = requested.try_emplace(name, requests.size());
                if (is_new) {
                    requests.push_back(
                        {.options = {std::move(name), options_.tags, options_.filter}, .ready = pixels[i]});
                }
                if (is_new || is_equal(*requests[found->second].ready)) {
                    waiting.emplace_back(cuttings_[i].target, found->second);
                    break;
                }
            }
        }
        art_.added = image_target_.add(std::move(requests));
        for (const auto& [target, request] : waiting) {
            *target = art_.added[request];
        }
    }

    const MapFile& file_;
    const MapOptions& options_;
    const MapImageTarget& image_target_;
    MapImages art_;
    std::vector<fs::path> files_;
    std::vector<SourcePage> pages_;
    std::vector<std::string> page_names_;
    std::optional<std::set<MapFile::TileId>> used_;
    std::vector<Cutting> cuttings_;
    std::size_t pixels_ = 0;
};

}  // namespace

MapImages load_map_images(const MapFile& file, const MapOptions& options, const MapImageTarget& image_target) {
    return ArtCutter{file, options, image_target}.run();
}

}  // namespace batchwork
