#pragma once

#include <map>
#include <string>

#include "batch/draw_plan.hpp"
#include "frame/material_table.hpp"
#include "gl/context.hpp"

namespace batchwork {

/// What a batch needs of the sprite shader; shaders/quad.glsl explains each. It never breaks a batch.
struct ShaderVariant {
    bool layered = false;
    bool clamps_in_shader = false;
    bool inspects = false;
    GLuint slots = 1;
    Features features = 0;
    bool rotated_clips = false;
    bool mipmaps = false;

    auto operator<=>(const ShaderVariant&) const = default;
};

struct Program {
    GLuint name = 0;
    GLint pixel_to_clip = -1;
    GLint first_transform = -1;
    GLint value_stride = -1;
    GLint slot_textures = -1;
    GLint wash = -1;
    std::string error{};  ///< If it has no name.
};

/// Compiles each variant, with each user's shader, when it is first needed.
class Programs {
public:
    explicit Programs(const Gl& gl) : gl_{gl} {}
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;
    ~Programs();

    /// With the newest version of `shader` that compiles, adding the error of a newer one to `errors`.
    /// Throws if none does. `shader` is null for plain sprites.
    const Program& use(const ShaderVariant& variant, const std::shared_ptr<const ShaderSource>& shader,
                       std::vector<std::string>& errors);

private:
    struct Built {
        Program program;
        std::weak_ptr<const ShaderSource> shader;
    };

    const Program& find(const ShaderVariant& variant, const std::shared_ptr<const ShaderSource>& shader);
    Program build(const ShaderVariant& variant, const ShaderSource* shader) const;

    const Gl& gl_;
    std::map<std::pair<const ShaderSource*, ShaderVariant>, Built> programs_;
};

/// The text of one stage of the sprite shader, without its `#version` line. `shader` is null for plain sprites.
std::string source_of(GLenum stage, const ShaderVariant& variant, const ShaderSource* shader);

}  // namespace batchwork
