#pragma once

#include <compare>
#include <map>

#include "gl/context.hpp"

namespace batchwork {

/// What a frame needs of the sprite shader; shaders/sprite.vert explains each. It never breaks a batch.
struct ShaderVariant {
    bool layered = false;
    bool guarded = false;
    bool washed = false;
    GLuint slots = 1;

    auto operator<=>(const ShaderVariant&) const = default;
};

struct Program {
    GLuint name = 0;
    GLint pixel_to_clip = -1;
    GLint slot_textures = -1;
    GLint wash = -1;
};

/// Compiles each variant when it is first needed.
class Programs {
public:
    explicit Programs(const Gl& gl) : gl_{gl} {}
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;
    ~Programs();

    const Program& use(const ShaderVariant& variant);

private:
    Program build(const ShaderVariant& variant) const;

    const Gl& gl_;
    std::map<ShaderVariant, Program> programs_;
};

}  // namespace batchwork
