#include "analysis/report/report_data.hpp"

#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <new>

#include "analysis/explain/phrases.hpp"
#include "analysis/explain/setup.hpp"
#include "atlas/layout/compose.hpp"
#include "base/jobs.hpp"
#include "base/text.hpp"
#include "base/transform.hpp"
#include "batchwork/explanation.hpp"
#include "batchwork/files.hpp"
#include "formats/parse/base64.hpp"
#include "formats/parse/json_writer.hpp"

namespace batchwork::analysis {
namespace {

// What keeps the file light. Counts are never cut, only pictures and lists.
constexpr std::size_t most_art_pixels = 1 << 21;
constexpr std::size_t most_embedded_quads = 1 << 18;
constexpr std::size_t most_explained_draws = 2000;
constexpr std::size_t least_explained_draws = 8;  ///< For each screen.
/// Positions are whole numbers of these parts of a pixel.
constexpr float subpixels = 8;

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  bytes.size(), 3) != Z_OK) {
        throw std::bad_alloc{};
    }
    packed.resize(size);
    return packed;
}

/// Rows of whole numbers, written a column at a time and a byte at a time, which deflates well.
class NumberTable {
public:
    /// Ends a row with these.
    void add(std::initializer_list<double> rest) {
        extend(rest);
        columns_ = columns_ != 0 ? columns_ : numbers_.size();
    }

    void extend(std::initializer_list<double> part) {
        for (const double number : part) {
            numbers_.push_back(
                static_cast<std::int32_t>(std::isnan(number) ? 0 : std::clamp(std::round(number), -2e9, 2e9)));
        }
    }

    std::string bytes() const {
        std::string bytes;
        bytes.reserve(4 * numbers_.size());
        for (std::size_t column = 0; column < columns_; ++column) {
            for (int shift = 0; shift < 32; shift += 8) {
                for (std::size_t i = column; i < numbers_.size(); i += columns_) {
                    bytes.push_back(static_cast<char>(numbers_[i] >> shift));
                }
            }
        }
        return bytes;
    }

private:
    std::size_t columns_ = 0;
    std::vector<std::int32_t> numbers_;
};

/// The top left `extent` of a premultiplied picture, each side divided by `divisor`.
Bitmap reduced(const Bitmap& picture, glm::ivec2 extent, int divisor) {
    Bitmap small{(extent + divisor - 1) / divisor, transparent};
    small.premultiplied = true;
    for (int y = 0; y < small.size.y; ++y) {
        for (int x = 0; x < small.size.x; ++x) {
            const glm::ivec2 end = glm::min(glm::ivec2{x + 1, y + 1} * divisor, extent);
            glm::dvec4 sum{0};
            for (int from_y = y * divisor; from_y < end.y; ++from_y) {
                for (int from_x = x * divisor; from_x < end.x; ++from_x) {
                    const Color texel = picture.at(from_x, from_y);
                    sum += glm::dvec4{texel.r, texel.g, texel.b, texel.a};
                }
            }
            const glm::vec<4, std::uint8_t> mean{sum / static_cast<double>(area_of(end - glm::ivec2{x, y} * divisor)) +
                                                 0.5};
            small.at(x, y) = {mean.r, mean.g, mean.b, mean.a};
        }
    }
    return small;
}

/// The pixels of every image, once: the layout's pages, shrunk as far as the budget needs.
void write_art(JsonWriter& json, const Layout& layout) {
    const std::vector<std::vector<std::uint32_t>> cells = layout.cells_by_page();
    std::vector<glm::ivec2> extents(cells.size(), {0, 0});
    std::size_t pixels = 0;
    for (std::size_t page = 0; page < cells.size(); ++page) {
        for (const std::uint32_t image : cells[page]) {
            extents[page] = glm::max(extents[page], layout.placements[image].cell.end());
        }
        pixels += area_of(extents[page]);
    }
    const int divisor =
        std::max(1, static_cast<int>(std::ceil(std::sqrt(static_cast<double>(pixels) / most_art_pixels))));
    std::vector<std::string> files(cells.size());
    parallel_for(cells.size(), [&](std::size_t page) {
        if (!cells[page].empty()) {
            files[page] =
                encode_base64(encode_png(reduced(compose_page(layout, cells[page], {}), extents[page], divisor)));
        }
    });
    json.field("artStrategy", layout.strategy.id);
    json.field("artDivisor", divisor);
    json.key("art").array(files, [&](const std::string& file) { json.value(file); });
}

void write_images(JsonWriter& json, const ImageList& images) {
    NumberTable trims;
    json.key("imageNames").begin_array();
    for (std::uint32_t image = 0; image < images.size(); ++image) {
        json.value(images[image] ? image_name(images, image) : "");
        const glm::dvec4 trim =
            images[image] ? glm::dvec4{images[image].pixels->trim.at, images[image].pixels->trim.size} : glm::dvec4{0};
        trims.add({trim.x, trim.y, trim.z, trim.w,
                   images[image] && images[image].options->filter == Filter::nearest ? 1.0 : 0.0});
    }
    json.end_array();
    json.field("images", encode_base64(trims.bytes()));
}

void write_layout(JsonWriter& json, const Layout& layout) {
    NumberTable sizes;
    json.key("pageNames").begin_array();
    for (std::uint32_t page = 0; page < layout.pages.size(); ++page) {
        const glm::dvec2 size = layout.pages[page].size;
        json.value(page_name(layout, page));
        sizes.add({size.x, size.y});
    }
    json.end_array();
    json.field("pages", encode_base64(sizes.bytes()));
    NumberTable places;
    for (const Placement& place : layout.placements) {
        const glm::dvec2 at = place.at;
        places.add({place.page == no_index ? -1.0 : place.page, at.x, at.y, place.rotated ? 1.0 : 0.0});
    }
    json.field("places", encode_base64(places.bytes()));
}

