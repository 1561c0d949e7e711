#include "formats/capture/scene_recording.hpp"

#include <fmt/format.h>

#include "base/access.hpp"
#include "batchwork/error.hpp"
#include "formats/scene_file/scene_materials.hpp"
#include "frame/summary.hpp"
#include "scene/content/replay.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {
namespace {

/// Of pictures within pictures.
constexpr int deepest_picture = 64;

/// Two axes and an origin.
Part six_floats(const Json& list) {
    const std::vector<double> numbers = list.numbers(6);
    return {{numbers[0], numbers[1], numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
}

bool is_set(const Json& object, std::string_view key) {
    const std::optional<Json> flag = object.find(key);
    return flag && flag->flag();
}

template <class Item>
const Item& item_numbered(const std::vector<Item>& items, const Json& number) {
    if (static_cast<std::size_t>(number.integer(0)) >= items.size()) {
        number.fail(fmt::format("is past the end of its list, which has {}", items.size()));
    }
    return items[number.integer()];
}

class RecordingReader {
public:
    RecordingReader(const Json& recording, SceneGraph& scene, Reading& reading) : scene_{scene}, reading_{reading} {
        std::vector<Shader> shaders;
        for (const Json& shader : recording.items("shaders")) {
            shader.expect_keys({"name", "source"});
            const std::string_view source = shader.at("source").text();
            const std::string name = read_label(shader.at("name"));
            shader.blame([&] { shaders.emplace_back(source, name); });
        }
        for (const Json& entry : recording.items("materials")) {
            entry.expect_keys({"shader", "values"});
            Material material{item_numbered(shaders, entry.at("shader"))};
            for (const auto& [name, value] : entry.at("values").members()) {
                set_value(material, name, value, reading_);
            }
            materials_.push_back(scene.materials.acquire(material));
        }
    }

    std::unique_ptr<SavedFrame> read_frame(const Json& frame, int depth = 0) {
        frame.expect_keys({"size", "pictures", "runs"});
        auto saved = std::make_unique<SavedFrame>();
        saved->size = frame.at("size").size();
        for (const Json& picture : frame.items("pictures")) {
            if (depth == deepest_picture) {
                picture.fail(fmt::format("pictures are nested over {} deep, which is the limit", deepest_picture));
            }
            picture.expect_keys({"image", "effect", "frame"});
            std::unique_ptr<SavedFrame> source = read_frame(picture.at("frame"), depth + 1);
            saved->pictures.push_back({image_to_paint(picture, source->size), std::move(source)});
        }
        std::uint32_t rows = 0;
        for (const Json& run : frame.items("runs")) {
            read_run(run, rows, *saved);
        }
        summarise_all(saved->quads, Access::impl(scene_.images)->tick());
        return saved;
    }

private:
    /// Gives the place to what `work` throws.

    /// Several variants of a frame may show one picture.
    Image image_to_paint(const Json& picture, glm::ivec2 size) {
        ImageStore& store = *Access::impl(scene_.images);
        const Json name = picture.at("image");
        if (!reading_.has_image(read_label(name))) {
            const auto origin = is_set(picture, "effect") ? Pixels::Origin::effect : Pixels::Origin::cache;
            reading_.add_images({{.options = {.name = read_label(name)},
                                  .origin = picture,
                                  .ready = std::make_shared<const Pixels>(size, origin, store.tick())}});
        }
        const Image image = reading_.image_named(name);
        if (const Pixels& pixels = *store.at(image).pixels; !pixels.drawn() || pixels.bitmap.size != size) {
            name.fail("is the name of another image; give the picture one of its own");
        }
        return image;
    }

    static std::uint32_t read_space(const Json& run, SavedFrame& saved) {
        const glm::vec4 whole{0, 0, saved.size};
        Space space{.clip = whole, .snaps = is_set(run, "snaps") ? 1.0F : 0.0F};
        run.read("axes", space.axes, read_four);
        run.read("origin", space.origin, &Json::pair);
        run.read("shift", space.shift, &Json::pair);
        run.read("color", space.color, read_four);
        run.read("clip", space.clip, read_four);
        for (const Json& clip : run.items("turnedClips")) {
            const Part to_square = six_floats(clip);
            saved.turned_clips.push_back(
                {.axes = to_square.axes, .origin = to_square.corner, .turned_clip = space.turned_clip});
            space.turned_clip = static_cast<float>(saved.turned_clips.size());
        }
        if (saved.spaces.empty() || saved.spaces.back() != space) {
            saved.spaces.push_back(space);
        }
        return saved.spaces.size() - 1;
    }

    void read_run(const Json& run, std::uint32_t& rows, SavedFrame& saved) const {
        run.expect_keys({"axes", "origin", "shift", "color", "clip", "turnedClips", "snaps", "barrier", "buffer",
                         "joins", "gap", "area", "blends", "features", "untested", "quads"});
        Piece piece{.rows = {}, .space = read_space(run, saved), .untested = is_set(run, "untested")};
        if (is_set(run, "barrier")) {
            saved.pieces.push_back(piece);
            return;
        }
        piece.quads = &saved.quads;
        run.read("area", piece.area, [](const Json& area) { return area.integer(0); });
        run.read("blends", piece.blends,
                 [](const Json& bits) { return bits.integer(0, (1 << look::blend_count) - 1); });
        run.read("features", piece.features,
                 [](const Json& bits) { return bits.integer(0, 2 * feature::snapping - 1); });
        if (const std::optional<Json> buffer = run.find("buffer")) {
            const auto kind = static_cast<Keep::Kind>(buffer->choice({"static", "tiles", "instances"}));
            if (is_set(run, "joins") && !saved.pieces.empty() && saved.pieces.back().keep != no_index) {
                piece.place = saved.pieces.back().place + saved.pieces.back().count + (is_set(run, "gap") ? 1 : 0);
            } else {
                saved.keeps.push_back(kind);
            }
            piece.keep = saved.keeps.size() - 1;
        }
        const std::uint32_t first = rows;
        for (const Json& quad : run.items("quads")) {
            if (rows == first || rows % block_rows == 0) {
                piece.block = rows / block_rows;
                saved.pieces.push_back(piece);
                saved.pieces.back().place += piece.keep != no_index ? rows - first : 0;
            }
            Piece& open = saved.pieces.back();
            open.features |= read_quad(quad, rows, saved.quads);
            open.blends |= 1U << static_cast<unsigned>(look::blend(saved.quads.look[rows]));
            open.rows.add(rows++ % block_rows);
            ++open.count;
        }
    }

    /// Returns what it needs of the shader.
    Features read_quad(const Json& quad, std::uint32_t row, Quads& quads) const {
        quad.expect_keys({"image", "at", "axes", "color", "blend", "shape", "part", "material"});
        if (row == quads.size()) {
            quads.resize(row + 1);
        }
        Image image;
        Blend blend = Blend::normal;
        std::uint32_t form = 0;
        quad.read("image", image, [&](const Json& name) { return reading_.image_named(name); });
        quad.read("blend", blend, read_blend);
        quad.read("shape", form, [](const Json& shape) {
            return shape.choice({"triangle", "disc"}) == 0 ? look::triangle : look::disc;
        });
        quad.read("color", quads.color[row], &Json::color);
        quads.position[row] = quad.at("at").pair();
        quads.axes[row] = read_four(quad.at("axes"));
        quads.look[row] = look::of(image.index, blend) | form;
        if (const std::optional<Json> material = quad.find("material")) {
            quads.set_material(row, item_numbered(materials_, *material));
        }
        if (const std::optional<Json> part = quad.find("part")) {
            quads.part.resize(quads.size());
            quads.part[row] = six_floats(*part);
        }
        return (!image || form != 0 ? feature::shapes : 0) | (quads.part_of(row).whole() ? 0 : feature::parts) |
               (quads.material_of(row) != 0 ? feature::materials : 0) |
               (quads.color[row] != Color{} ? feature::tints : 0);
    }

    SceneGraph& scene_;
    Reading& reading_;
    std::vector<std::uint32_t> materials_;  ///< The scene's number for each of the file's.
};

}  // namespace

void read_recording(const Json& recording, Screen& screen, Reading& reading) {
    recording.expect_keys({"bars", "shaders", "materials", "frame", "withCaches", "withOcclusion", "withBoth"});
    recording.read("bars", screen.view.bars, &Json::color);
    SceneGraph& scene = *Access::impl(screen.scene);
    RecordingReader reader{recording, scene, reading};
    Replay::Variants variants{reader.read_frame(recording.at("frame"))};
    std::size_t variant = 0;
    for (const std::string_view key : {"withCaches", "withOcclusion", "withBoth"}) {
        const std::optional<Json> frame = recording.find(key);
        variants[++variant] = frame ? reader.read_frame(*frame) : nullptr;
    }
    scene.add(screen.scene.root(), std::make_unique<Replay>(scene, std::move(variants), screen.view.area()), {});
}

}  // namespace batchwork
