#include "gl/offscreen.hpp"

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "image/bitmap.hpp"

namespace batchwork {

Offscreen::Offscreen(const Gl& gl, glm::ivec2 size) : restore_{gl}, color_{gl}, framebuffer_{gl} {
    make_framebuffer(gl, color_, framebuffer_, size);
}

void make_framebuffer(const Gl& gl, GLuint color, GLuint framebuffer, glm::ivec2 size) {
    check_image_size("the picture", size.x, size.y);
    const int most = get_integer(gl, GL_MAX_RENDERBUFFER_SIZE);
    gl.BindRenderbuffer(GL_RENDERBUFFER, color);
    if (std::max(size.x, size.y) <= most) {
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.x, size.y);
    }
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail("the device cannot draw a picture of {}x{}; its sides end at {}", size.x, size.y, most);
    }
    const DrawState state{gl, 0};
    gl.ClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
}

Bitmap read_pixels(const Gl& gl, glm::ivec2 size) {
    Bitmap bitmap{size, transparent};
    bitmap.premultiplied = true;
    const TransferState transfer{gl, TransferState::Direction::read};
    gl.ReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    for (int y = 0; y < size.y / 2; ++y) {
        std::swap_ranges(&bitmap.at(0, y), &bitmap.at(0, y) + size.x, &bitmap.at(0, size.y - 1 - y));
    }
    return bitmap;
}

}  // namespace batchwork
