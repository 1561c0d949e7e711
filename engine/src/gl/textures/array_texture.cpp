#include "gl/textures/array_texture.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/fail.hpp"

namespace batchwork {
namespace {

glm::ivec2 size_at_level(glm::ivec2 size, int level) {
    return glm::max(size >> level, 1);
}

}  // namespace

TextureTransfer::~TextureTransfer() {
    if (framebuffer_state_) {  // An attached texture would keep its memory after it is deleted.
        attach(GL_READ_FRAMEBUFFER, 0, 0, 0);
        attach(GL_DRAW_FRAMEBUFFER, 0, 0, 0);
    }
}

void TextureTransfer::bind_for_upload(GLuint texture) {
    if (!upload_state_) {
        upload_state_.emplace(gl, TransferState::Direction::upload);
        gl.ActiveTexture(GL_TEXTURE0 + unit::first_page);
    }
    gl.BindTexture(GL_TEXTURE_2D_ARRAY, texture);
}

void TextureTransfer::attach(GLenum target, GLuint texture, int level, int layer) {
    if (!framebuffer_state_) {
        framebuffer_state_.emplace(gl);
    }
    gl.BindFramebuffer(target, target == GL_READ_FRAMEBUFFER ? read_ : draw_);
    gl.FramebufferTextureLayer(target, GL_COLOR_ATTACHMENT0, texture, level, layer);
}

ArrayTexture::ArrayTexture(TextureTransfer& transfer, glm::ivec2 its_size, int its_layers, int mipmaps)
    : size{its_size},
      layers{its_layers},
      name_{transfer.gl},
      last_level_{std::min<int>(mipmaps, std::bit_width<unsigned>(std::max(size.x, size.y)) - 1)} {
    const Gl& gl = transfer.gl;
    set_filter(transfer, false);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, last_level_);
    for (int level = 0; level <= last_level_; ++level) {
        const glm::ivec2 wanted = size_at_level(size, level);
        gl.TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, wanted.x, wanted.y, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      nullptr);
        GLint width = 0;
        gl.GetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, level, GL_TEXTURE_WIDTH, &width);
        if (width != wanted.x) {
            fail("the device has no room for {} pages of {}x{}", layers, size.x, size.y);
        }
    }
}

void ArrayTexture::set_filter(TextureTransfer& transfer, bool nearest) {
    if (std::exchange(nearest_, nearest) == nearest) {
        return;
    }
    const GLint filter = nearest ? GL_NEAREST : GL_LINEAR;
    const GLint mipmap_filter = nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
    transfer.bind_for_upload(name_);
    transfer.gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, filter);
    transfer.gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, last_level_ > 0 ? mipmap_filter : filter);
}

void ArrayTexture::clear(TextureTransfer& transfer, int layer) const {
    for (int level = 0; level <= last_level_; ++level) {
        transfer.attach(GL_DRAW_FRAMEBUFFER, name_, level, layer);
        transfer.gl.ClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
    }
}

void ArrayTexture::copy(TextureTransfer& transfer, int layer, const ArrayTexture& source, int source_layer,
                        glm::ivec2 extent) const {
    for (int level = 0; level <= std::min(last_level_, source.last_level_); ++level) {
        const glm::ivec2 common = size_at_level(glm::min(extent, source.size), level);
        transfer.attach(GL_READ_FRAMEBUFFER, source.name_, level, source_layer);
        transfer.bind_for_upload(name_);
        transfer.gl.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, 0, 0, common.x, common.y);
    }
}

void ArrayTexture::write(TextureTransfer& transfer, int layer, const Rect& rect, const Color* pixels) const {
    transfer.bind_for_upload(name_);
    transfer.gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, rect.at.x, rect.at.y, layer, rect.size.x, rect.size.y, 1, GL_RGBA,
                              GL_UNSIGNED_BYTE, pixels);
}

void ArrayTexture::write(TextureTransfer& transfer, int layer, const Rect& rect, const Rect& cell,
                         GLuint framebuffer) const {
    transfer.attach(GL_DRAW_FRAMEBUFFER, name_, 0, layer);
    transfer.gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    // Along each side: the gutter before, the picture, the gutter after.
    const std::array cuts{cell.at, rect.at, rect.end(), cell.end()};
    const std::array<glm::ivec2, 3> first{glm::ivec2{0}, glm::ivec2{0}, rect.size - 1};
    const std::array<glm::ivec2, 3> end{glm::ivec2{1}, rect.size, rect.size};
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            if (cuts[x].x != cuts[x + 1].x && cuts[y].y != cuts[y + 1].y) {
                transfer.gl.BlitFramebuffer(first[x].x, rect.size.y - first[y].y, end[x].x, rect.size.y - end[y].y,
                                            cuts[x].x, cuts[y].y, cuts[x + 1].x, cuts[y + 1].y, GL_COLOR_BUFFER_BIT,
                                            GL_NEAREST);
            }
        }
    }
}

void ArrayTexture::update_mipmaps(TextureTransfer& transfer, int layer, const Rect& rect) const {
    for (int level = 1; level <= last_level_; ++level) {
        const glm::ivec2 low = rect.at >> level;
        const glm::ivec2 high = ((rect.end() - 1) >> level) + 1;
        transfer.attach(GL_READ_FRAMEBUFFER, name_, level - 1, layer);
        transfer.attach(GL_DRAW_FRAMEBUFFER, name_, level, layer);
        // Halving with the linear filter averages each square of four texels.
        transfer.gl.BlitFramebuffer(2 * low.x, 2 * low.y, 2 * high.x, 2 * high.y, low.x, low.y, high.x, high.y,
                                    GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
}

void ArrayTexture::update_all_mipmaps(TextureTransfer& transfer) const {
    if (last_level_ > 0) {
        transfer.bind_for_upload(name_);
        transfer.gl.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    }
}

}  // namespace batchwork
