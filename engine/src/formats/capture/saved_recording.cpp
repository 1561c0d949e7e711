#include "formats/capture/saved_recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "base/containers/bits.hpp"
#include "formats/capture/saved_pass.hpp"
#include "scene/material/shader_state.hpp"

namespace batchwork {
namespace {

/// The version that runs, as far as that is known without a compiler.
const ShaderSource& running_version(const ShaderSource& newest) {
    return newest.error.empty() || !newest.previous ? newest : running_version(*newest.previous);
}

/// The uniforms that the running version declares, by their place among a material's values. The places are given
/// out over all the versions, oldest first.
std::map<std::size_t, Uniform> uniforms_by_place(const ShaderSource& newest) {
    std::vector<const ShaderSource*> versions;
    for (const ShaderSource* version = &newest; version != nullptr; version = version->previous.get()) {
        versions.push_back(version);
    }
    ShaderState all;
    std::for_each(versions.rbegin(), versions.rend(),
                  [&](const ShaderSource* version) { all.read(version->original, {}); });
    ShaderState running;
    running.read(running_version(newest).original, {});
    std::map<std::size_t, Uniform> places;
    for (const Uniform& uniform : running.uniforms) {
        places.emplace(std::ranges::find(all.uniforms, uniform.name, &Uniform::name) - all.uniforms.begin(), uniform);
    }
    return places;
}

std::set<std::uint32_t> materials_used(const Pass& pass) {
    std::set<std::uint32_t> used;
    for (std::uint32_t quad = 0; quad < pass.quads->size(); ++quad) {
        used.insert((*pass.quads)[quad].material());
    }
    used.erase(0);
    return used;
}

class Uniforms {
public:
    /// Calls `visit(uniform, value)` for each value that the material sets.
    void for_each_set(const MaterialTable& table, std::uint32_t material, const auto& visit) {
        const ShaderSource* shader = table.shaders[table.entries[material].shader].get();
        if (!known_.contains(shader)) {
            known_[shader] = uniforms_by_place(*shader);
        }
        for (const auto& [place, uniform] : known_[shader]) {
            if (const glm::vec4 value = table.values[material * table.stride + place];
                value.x != MaterialTable::unset) {
                visit(uniform, value);
            }
        }
    }

private:
    std::map<const ShaderSource*, std::map<std::size_t, Uniform>> known_;
};

bool all_finite(glm::vec4 axes, glm::vec2 point) {
    return std::isfinite(axes.x + axes.y + axes.z + axes.w + point.x + point.y);
}

class RecordingWriter {
public:
    RecordingWriter(JsonWriter& json, const ImageList& images, std::span<const std::string> names)
        : json_{json}, images_{images}, names_{names} {}

    void write_materials(const Frame& frame) {
        std::vector<const ShaderSource*> shaders;
        Uniforms uniforms;
        json_.key("materials").begin_array();
        for (const std::shared_ptr<const Pass>& pass : frame.passes) {
            for (const std::uint32_t material : materials_used(*pass)) {
                const MaterialTable& table = *pass->materials;
                if (!numbers_.try_emplace({&table, material}, numbers_.size()).second) {
                    continue;
                }
                const ShaderSource* shader = table.shaders[table.entries[material].shader].get();
                if (std::ranges::count(shaders, shader) == 0) {
                    shaders.push_back(shader);
                }
                json_.object([&] {
                    json_.field("shader", std::ranges::find(shaders, shader) - shaders.begin());
                    json_.key("values").object([&] {
                        uniforms.for_each_set(table, material, [&](const Uniform& uniform, glm::vec4 value) {
                            write_value(uniform, value);
                        });
                    });
                });
            }
        }
        json_.end_array();
        json_.key("shaders").objects(shaders, [&](const ShaderSource* shader) {
            json_.field("name", shader->name);
            json_.field("source", running_version(*shader).original);
        });
    }

    void write_pass(const Pass& pass) {
        if (pass.target) {
            json_.field("target", names_[pass.target.index]);
            flag("effect", images_[pass.target.index].pixels->origin == Pixels::Origin::effect);
        }
        json_.field("size", pass.size);
        write_conditions(pass.conditions);
        if (pass.nested_passes != 0) {
            json_.field("nestedPasses", pass.nested_passes);
        }
        json_.key("retained").array(pass.retained, [&](const RetainedGroup& group) {
            constexpr std::array kinds{"static", "tiles", "instances"};
            json_.value(kinds[static_cast<std::size_t>(group.kind)]);
        });
        json_.key("spans").begin_array();
        bool after_gap = false;
        for (const QuadSpan& span : pass.spans) {
            if (!span.skipped) {
                json_.object([&] { write_span(pass, span, after_gap); });
            }
            after_gap = span.skipped;
        }
        json_.end_array();
    }

private:
    void floats(std::span<const float> numbers) {
        json_.array(numbers, [&](float number) { json_.value(number); });
    }
    void floats(std::string_view key, glm::vec4 four) {
        json_.key(key);
        floats(std::array{four.x, four.y, four.z, four.w});
    }
    void floats(glm::vec4 axes, glm::vec2 origin) {
        floats(std::array{axes.x, axes.y, axes.z, axes.w, origin.x, origin.y});
    }
    void flag(std::string_view key, bool set) {
        if (set) {
            json_.field(key, true);
        }
    }

