#include "formats/capture/scene_recording.hpp"

#include <fmt/format.h>

#include <map>

#include "base/access.hpp"
#include "batchwork/error.hpp"
#include "formats/capture/saved_pass.hpp"
#include "formats/scene_file/scene_materials.hpp"
#include "scene/content/captured_frame.hpp"
#include "scene/graph/scene_graph.hpp"
#include "scene/traverse/recording.hpp"

namespace batchwork {
namespace {

/// Two axes and an origin.
UvRect six_floats(const Json& list) {
    const std::vector<double> numbers = list.numbers(6);
    return {{numbers[0], numbers[1], numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
}

template <class Item>
const Item& item_numbered(const std::vector<Item>& items, const Json& number) {
    if (static_cast<std::size_t>(number.integer(0)) >= items.size()) {
        number.fail(fmt::format("is {}, which is past the end of a list of {}; indices count from 0", number.integer(),
                                items.size()));
    }
    return items[number.integer()];
}

Conditions read_conditions(const Json& object) {
    Conditions conditions = 0;
    for (const Json& name : object.items("when")) {
        conditions |=
            1U << name.choice({condition_names[0], condition_names[1], condition_names[2], condition_names[3]});
    }
    if (condition::hold(condition::with_caches | condition::without_caches, conditions) ||
        condition::hold(condition::with_occlusion | condition::without_occlusion, conditions)) {
        object.at("when").fail("asks for a switch to be both on and off");
    }
    return conditions;
}

SavedSpan outline_span(const Json& span, const SavedPass& pass) {
    span.expect_keys({"axes", "origin", "shift", "color", "clip", "rotatedClips", "snaps", "when", "barrier",
                      "retained", "gap", "quads"});
    if (is_set(span, "barrier") && !span.items("quads").empty()) {
        span.fail("is a barrier, so it can have no quads");
    }
    SavedSpan saved{span, span.items("rotatedClips"), read_conditions(span)};
    if (const std::optional<Json> group = span.find("retained")) {
        saved.retained = &item_numbered(pass.retained, *group) - pass.retained.data();
        saved.after_gap = is_set(span, "gap");
    }
    return saved;
}

std::vector<SavedPass> outline_passes(const Json& recording) {
    recording.expect_keys({"bars", "shaders", "materials", "passes"});
    const std::vector<Json> entries = recording.at("passes").items();
    if (entries.empty()) {
        recording.fail("has no passes");
    }
    std::vector<SavedPass> passes;
    for (const Json& entry : entries) {
        entry.expect_keys({"target", "effect", "size", "when", "nestedPasses", "retained", "spans"});
        SavedPass pass{.is_effect = is_set(entry, "effect"),
                       .size = entry.at("size").size(),
                       .conditions = read_conditions(entry)};
        if (&entry != &entries.back()) {
            pass.target = entry.at("target");
        } else if (entry.find("target") || pass.conditions != 0) {
            entry.fail("is the last pass, which always draws the screen, so it takes no \"target\" and no \"when\"");
        }
        entry.read("nestedPasses", pass.nested_passes,
                   [&](const Json& count) { return count.integer(0, std::ssize(passes)); });
        std::ranges::transform(entry.items("retained"), std::back_inserter(pass.retained), read_retained_group);
        for (const Json& span : entry.items("spans")) {
            pass.spans.push_back(outline_span(span, pass));
        }
        passes.push_back(std::move(pass));
    }
    return passes;
}

class RecordingReader {
public:
    RecordingReader(const Json& recording, SceneGraph& scene, DocumentReader& reading)
        : scene_{scene}, reading_{reading} {
        std::vector<Shader> shaders;
        for (const Json& shader : recording.items("shaders")) {
            shader.expect_keys({"name", "source"});
            const std::string_view source = shader.at("source").text();
            const std::string name = read_label(shader.at("name"));
            shader.with_location([&] { shaders.emplace_back(source, name); });
        }
        for (const Json& entry : recording.items("materials")) {
            entry.expect_keys({"shader", "values"});
            Material material{item_numbered(shaders, entry.at("shader"))};
            for (const auto& [name, value] : entry.at("values").members()) {
                set_value(material, name, value, reading_);
            }
            materials_.push_back(scene.material_table.acquire(material));
        }
    }

    /// The pass owns its quads, which all belong to the scene's root.
    Pass read_pass(const SavedPass& saved) {
        Pass pass;
        pass.target = saved.target ? image_to_draw(*saved.target, saved) : Image{};
        pass.conditions = saved.conditions;
        pass.nested_passes = saved.nested_passes;
        pass.size = saved.size;
        pass.viewport = {{0, 0}, saved.size};
        pass.retained = saved.retained;
        for (std::size_t group = 0; group < pass.retained.size(); ++group) {
            pass.retained[group].id = group;
        }

        QuadScratch scratch;
        std::vector<std::uint32_t> span_ends;
        for (const SavedSpan& span : saved.spans) {
            for (const Json& quad : span.fields.items("quads")) {
                scratch.add(read_quad(quad));
                check_is_drawn_first(quad, scratch.commands.back(), saved.conditions | span.conditions);
            }
            span_ends.push_back(scratch.commands.size());
        }
        QuadList quads;
        quads.assign(scratch);
        for (std::size_t i = 0; i < saved.spans.size(); ++i) {
            add_span(saved.spans[i], quads, i == 0 ? 0 : span_ends[i - 1], span_ends[i], pass);
        }
        if (pass.target) {
            drawn_when_.emplace(pass.target.index, pass.conditions);
        }
        return copy_pass(pass, condition::all, handles_of(scene_));
    }

private:
    /// Passes with different conditions may draw the same image.
    Image image_to_draw(const Json& name, const SavedPass& pass) {
        if (read_label(name).empty()) {
            name.fail("is empty, but must name the image that the pass draws");
        }
        if (!reading_.has_image(read_label(name))) {
            const auto origin = pass.is_effect ? Pixels::Origin::effect : Pixels::Origin::cache;
            reading_.add_images({{.options = {.name = read_label(name)},
                                  .origin = name,
                                  .ready = std::make_shared<Pixels>(pass.size, origin)}});
        }
        const Image image = reading_.image_named(name);
        if (const Pixels& pixels = *scene_.image_store.at(image).pixels;
            !pixels.is_gpu_drawn() || pixels.bitmap.size != pass.size) {
            name.fail("is the name of another image; give the picture one of its own");
        }
        return image;
    }

    /// A quad may show the picture of a pass only where an earlier pass has drawn it.
    void check_is_drawn_first(const Json& fields, const QuadCommand& quad, Conditions conditions) const {
        const std::uint32_t image = quad_flags::image(quad.style.flags);
        const Pixels::Origin origin =
            image != no_index ? scene_.image_store.entries()[image].pixels->origin : Pixels::Origin{};
        if (origin != Pixels::Origin::cache && origin != Pixels::Origin::effect) {
            return;
        }
        if (origin == Pixels::Origin::cache && !condition::hold(condition::with_caches, conditions)) {
            fields.at("image").fail("is the picture of a cache, so its span needs \"when\": [\"withCaches\"]");
        }
        const auto [first, end] = drawn_when_.equal_range(image);
        if (std::none_of(first, end, [&](const auto& pass) { return condition::hold(pass.second, conditions); })) {
            fields.at("image").fail("is not drawn by an earlier pass under the conditions of this span");
        }
    }

    /// Returns its index among the pass's transforms.
    static std::uint32_t add_transform(const SavedSpan& span, Pass& pass) {
        const Json& fields = span.fields;
        GroupTransform transform{.clip = {0, 0, pass.size}, .snaps = is_set(fields, "snaps") ? 1.0F : 0.0F};
        fields.read("axes", transform.axes, read_four);
        fields.read("origin", transform.origin, &Json::pair);
        fields.read("shift", transform.shift, &Json::pair);
        fields.read("color", transform.color, read_four);
        fields.read("clip", transform.clip, read_four);
        if (glm::clamp(transform.color, 0.0F, 1.0F) != transform.color) {
            fields.at("color").fail("must be four numbers from 0 to 1");
        }
        if (glm::floor(transform.shift) != transform.shift) {
            fields.at("shift").fail("must be two whole numbers");
        }
        for (const Json& clip : span.rotated_clips) {
            const UvRect to_square = six_floats(clip);
            pass.transforms.push_back(
                {.axes = to_square.axes, .origin = to_square.corner, .rotated_clip = transform.rotated_clip});
            transform.rotated_clip = static_cast<float>(pass.transforms.size());
        }
        if (pass.transforms.empty() || pass.transforms.back() != transform) {
            pass.transforms.push_back(transform);
        }
        return pass.transforms.size() - 1;
    }

    static void add_span(const SavedSpan& saved, const QuadList& quads, std::uint32_t first, std::uint32_t end,
                         Pass& pass) {
        QuadSpan span{.transform = add_transform(saved, pass), .owner = 0, .conditions = saved.conditions};
        if (is_set(saved.fields, "barrier")) {
            span.callback = pass.callbacks.size();
            pass.callbacks.push_back(std::make_shared<const Callback>(Callback{[](const Callback::Context&) {}}));
            return pass.spans.push_back(span);
        }
        span.retained = saved.retained;
        if (saved.after_gap) {
            pass.spans.emplace_back(span).skipped = true;
        }
        append_spans(quads, first, end, span, pass.spans);
    }

    Quad read_quad(const Json& fields) const {
        fields.expect_keys({"image", "at", "axes", "color", "blend", "shape", "part", "wrapsX", "wrapsY", "material"});
        Image image;
        Blend blend = Blend::normal;
        Color color;
        std::uint32_t shape = 0;
        fields.read("image", image, [&](const Json& name) { return reading_.image_named(name); });
        fields.read("blend", blend, read_blend);
        fields.read("color", color, &Json::color);
        fields.read("shape", shape, [](const Json& name) {
            return name.choice({"triangle", "disc"}) == 0 ? quad_flags::triangle : quad_flags::disc;
        });
        const glm::vec2 corner = fields.at("at").pair();
        const glm::vec4 axes = read_four(fields.at("axes"));
        Quad quad{
            {corner, {axes.x, axes.y}, {axes.z, axes.w}, {pack(color), quad_flags::of(image.index, blend) | shape}}};
        if (const std::optional<Json> material = fields.find("material")) {
            quad.set_material(item_numbered(materials_, *material));
        }
        if (const std::optional<Json> part = fields.find("part")) {
            quad.set_uv_rect(six_floats(*part));
            quad.style.flags |= (is_set(fields, "wrapsX") ? quad_flags::wraps_x : 0) |
                                (is_set(fields, "wrapsY") ? quad_flags::wraps_y : 0);
        }
        return quad;
    }

    SceneGraph& scene_;
    DocumentReader& reading_;
    std::vector<std::uint32_t> materials_;                 ///< The scene's number for each of the file's.
    std::multimap<std::uint32_t, Conditions> drawn_when_;  ///< By image, the conditions of the passes read so far.
};

}  // namespace

void read_recording(const Json& recording, Screen& screen, DocumentReader& reading) {
    const int version = recording.find("passes") ? 2 : recording.find("frame") ? 1 : reading.scene_version;
    if (version != reading.scene_version) {
        recording.fail(fmt::format("is in the form of version {0}, so the file needs \"version\": {0}", version));
    }
    const std::vector<SavedPass> saved =
        reading.scene_version == 1 ? migrate_version_1(recording) : outline_passes(recording);
    recording.read("bars", screen.view.bars, &Json::color);
    SceneGraph& scene = *Access::impl(screen.scene);
    RecordingReader reader{recording, scene, reading};
    std::vector<Pass> passes;
    passes.reserve(saved.size());
    for (const SavedPass& pass : saved) {
        passes.push_back(reader.read_pass(pass));
    }
    scene.add(screen.scene.root(), std::make_unique<CapturedFrame>(scene, std::move(passes), screen.view.area()), {});
}

}  // namespace batchwork
