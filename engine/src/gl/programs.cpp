#include "gl/programs.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>
#include <string>
#include <vector>

#include "batchwork/error.hpp"
#include "embedded_shaders.hpp"

namespace batchwork {
namespace {

std::string preamble_of(const ShaderVariant& variant) {
    std::string text = fmt::format(
        "#version 330 core\n#define LAYERED {:d}\n#define GUARDED {:d}\n#define WASHED {:d}\n#define SLOTS {}\n"
        "#define EACH_SLOT(X)",
        variant.layered, variant.guarded, variant.washed, variant.slots);
    for (GLuint slot = 0; slot < variant.slots; ++slot) {
        text += fmt::format(" X({})", slot);
    }
    return text + "\n";
}

}  // namespace

Programs::~Programs() {
    for (const auto& [variant, program] : programs_) {
        gl_.DeleteProgram(program.name);
    }
}

const Program& Programs::use(const ShaderVariant& variant) {
    auto found = programs_.find(variant);
    if (found == programs_.end()) {
        found = programs_.emplace(variant, build(variant)).first;
    }
    gl_.UseProgram(found->second.name);
    return found->second;
}

Program Programs::build(const ShaderVariant& variant) const {
    const std::string preamble = preamble_of(variant);
    const GLuint name = gl_.CreateProgram();
    std::string log;
    const auto append_log = [&](auto get_log, GLuint object) {
        std::array<char, 2048> text{};
        get_log(object, text.size(), nullptr, text.data());
        log += text.data();
    };
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, shaders::sprite_vert}, {GL_FRAGMENT_SHADER, shaders::sprite_frag}}) {
        const GLuint shader = gl_.CreateShader(stage);
        const std::array parts{preamble.c_str(), source};
        gl_.ShaderSource(shader, parts.size(), parts.data(), nullptr);
        gl_.CompileShader(shader);
        append_log(gl_.GetShaderInfoLog, shader);
        gl_.AttachShader(name, shader);
        gl_.DeleteShader(shader);
    }
    gl_.LinkProgram(name);
    GLint linked = GL_FALSE;
    gl_.GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        append_log(gl_.GetProgramInfoLog, name);
        gl_.DeleteProgram(name);
        throw DeviceError{"the device refused the sprite shader: " + log};
    }

    const auto uniform = [&](const char* uniform_name) { return gl_.GetUniformLocation(name, uniform_name); };
    std::vector<GLint> page_units(variant.slots);
    std::iota(page_units.begin(), page_units.end(), unit::first_page);
    gl_.UseProgram(name);
    gl_.Uniform1i(uniform("spaces"), unit::spaces);
    gl_.Uniform1i(uniform("places"), unit::places);
    gl_.Uniform1iv(uniform("pages"), static_cast<GLsizei>(page_units.size()), page_units.data());
    return {name, uniform("pixel_to_clip"), uniform("slot_textures"), uniform("wash")};
}

}  // namespace batchwork
