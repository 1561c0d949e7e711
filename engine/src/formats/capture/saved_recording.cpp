#include "formats/capture/saved_recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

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

std::set<std::uint32_t> materials_used(const RecordedFrame& frame) {
    std::set<std::uint32_t> used;
    for (std::uint32_t quad = 0; quad < frame.nodes.size(); ++quad) {
        used.insert(frame.quads.material_of(quad));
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

    void write_materials(const RecordedFrame& whole) {
        std::vector<const ShaderSource*> shaders;
        Uniforms uniforms;
        json_.key("materials").begin_array();
        for_each_frame(whole, [&](const RecordedFrame& frame) {
            for (const std::uint32_t material : materials_used(frame)) {
                const MaterialTable& table = *frame.frame.materials;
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
        });
        json_.end_array();
        json_.key("shaders").objects(shaders, [&](const ShaderSource* shader) {
            json_.field("name", shader->name);
            json_.field("source", running_version(*shader).original);
        });
    }

    void write_frame(std::string_view key, const RecordedFrame& recorded) {
        const Frame& frame = recorded.frame;
        json_.key(key).object([&] {
            json_.field("size", frame.size);
            json_.key("pictures").objects(frame.pictures, [&](const Picture& picture) {
                json_.field("image", names_[picture.image.index]);
                flag("effect", images_[picture.image.index].pixels->origin == Pixels::Origin::effect);
                write_frame("frame", *picture.source);
            });
            json_.key("runs").objects(frame.pieces, [&](const Piece& piece) {
                write_space(frame, frame.spaces[piece.space]);
                flag("barrier", piece.is_callback());
                if (!piece.is_callback()) {
                    write_run(recorded, piece);
                }
            });
        });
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
    void write_space(const Frame& frame, const Space& space) {
        const bool finite = all_finite(space.axes, space.origin);
        floats("axes", finite ? space.axes : glm::vec4{});
        json_.field("origin", finite ? space.origin : glm::vec2{});
        if (space.shift != glm::vec2{}) {
            json_.field("shift", space.shift);
        }
        if (space.color != glm::vec4{1}) {
            floats("color", space.color);
        }
        if (space.clip != glm::vec4{0, 0, frame.size}) {
            floats("clip", space.clip);
        }
        if (space.turned_clip != 0) {
            json_.key("turnedClips").begin_array();
            for (const Space* clip = &space; clip->turned_clip != 0;) {
                clip = &frame.spaces[static_cast<std::size_t>(clip->turned_clip) - 1];
                floats(clip->axes, clip->origin);
            }
            json_.end_array();
        }
        flag("snaps", space.snaps != 0);
    }

    void write_run(const RecordedFrame& recorded, const Piece& piece) {
        if (piece.keep != no_index) {
            constexpr std::array kinds{"static", "tiles", "instances"};
            const Piece* before = &piece == recorded.frame.pieces.data() ? nullptr : &piece - 1;
            const bool joins = before != nullptr && before->keep == piece.keep;
            json_.field("buffer", kinds[static_cast<std::size_t>(recorded.frame.keeps[piece.keep].kind)]);
            flag("joins", joins);
            flag("gap", joins && before->place + before->count != piece.place);
        }
        json_.field("area", piece.area);
        json_.field("blends", piece.blends);
        json_.field("features", piece.features & ~feature::tints);
        flag("untested", piece.untested);
        json_.key("quads").begin_array();
        piece.for_each_row([&](std::uint32_t row) { json_.object([&] { write_quad(recorded, row); }); });
        json_.end_array();
    }

    void write_quad(const RecordedFrame& recorded, std::uint32_t row) {
        const Quads& quads = recorded.quads;
        const std::uint32_t shown = quads.look[row];
        const glm::vec2 corner = quads.position[row] + quads.offset[row];
        const bool finite = all_finite(quads.axes[row], corner);
        Part part = quads.part_of(row);
        if (const std::uint32_t image = look::image(shown); image != no_index) {
            json_.field("image", names_[image]);
            // A target is never trimmed, but the file that it becomes may be.
            part = part.whole() && images_[image].pixels->origin == Pixels::Origin::target ? Part{{1, 0, 0, 1}} : part;
        }
        json_.field("at", finite ? corner : glm::vec2{});
        floats("axes", finite ? quads.axes[row] : glm::vec4{});
        if (quads.color[row] != Color{}) {
            json_.field("color", hex_of(quads.color[row]));
        }
        if (look::blend(shown) != Blend::normal) {
            json_.field("blend", name_of(look::blend(shown)));
        }
        if ((shown & (look::triangle | look::disc)) != 0) {
            json_.field("shape", (shown & look::triangle) != 0 ? "triangle" : "disc");
        }
        if (!part.whole()) {
            json_.key("part");
            floats(part.axes, part.corner);
        }
        if (quads.material_of(row) != 0) {
            json_.field("material", numbers_.at({recorded.frame.materials.get(), quads.material[row]}));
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

void for_each_frame(const RecordedFrame& frame, const std::function<void(const RecordedFrame&)>& visit) {
    visit(frame);
    for (const Picture& picture : frame.frame.pictures) {
        for_each_frame(*picture.source, visit);
    }
    for (const auto& variant : frame.variants) {
        if (variant) {
            for_each_frame(*variant, visit);
        }
    }
}

std::vector<std::uint32_t> images_needed(const RecordedFrame& frame) {
    std::vector<std::uint32_t> needed(frame.images.size());
    std::ranges::transform(frame.images, needed.begin(), &Image::index);
    Uniforms uniforms;
    for (const std::uint32_t material : materials_used(frame)) {
        uniforms.for_each_set(*frame.frame.materials, material, [&](const Uniform& uniform, glm::vec4 value) {
            if (uniform.type == Uniform::Type::texture) {
                needed.push_back(static_cast<std::uint32_t>(value.x));
            }
        });
    }
    return needed;
}

void write_recording(JsonWriter& json, const RecordedFrame& frame, const ImageList& images,
                     std::span<const std::string> names) {
    RecordingWriter writer{json, images, names};
    if (frame.view.bars) {
        json.field("bars", hex_of(*frame.view.bars));
    }
    writer.write_materials(frame);
    writer.write_frame("frame", frame);
    const auto& [plain, caches, occlusion, both] = frame.variants;
    if (caches) {
        writer.write_frame("withCaches", *caches);
    }
    if (occlusion) {
        writer.write_frame("withOcclusion", *occlusion);
    }
    if (caches && occlusion) {
        writer.write_frame("withBoth", *both);
    }
}

}  // namespace batchwork
