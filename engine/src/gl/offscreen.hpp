#pragma once

#include <glm/vec2.hpp>

#include "batchwork/bitmap.hpp"
#include "gl/context.hpp"
#include "gl/host_state.hpp"

namespace batchwork {

/// While it lives, drawing and reading go to a clear framebuffer of its own.
class Offscreen {
public:
    Offscreen(const Gl& gl, glm::ivec2 size);

private:
    FramebufferState restore_;
    GlRenderbuffer color_;
    GlFramebuffer framebuffer_;
};

/// Gives the two objects their storage, and leaves the framebuffer bound and clear.
void make_framebuffer(const Gl& gl, GLuint color, GLuint framebuffer, glm::ivec2 size);

/// From the bound framebuffer, premultiplied.
Bitmap read_pixels(const Gl& gl, glm::ivec2 size);

}  // namespace batchwork
