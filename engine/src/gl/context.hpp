#pragma once

// glad's loader is compiled static into one file, so that a host's own copy does not clash.
#define GLAD_API_CALL static
#include <glad/gl.h>

#include <utility>

#include "batchwork/renderer.hpp"

namespace batchwork {

/// A context's functions, and how the renderer shares it with its host.
struct Gl : GladGLContext {
    bool restores_state = true;  ///< As in `Renderer::set_restores_state`.
};

/// Throws `DeviceError` unless a context of OpenGL 3.3 or later is current.
Gl load_gl(GlLoader loader);

GLint get_integer(const Gl& gl, GLenum name);

/// Owns an object of the kind that a pair of glGen and glDelete functions serve.
template <auto Generate, auto Delete>
class GlObject {
public:
    GlObject() = default;
    explicit GlObject(const Gl& gl) : gl_{&gl} { (gl.*Generate)(1, &name_); }
    GlObject(GlObject&& other) noexcept : gl_{other.gl_}, name_{std::exchange(other.name_, 0)} {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() {
        if (name_ != 0) {
            (gl_->*Delete)(1, &name_);
        }
    }

    operator GLuint() const { return name_; }

private:
    const Gl* gl_ = nullptr;
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&Gl::GenBuffers, &Gl::DeleteBuffers>;
using GlTexture = GlObject<&Gl::GenTextures, &Gl::DeleteTextures>;
using GlVertexArray = GlObject<&Gl::GenVertexArrays, &Gl::DeleteVertexArrays>;
using GlFramebuffer = GlObject<&Gl::GenFramebuffers, &Gl::DeleteFramebuffers>;
using GlRenderbuffer = GlObject<&Gl::GenRenderbuffers, &Gl::DeleteRenderbuffers>;
using GlQuery = GlObject<&Gl::GenQueries, &Gl::DeleteQueries>;

/// The texture units that a frame uses.
namespace unit {
inline constexpr GLuint transforms = 0;
inline constexpr GLuint regions = 1;
inline constexpr GLuint values = 2;  ///< These three only with materials.
inline constexpr GLuint extra_regions = 3;
inline constexpr GLuint extras = 4;
inline constexpr GLuint first_page = 5;
}  // namespace unit

}  // namespace batchwork