    void write_conditions(Conditions conditions) {
        if (conditions != 0) {
            json_.key("when").begin_array();
            for_each_bit(conditions, [&](std::uint32_t bit) { json_.value(condition_names[bit]); });
            json_.end_array();
        }
    }

    void write_value(const Uniform& uniform, glm::vec4 value) {
        json_.key(uniform.name);
        if (uniform.type == Uniform::Type::texture) {
            json_.value(names_[static_cast<std::size_t>(value.x)]);
        } else if (uniform.type < Uniform::Type::vec2) {
            json_.value(value.x);
        } else {
            const std::array numbers{value.x, value.y, value.z, value.w};
            floats(
                std::span{numbers}.first(2 + static_cast<int>(uniform.type) - static_cast<int>(Uniform::Type::vec2)));
        }
    }

    /// JSON has no NaN, so what is not finite is flattened: it draws nothing either way.
    void write_transform(const Pass& pass, const GroupTransform& transform) {
        const bool finite = all_finite(transform.axes, transform.origin);
        floats("axes", finite ? transform.axes : glm::vec4{});
        json_.field("origin", finite ? transform.origin : glm::vec2{});
        if (transform.shift != glm::vec2{}) {
            json_.field("shift", transform.shift);
        }
        if (transform.color != glm::vec4{1}) {
            floats("color", transform.color);
        }
        if (transform.clip != glm::vec4{0, 0, pass.size}) {
            floats("clip", transform.clip);
        }
        if (transform.rotated_clip != 0) {
            json_.key("rotatedClips").begin_array();
            for (const GroupTransform* clip = &transform; clip->rotated_clip != 0;) {
                clip = &pass.transforms[static_cast<std::size_t>(clip->rotated_clip) - 1];
                floats(clip->axes, clip->origin);
            }
            json_.end_array();
        }
        flag("snaps", transform.snaps != 0);
    }

    void write_span(const Pass& pass, const QuadSpan& span, bool after_gap) {
        write_transform(pass, pass.transforms[span.transform]);
        write_conditions(span.conditions);
        if (span.is_callback()) {
            return json_.field("barrier", true);
        }
        if (span.retained != no_index) {
            json_.field("retained", span.retained);
            flag("gap", after_gap);
        }
        json_.key("quads").begin_array();
        for (std::uint32_t i = span.first; i < span.end(); ++i) {
            json_.object([&] { write_quad(pass, (*span.block)[i]); });
        }
        json_.end_array();
    }

    void write_quad(const Pass& pass, Quad quad) {
        if (quad.image() != no_index) {
            json_.field("image", names_[quad.image()]);
            // A target is never trimmed, but the file that it becomes may be.
            if (!quad.has(quad_flags::has_uv_rect) && images_[quad.image()].pixels->origin == Pixels::Origin::target) {
                quad.set_uv_rect({});
            }
        }
        const glm::vec4 axes{quad.x_axis, quad.y_axis};
        const bool finite = all_finite(axes, quad.corner);
        json_.field("at", finite ? quad.corner : glm::vec2{});
        floats("axes", finite ? axes : glm::vec4{});
        if (quad.style.color != packed_white) {
            json_.field("color", hex_of(unpack(quad.style.color)));
        }
        if (const Blend blend = quad_flags::blend(quad.style.flags); blend != Blend::normal) {
            json_.field("blend", name_of(blend));
        }
        if (quad.has(quad_flags::triangle | quad_flags::disc)) {
            json_.field("shape", quad.has(quad_flags::triangle) ? "triangle" : "disc");
        }
        if (quad.has(quad_flags::has_uv_rect)) {
            json_.key("part");
            floats(quad.detail.uv.axes, quad.detail.uv.corner);
            flag("wrapsX", quad.has(quad_flags::wraps_x));
            flag("wrapsY", quad.has(quad_flags::wraps_y));
        }
        if (quad.material() != 0) {
            json_.field("material", numbers_.at({pass.materials.get(), quad.material()}));
        }
    }

    JsonWriter& json_;
    const ImageList& images_;
    std::span<const std::string> names_;
    std::map<std::pair<const MaterialTable*, std::uint32_t>, std::size_t> numbers_;  ///< Of materials in the file.
};

}  // namespace

std::string hex_of(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
}

std::vector<std::uint32_t> images_needed(const Pass& pass) {
    std::vector<std::uint32_t> needed(pass.images.size());
    std::ranges::transform(pass.images, needed.begin(), &Image::index);
    if (pass.target) {
        needed.push_back(pass.target.index);
    }
    Uniforms uniforms;
    for (const std::uint32_t material : materials_used(pass)) {
        uniforms.for_each_set(*pass.materials, material, [&](const Uniform& uniform, glm::vec4 value) {
            if (uniform.type == Uniform::Type::texture) {
                needed.push_back(static_cast<std::uint32_t>(value.x));
            }
        });
    }
    return needed;
}

void write_recording(JsonWriter& json, const Frame& frame, const ImageList& images,
                     std::span<const std::string> names) {
    RecordingWriter writer{json, images, names};
    if (frame.main_pass().bars) {
        json.field("bars", hex_of(*frame.main_pass().bars));
    }
    writer.write_materials(frame);
    json.key("passes").objects(frame.passes,
                               [&](const std::shared_ptr<const Pass>& pass) { writer.write_pass(*pass); });
}

}  // namespace batchwork
