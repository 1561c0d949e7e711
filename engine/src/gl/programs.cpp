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

std::string source_of(GLenum stage, const ShaderVariant& variant) {
    const auto has = [&](Features wanted) { return (variant.features & wanted) != 0; };
    std::string text = fmt::format(
        "#version 330 core\n#define LAYERED {:d}\n#define CLAMPS {:d}\n#define INSPECTS {:d}\n#define SHAPES "
        "{:d}\n#define UV_RECTS {:d}\n"
        "#define MATERIAL {:d}\n#define CLIPS {:d}\n#define ROTATED_CLIPS {:d}\n#define SNAPPING {:d}\n#define TINTS "
        "{:d}\n#define SLOTS "
        "{}\n#define EACH_SLOT(X)",
        variant.layered, variant.clamps_in_shader || has(feature::uv_rects | feature::materials), variant.inspects,
        has(feature::shapes), has(feature::uv_rects), has(feature::materials), has(feature::clips),
        variant.rotated_clips, has(feature::snapping), has(feature::tints), variant.slots);
    for (GLuint slot = 0; slot < variant.slots; ++slot) {
        text += fmt::format(" X({})", slot);
    }
    const bool vertex = stage == GL_VERTEX_SHADER;
    return fmt::format("{}\n#define FROM_VERTEX {}\n{}{}", text, vertex ? "out" : "in", shaders::quad_glsl,
                       vertex ? shaders::sprite_vert : shaders::sprite_frag);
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
    const auto attach = [&](GLenum stage, const std::string& source) {
        const GLuint object = gl_.CreateShader(stage);
        const char* text = source.c_str();
        gl_.ShaderSource(object, 1, &text, nullptr);
        gl_.CompileShader(object);
        check(gl_.GetShaderiv, GL_COMPILE_STATUS, gl_.GetShaderInfoLog, object);
        gl_.AttachShader(name, object);
        gl_.DeleteShader(object);
    };
    attach(GL_VERTEX_SHADER, source_of(GL_VERTEX_SHADER, variant));
    attach(GL_FRAGMENT_SHADER, source_of(GL_FRAGMENT_SHADER, variant));
    if (shader != nullptr) {  // An object of its own, so that the user's names and line numbers are the user's.
        attach(GL_FRAGMENT_SHADER,
               fmt::format("#version 330 core\n{}#line 1\n{}", shaders::material_glsl, shader->glsl));
    }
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
