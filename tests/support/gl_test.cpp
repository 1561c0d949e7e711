#include "support/gl_test.hpp"

#include <fmt/format.h>

#include "support/pictures.hpp"

namespace test {
namespace {

template <class Function>
Function real(const char* name) {
    return reinterpret_cast<Function>(support::HeadlessContext::loader()(name));
}

void draw_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    static const auto call = real<PFNGLDRAWARRAYSINSTANCEDPROC>("glDrawArraysInstanced");
    gl_calls().draws += 1;
    gl_calls().instances += instances;
    call(mode, first, count, instances);
}

void bind_texture(GLenum target, GLuint texture) {
    static const auto call = real<PFNGLBINDTEXTUREPROC>("glBindTexture");
    static const auto get = real<PFNGLGETTEXLEVELPARAMETERIVPROC>("glGetTexLevelParameteriv");
    call(target, texture);
    glm::ivec2 size{};
    if (target == GL_TEXTURE_2D_ARRAY && texture != 0) {
        get(target, 0, GL_TEXTURE_WIDTH, &size.x);
        get(target, 0, GL_TEXTURE_HEIGHT, &size.y);
    }
    gl_calls().page_binds += size.x * size.y > 1 ? 1 : 0;  // The texture for unused samplers has one texel.
}

void blend_func(GLenum a, GLenum b, GLenum c, GLenum d) {
    static const auto call = real<PFNGLBLENDFUNCSEPARATEPROC>("glBlendFuncSeparate");
    gl_calls().blend_funcs += b != GL_ZERO ? 1 : 0;  // Not the putting back of OpenGL's default.
    call(a, b, c, d);
}

void buffer_storage(GLenum target, GLsizeiptr size, const void* data, GLbitfield flags) {
    gl_calls().persistent_buffers += 1;
    real<PFNGLBUFFERSTORAGEPROC>("glBufferStorage")(target, size, data, flags);
}

template <class... Arguments>
void tex_image_3d(Arguments... arguments) {
    gl_calls().texture_allocations += 1;
    real<PFNGLTEXIMAGE3DPROC>("glTexImage3D")(arguments...);
}

void fail_on_complaint(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                       const GLchar* message, const void* /*user*/) {
    const bool serious = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR ||
                         type == GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR || type == GL_DEBUG_TYPE_PORTABILITY;
    if (serious && source != GL_DEBUG_SOURCE_SHADER_COMPILER) {  // Some tests compile broken shaders.
        ADD_FAILURE() << "OpenGL: " << message;
    }
}

const GLubyte* no_extension(GLenum /*name*/, GLuint /*index*/) {
    return reinterpret_cast<const GLubyte*>("GL_hidden");
}

}  // namespace

GlCalls& gl_calls() {
    static GlCalls calls;
    return calls;
}

GlFunction counting_loader(const char* name) {
    const std::string_view wanted = name;
    return wanted == "glDrawArraysInstanced" ? reinterpret_cast<GlFunction>(draw_instanced)
           : wanted == "glBindTexture"       ? reinterpret_cast<GlFunction>(bind_texture)
           : wanted == "glBlendFuncSeparate" ? reinterpret_cast<GlFunction>(blend_func)
           : wanted == "glBufferStorage"     ? reinterpret_cast<GlFunction>(buffer_storage)
           : wanted == "glTexImage3D"        ? reinterpret_cast<GlFunction>(PFNGLTEXIMAGE3DPROC{tex_image_3d})
                                             : real<GlFunction>(name);
}

GlFunction plain_loader(const char* name) {
    return std::string_view{name} == "glGetStringi" ? reinterpret_cast<GlFunction>(no_extension)
                                                    : counting_loader(name);
}

GlTest::GlTest() {
    if (gl.KHR_debug != 0) {
        gl.Enable(GL_DEBUG_OUTPUT);
        gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        gl.DebugMessageCallback(fail_on_complaint, nullptr);
    }
}

std::vector<Settings> GlTest::all_settings(const Scene& scene, const Settings& base) {
    std::vector<Settings> all;
    for (const Strategy& strategy : renderer.atlases(scene.images()).strategies()) {
        for (const Batching mode : batching_modes) {
            all.push_back(base);
            all.back().strategy = strategy.id;
            all.back().batching = mode;
        }
    }
    return all;
}

Bitmap GlTest::one_picture(const Scene& scene, const View& view, int tolerance) {
    Bitmap reference = draw(scene, view, unbatched);
    for (const Settings& settings : all_settings(scene)) {
        EXPECT_TRUE(same_picture(draw(scene, view, settings), reference, tolerance)) << describe(settings);
    }
    return reference;
}

std::string describe(const Settings& settings) {
    return fmt::format("{}, {}, gutter {}, {} textures", settings.strategy, name_of(*settings.batching.mode()),
                       settings.atlas.gutter, settings.textures);
}

}  // namespace test
