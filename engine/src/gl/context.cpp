#define GLAD_GL_IMPLEMENTATION
#include "gl/context.hpp"

#include <fmt/format.h>

#include "batchwork/error.hpp"

namespace batchwork {

Gl load_gl(GlLoader loader) {
    Gl gl{};
    const int version = loader != nullptr ? gladLoadGLContext(&gl, loader) : 0;
    if (version == 0) {
        throw DeviceError{"no OpenGL context is current; make one current before making a Renderer"};
    }
    if (gl.VERSION_3_3 == 0) {
        throw DeviceError{fmt::format("the context is OpenGL {}.{}, but 3.3 is needed", GLAD_VERSION_MAJOR(version),
                                      GLAD_VERSION_MINOR(version))};
    }
    return gl;
}

GLint get_integer(const Gl& gl, GLenum name) {
    GLint value = 0;
    gl.GetIntegerv(name, &value);
    return value;
}

}  // namespace batchwork
