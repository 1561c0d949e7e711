#include "gl/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>

#include "batchwork/error.hpp"
#include "embedded_shaders.hpp"

namespace batchwork {
namespace {

/// Drivers start a message with "0:12(3):", "0(12) :" or "ERROR: 0:12:". This puts the user's file in their place.
std::string with_file_names(const std::string& log, const std::string& file) {
    std::istringstream lines{log};
    std::string named;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t source = line.find_first_of("0123456789");
        const bool placed = source <= std::string_view{"WARNING: "}.size() && source + 2 < line.size() &&
                            (line[source + 1] == ':' || line[source + 1] == '(');
        const std::size_t message = placed ? line.find(':', source + 2) : std::string::npos;
        if (message != std::string::npos) {
            named += fmt::format("{}:{}{}\n", file, std::atoi(&line[source + 2]), line.substr(message));
        } else if (!line.empty()) {
            named += fmt::format("{}: {}\n", file, line);
        }
    }
    return named.empty() ? file + ": does not compile" : named.substr(0, named.size() - 1);
}

}  // namespace

std::string source_of(GLenum stage, const ShaderVariant& variant, const ShaderSource* shader) {
    const auto has = [&](Features wanted) { return (variant.features & wanted) != 0; };
    const std::array<std::pair<std::string_view, GLuint>, 13> options{{
        {"LAYERED", variant.layered},
        {"CLAMPS", variant.clamps_in_shader || has(feature::uv_rects | feature::materials | feature::wraps)},
        {"INSPECTS", variant.inspects},
        {"SHAPES", has(feature::shapes)},
        {"UV_RECTS", has(feature::uv_rects)},
        {"MATERIAL", has(feature::materials)},
        {"CLIPS", has(feature::clips)},
        {"ROTATED_CLIPS", variant.rotated_clips},
        {"SNAPPING", has(feature::snapping)},
        {"TINTS", has(feature::tints)},
        {"WRAPS", has(feature::wraps)},
        {"MIPMAPS", variant.mipmaps},
        {"SLOTS", variant.slots},
    }};
    std::string text;
    for (const auto& [name, value] : options) {
        text += fmt::format("#define {} {}\n", name, value);
    }
    text += "#define EACH_SLOT(X)";
    for (GLuint slot = 0; slot < variant.slots; ++slot) {
        text += fmt::format(" X({})", slot);
    }
    const bool vertex = stage == GL_VERTEX_SHADER;
    text += fmt::format("\n#define FROM_VERTEX {}\n{}{}", vertex ? "out" : "in", shaders::quad_glsl,
                        vertex ? shaders::sprite_vert : shaders::sprite_frag);
    if (vertex || shader == nullptr) {
        return text;
    }

    // The user's code may use the names of our macros, and its errors must have the user's line numbers.
    for (const auto& [name, value] : options) {
        text += fmt::format("#undef {}\n", name);
    }
    return fmt::format("{}#undef EACH_SLOT\n#undef SAMPLE_SLOT\n#undef FROM_VERTEX\n{}#line 1\n{}", text,
                       shaders::material_glsl, shader->glsl);
}

Programs::~Programs() {
    for (const auto& [key, built] : programs_) {
        gl_.DeleteProgram(built.program.name);
    }
}

const Program& Programs::use(const ShaderVariant& variant, const std::shared_ptr<const ShaderSource>& shader,
                             std::vector<std::string>& errors) {
    const Program* program = &find(variant, shader);
    if (program->name == 0) {
        const std::string error = program->error;
        for (auto older = shader->previous; program->name == 0; older = older->previous) {
            if (!older) {
                throw Error{error};
            }
            program = &find(variant, older);
        }
        if (std::ranges::count(errors, error) == 0) {
            errors.push_back(error);
        }
    }
    gl_.UseProgram(program->name);
    return *program;
}

const Program& Programs::find(const ShaderVariant& variant, const std::shared_ptr<const ShaderSource>& shader) {
    auto found = programs_.find({shader.get(), variant});
    if (found == programs_.end() || (shader && found->second.shader.expired())) {
        std::erase_if(programs_, [&](const auto& entry) {
            const bool gone = entry.first.first != nullptr && entry.second.shader.expired();
            gl_.DeleteProgram(gone ? entry.second.program.name : 0);
            return gone;
        });
        found = programs_.emplace(std::pair{shader.get(), variant}, Built{build(variant, shader.get()), shader}).first;
    }
    return found->second.program;
}

Program Programs::build(const ShaderVariant& variant, const ShaderSource* shader) const {
    if (shader != nullptr && !shader->error.empty()) {
        return {.error = shader->error};
    }
    const GLuint name = gl_.CreateProgram();
    std::string log;
    const auto check = [&](auto get_status, GLenum status, auto get_log, GLuint object) {
        GLint good = GL_FALSE;
        get_status(object, status, &good);
        if (good == GL_FALSE && log.empty()) {
            std::array<char, 4096> text{};
            get_log(object, text.size(), nullptr, text.data());
            log = std::string{text.data()} + "\n";
        }
    };
    const auto attach = [&](GLenum stage) {
        const std::string source = "#version 330 core\n" + source_of(stage, variant, shader);
        const GLuint object = gl_.CreateShader(stage);
        const char* text = source.c_str();
        gl_.ShaderSource(object, 1, &text, nullptr);
        gl_.CompileShader(object);
        check(gl_.GetShaderiv, GL_COMPILE_STATUS, gl_.GetShaderInfoLog, object);
        gl_.AttachShader(name, object);
        gl_.DeleteShader(object);
    };
    attach(GL_VERTEX_SHADER);
    attach(GL_FRAGMENT_SHADER);
    gl_.LinkProgram(name);
    check(gl_.GetProgramiv, GL_LINK_STATUS, gl_.GetProgramInfoLog, name);
    if (!log.empty()) {
        gl_.DeleteProgram(name);
        if (shader == nullptr) {
            throw DeviceError{"the device refused the sprite shader: " + log};
        }
        return {.error = with_file_names(log, shader->name)};
    }

    const auto uniform = [&](const char* uniform_name) { return gl_.GetUniformLocation(name, uniform_name); };
    std::vector<GLint> page_units(variant.slots);
    std::iota(page_units.begin(), page_units.end(), unit::first_page);
    gl_.UseProgram(name);
    gl_.Uniform1i(uniform("bw_transforms"), unit::transforms);
    gl_.Uniform1i(uniform("bw_regions"), unit::regions);
    gl_.Uniform1i(uniform("bw_values"), unit::values);
    gl_.Uniform1i(uniform("bw_extra_regions"), unit::extra_regions);
    gl_.Uniform1i(uniform("bw_extras"), unit::extras);
    gl_.Uniform1iv(uniform("bw_pages"), static_cast<GLsizei>(page_units.size()), page_units.data());
    return {name,
            uniform("bw_pixel_to_clip"),
            uniform("bw_first_transform"),
            uniform("bw_value_stride"),
            uniform("bw_slot_textures"),
            uniform("bw_wash")};
}

}  // namespace batchwork