/// Where a frame's pixels lie in the screen, and what cuts them there.
struct Placing {
    Transform to_screen;
    glm::dvec4 clip;
    std::size_t draw;
};

/// The picture of a cached group exists only on a device, so its own quads go in its place.
void add_quad(NumberTable& table, const Pass& frame, std::uint32_t quad, const ImageList& images,
              const PassList& offscreen, Placing placing) {
    const Footprint on = footprint_of(frame, quad);
    const Transform square = placing.to_screen * Transform{{on.across, on.down}, on.corner};
    const glm::dvec4 own_clip = frame.transform_of(quad).clip;
    Aabb bounds;
    bounds.add(placing.to_screen, {own_clip.x, own_clip.y}, {own_clip.z, own_clip.w});
    const glm::dvec4 clip{glm::max(bounds.low, {placing.clip.x, placing.clip.y}),
                          glm::min(bounds.high, {placing.clip.z, placing.clip.w})};
    const std::uint32_t image = image_of(frame, quad);
    if (const auto picture = std::ranges::find(offscreen, image, [](const auto& pass) { return pass->target.index; });
        picture != offscreen.end()) {
        const Pass& source = **picture;
        placing = {square * Transform::of({0, 0}, 0, 1.0 / glm::dvec2{source.size}), clip, placing.draw};
        for (std::uint32_t inner = 0; inner < source.nodes.size(); ++inner) {
            add_quad(table, source, inner, images, offscreen, placing);
        }
        return;
    }
    const Fill fill = fill_of(frame, quad, images);
    const glm::dvec4 tint = fill.tint * 255.0F;
    const auto fine = [](double pixels) { return pixels * subpixels; };
    const Transform rotated = placing.to_screen * rotated_clip_of(frame, quad);
    for (const Transform& shape : {square, Transform{{fill.part.across, fill.part.down}, fill.part.corner}, rotated}) {
        table.extend({fine(shape.origin.x), fine(shape.origin.y), fine(shape.axes[0].x), fine(shape.axes[0].y),
                      fine(shape.axes[1].x), fine(shape.axes[1].y)});
    }
    table.add({fine(clip.x), fine(clip.y), fine(clip.z), fine(clip.w), tint.r, tint.g, tint.b, tint.a,
               static_cast<double>(fill.blend), on.triangle ? 1.0 : 0.0, fill.disc ? 1.0 : 0.0,
               image == no_index ? -1.0 : image, static_cast<double>(placing.draw)});
}

/// In drawing order.
NumberTable quad_table(const Explanation& explanation, const ImageList& images) {
    NumberTable table;
    const Pass& frame = Access::pass(explanation.frame());
    const PassList offscreen =
        Access::impl(explanation.frame())->offscreen_passes_under(explanation.settings().batching);
    for (std::uint32_t quad = 0; quad < frame.nodes.size(); ++quad) {
        if (const std::optional<std::size_t> draw = explanation.draw_of(quad)) {
            add_quad(table, frame, quad, images, offscreen, {{}, {0, 0, frame.size}, *draw});
        }
    }
    return table;
}

void write_screen(JsonWriter& json, const Screen& screen, const Explanation& explanation, std::size_t explained) {
    const Color background = screen.view.background.value_or(transparent);
    json.field("size", screen.view.size);
    json.key("background")
        .array(std::array{background.r, background.g, background.b, background.a},
               [&](std::uint8_t channel) { json.value(channel); });
    json.field("overdraw", std::round(explanation.overdraw() * 100) / 100);
    const std::span<const Draw> draws = explanation.draws();
    json.key("draws").objects(draws.first(std::min(draws.size(), explained)), [&](const Draw& draw) {
        json.field("quads", draw.quads.size());
        json.field("reason", name_of(draw.reason));
        json.field("why", explanation.why(&draw - draws.data(), &screen.scene));
    });
}

}  // namespace

std::string report_data(const Comparison& comparison, const Document& document, Atlases& atlases) {
    const auto layout_of = [&](const std::string& strategy) {
        Settings settings = comparison.settings;
        settings.strategy = strategy;
        return Setup{settings, atlases}.layout;
    };
    const std::shared_ptr<const Layout> art = layout_of("single");
    const std::size_t explained = std::max(least_explained_draws, most_explained_draws / document.screens.size());
    std::size_t quads_left = most_embedded_quads;
    JsonWriter json;
    json.object([&] {
        const std::filesystem::path input = std::filesystem::absolute(document.path).lexically_normal();
        json.field("title", valid_utf8(utf8_of((input.has_filename() ? input : input.parent_path()).filename())));
        json.field("pageSize", comparison.settings.atlas.page_size);
        json.field("textures", comparison.settings.textures);
        json.field("subpixels", subpixels);
        write_images(json, art->images);
        json.key("layouts").objects(comparison.strategies,
                                    [&](const StrategyCost& strategy) { write_layout(json, *layout_of(strategy.id)); });
        json.key("screens").objects(document.screens, [&](const Screen& screen) {
            const Explanation explanation{Recording{screen.scene, screen.view}, comparison.settings, atlases};
            write_screen(json, screen, explanation, explained);
            if (const std::size_t quads = Access::impl(explanation.frame())->plain().nodes.size();
                quads <= quads_left) {
                quads_left -= quads;
                json.field("quads", encode_base64(deflated(quad_table(explanation, art->images).bytes())));
            }
        });
        write_art(json, *art);
    });
    return json.text();
}

}  // namespace batchwork::analysis
