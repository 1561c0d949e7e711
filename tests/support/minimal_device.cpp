#include "support/minimal_device.hpp"

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "support/gl_test.hpp"

namespace test {
namespace {

const Gl& real_gl() {
    static const Gl gl = load_gl(counting_loader);
    return gl;
}

/// It holds NaNs when it is read as floats.
const void* noise(std::size_t bytes) {
    static std::vector<std::uint32_t> words;
    while (words.size() * sizeof(std::uint32_t) < bytes) {
        words.push_back(static_cast<std::uint32_t>(words.size() + 1) * 2654435761U | 0x7f800000U);
    }
    return words.data();
}

void check_size(GLsizei width, GLsizei height, GLsizei layers = 1) {
    EXPECT_LE(std::max(width, height), least_texture_size) << "the device has no textures so large";
    EXPECT_LE(layers, least_array_layers);
}

void get_integers(GLenum name, GLint* values) {
    static const std::map<GLenum, GLint> limits{{GL_MAX_TEXTURE_SIZE, least_texture_size},
                                                {GL_MAX_RENDERBUFFER_SIZE, least_texture_size},
                                                {GL_MAX_ARRAY_TEXTURE_LAYERS, least_array_layers},
                                                {GL_MAX_TEXTURE_IMAGE_UNITS, least_texture_units},
                                                {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, least_combined_texture_units}};
    costly_calls().state_queries += 1;
    real_gl().GetIntegerv(name, values);
    if (const auto limit = limits.find(name); limit != limits.end()) {
        *values = limit->second;
    }
}

GLboolean is_enabled(GLenum name) {
    costly_calls().state_queries += 1;
    return real_gl().IsEnabled(name);
}

void get_floats(GLenum name, GLfloat* values) {
    costly_calls().state_queries += 1;
    real_gl().GetFloatv(name, values);
}

void get_booleans(GLenum name, GLboolean* values) {
    costly_calls().state_queries += 1;
    real_gl().GetBooleanv(name, values);
}

void texture_2d(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border, GLenum format,
                GLenum type, const void* pixels) {
    check_size(width, height);
    real_gl().TexImage2D(target, level, internal, width, height, border, format, type,
                         pixels != nullptr ? pixels : noise(sizeof(glm::vec4) * width * height));
}

void texture_3d(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLsizei layers, GLint border,
                GLenum format, GLenum type, const void* pixels) {
    check_size(width, height, layers);
    real_gl().TexImage3D(target, level, internal, width, height, layers, border, format, type,
                         pixels != nullptr ? pixels : noise(sizeof(Color) * width * height * layers));
}

void renderbuffer_storage(GLenum target, GLenum internal, GLsizei width, GLsizei height) {
    check_size(width, height);
    real_gl().RenderbufferStorage(target, internal, width, height);
}

/// A renderbuffer can be filled only once it is attached.
void attach_renderbuffer(GLenum target, GLenum attachment, GLenum kind, GLuint renderbuffer) {
    real_gl().FramebufferRenderbuffer(target, attachment, kind, renderbuffer);
    if (real_gl().CheckFramebufferStatus(target) == GL_FRAMEBUFFER_COMPLETE) {
        real_gl().ClearBufferfv(GL_COLOR, 0, std::array{1.0F, 0.3F, 0.9F, 0.7F}.data());
    }
}

void buffer_data(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    costly_calls().static_buffers += usage == GL_STATIC_DRAW ? 1 : 0;
    real_gl().BufferData(target, size, data != nullptr ? data : noise(size), usage);
}

void noisy_buffer_storage(GLenum target, GLsizeiptr size, const void* data, GLbitfield flags) {
    real_gl().BufferStorage(target, size, data != nullptr ? data : noise(size), flags);
}

void* map_buffer(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
    costly_calls().buffer_mappings += 1;
    EXPECT_NE(access & (GL_MAP_COHERENT_BIT | GL_MAP_FLUSH_EXPLICIT_BIT), 0) << "unmapping would copy the whole range";
    return real_gl().MapBufferRange(target, offset, length, access);
}

void active_texture(GLenum unit) {
    EXPECT_LT(unit - GL_TEXTURE0, least_combined_texture_units);
    real_gl().ActiveTexture(unit);
}

/// The texture units of the program's array samplers, and how many samplers its fragment stage may have in all.
struct Samplers {
    std::vector<GLint> array_units;
    int in_fragment_stage = 0;
};

Samplers samplers_of(GLuint program) {
    const Gl& gl = real_gl();
    Samplers samplers;
    GLint uniforms = 0;
    gl.GetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLint index = 0; index < uniforms; ++index) {
        std::array<char, 64> name{};
        GLint count = 0;
        GLenum type = 0;
        gl.GetActiveUniform(program, index, name.size(), nullptr, &count, &type, name.data());
        const std::string_view known = name.data();
        const bool is_for_vertices = known == "bw_regions" || known == "bw_transforms";
        samplers.in_fragment_stage +=
            (type == GL_SAMPLER_2D && !is_for_vertices) || type == GL_SAMPLER_2D_ARRAY ? count : 0;
        GLint first_unit = 0;
        if (type == GL_SAMPLER_2D_ARRAY) {
            gl.GetUniformiv(program, gl.GetUniformLocation(program, name.data()), &first_unit);
            for (GLint slot = 0; slot < count; ++slot) {
                samplers.array_units.push_back(first_unit + slot);
            }
        }
    }
    return samplers;
}

/// Whether the fragment stage reads the transforms too, which only the text of the shader tells.
bool has_rotated_clips(GLuint program) {
    GLuint shader = 0;
    real_gl().GetAttachedShaders(program, 1, nullptr, &shader);
    std::array<char, 512> start{};
    real_gl().GetShaderSource(shader, start.size(), nullptr, start.data());
    return std::string_view{start.data()}.find("#define ROTATED_CLIPS 1") != std::string_view::npos;
}

/// The samplers are looked at in the first draw after each change of program.
bool has_checked_samplers = false;

void use_program(GLuint program) {
    has_checked_samplers = false;
    real_gl().UseProgram(program);
}

void checked_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    const Gl& gl = real_gl();
    if (!std::exchange(has_checked_samplers, true)) {
        const GLuint program = get_integer(gl, GL_CURRENT_PROGRAM);
        const Samplers samplers = samplers_of(program);
        EXPECT_LE(samplers.in_fragment_stage + (has_rotated_clips(program) ? 1 : 0), least_texture_units);
        const GLint active = get_integer(gl, GL_ACTIVE_TEXTURE);
        for (const GLint unit : samplers.array_units) {
            gl.ActiveTexture(GL_TEXTURE0 + unit);
            EXPECT_NE(get_integer(gl, GL_TEXTURE_BINDING_2D_ARRAY), 0) << "a sampler has no texture, on unit " << unit;
        }
        gl.ActiveTexture(active);
    }
    gl.DrawArraysInstanced(mode, first, count, instances);
}

