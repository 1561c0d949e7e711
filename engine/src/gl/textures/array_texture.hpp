#pragma once

#include <optional>

#include "base/rect.hpp"
#include "gl/host_state.hpp"

namespace batchwork {

/// What writing to textures needs of OpenGL's state, each part set up when it is first asked for. The host's state
/// comes back when it ends. Use it within a `DrawState`.
class TextureTransfer {
public:
    /// The framebuffers are for it to attach layers to. It leaves nothing attached.
    TextureTransfer(const Gl& its_gl, GLuint read, GLuint draw) : gl{its_gl}, read_{read}, draw_{draw} {}
    TextureTransfer(const TextureTransfer&) = delete;
    TextureTransfer& operator=(const TextureTransfer&) = delete;
    ~TextureTransfer();

    void bind_for_upload(GLuint texture);
    /// `target` is GL_READ_FRAMEBUFFER or GL_DRAW_FRAMEBUFFER.
    void attach(GLenum target, GLuint texture, int level, int layer);

    const Gl& gl;

private:
    GLuint read_;
    GLuint draw_;
    std::optional<TransferState> upload_state_;
    std::optional<FramebufferState> framebuffer_state_;
};

/// An array texture of 8-bit RGBA, with all its mipmap levels.
class ArrayTexture {
public:
    /// Its contents are undefined. Throws `Error` if the device has no room.
    ArrayTexture(TextureTransfer& transfer, glm::ivec2 its_size, int its_layers, int mipmaps);

    GLuint name() const { return name_; }
    void set_filter(TextureTransfer& transfer, bool nearest);

    // These two write every level.
    void clear(TextureTransfer& transfer, int layer) const;
    /// Copies the top left `extent` of a layer, as far as the source has it.
    void copy(TextureTransfer& transfer, int layer, const ArrayTexture& source, int source_layer,
              glm::ivec2 extent) const;

    // These two write only the full size.
    void write(TextureTransfer& transfer, int layer, const Rect& rect, const Color* pixels) const;
    /// Copies a framebuffer to `rect`, top row first, and extrudes it to fill `cell`.
    void write(TextureTransfer& transfer, int layer, const Rect& rect, const Rect& cell, GLuint framebuffer) const;

    /// Recomputes the smaller levels under a rectangle. The texture's sides must halve evenly down to the last level.
    void update_mipmaps(TextureTransfer& transfer, int layer, const Rect& rect) const;
    void update_all_mipmaps(TextureTransfer& transfer) const;

    const glm::ivec2 size;
    const int layers;

private:
    GlTexture name_;
    int last_level_;
    std::optional<bool> nearest_;
};

}  // namespace batchwork