void query_counter(GLuint /*query*/, GLenum /*target*/) {
    ADD_FAILURE() << "the device has no timestamps";
}

void flush() {
    costly_calls().flushes += 1;
    real_gl().Flush();
}

void generate_mipmap(GLenum target) {
    costly_calls().mipmap_generations += 1;
    real_gl().GenerateMipmap(target);
}

GlFunction stand_in_or(GlLoader next, const char* name) {
    const auto entry = [](std::string_view its_name, auto function) {
        return std::pair{its_name, reinterpret_cast<GlFunction>(function)};
    };
    static const std::map stand_ins{entry("glGetIntegerv", get_integers),
                                    entry("glIsEnabled", is_enabled),
                                    entry("glGetFloatv", get_floats),
                                    entry("glGetBooleanv", get_booleans),
                                    entry("glTexImage2D", texture_2d),
                                    entry("glTexImage3D", texture_3d),
                                    entry("glRenderbufferStorage", renderbuffer_storage),
                                    entry("glFramebufferRenderbuffer", attach_renderbuffer),
                                    entry("glBufferData", buffer_data),
                                    entry("glBufferStorage", noisy_buffer_storage),
                                    entry("glMapBufferRange", map_buffer),
                                    entry("glActiveTexture", active_texture),
                                    entry("glUseProgram", use_program),
                                    entry("glDrawArraysInstanced", checked_draw),
                                    entry("glQueryCounter", query_counter),
                                    entry("glFlush", flush),
                                    entry("glGenerateMipmap", generate_mipmap)};
    const auto found = stand_ins.find(name);
    return found != stand_ins.end() ? found->second : next(name);
}

}  // namespace

CostlyCalls& costly_calls() {
    static CostlyCalls calls;
    return calls;
}

GlFunction minimal_loader(const char* name) {
    return stand_in_or(counting_loader, name);
}

GlFunction plain_minimal_loader(const char* name) {
    return stand_in_or(plain_loader, name);
}

}  // namespace test
