#pragma once

#include <array>

#include "batchwork/limits.hpp"
#include "gl/context.hpp"

namespace batchwork {

/// While it lives, the state that drawing relies on is as drawing needs it. Then the host's state comes back,
/// if `Gl::restores_state` asks for that.
class DrawState {
public:
    /// `page_units` is how many texture units pages will be bound to.
    DrawState(const Gl& gl, GLuint page_units, bool materials = false);
    DrawState(const DrawState&) = delete;
    DrawState& operator=(const DrawState&) = delete;
    ~DrawState();

    /// Sets it again, after code that may have changed it.
    void reset() const;

private:
    struct Unit {
        GLint texture;
        GLint sampler;
    };

    void save();
    void restore() const;
    void set(std::uint32_t wrong_capabilities) const;

    const Gl& gl_;
    std::uint64_t used_units_;  ///< A bit for each.
    std::uint32_t enabled_ = 0;
    GLint program_ = 0, vertex_array_ = 0, array_buffer_ = 0, active_texture_ = 0;
    std::array<GLint, 6> blend_{};
    std::array<GLint, 4> viewport_{}, scissor_{};
    std::array<GLint, 2> polygon_mode_{};
    std::array<GLfloat, 4> clear_color_{};
    std::array<GLboolean, 4> color_mask_{};
    std::array<Unit, unit::first_page + limits::textures_per_draw> units_;
};

/// The same for moving pixels to or from the device: rows are tight, and in client memory.
class TransferState {
public:
    enum class Direction { upload, read };

    TransferState(const Gl& gl, Direction direction);
    TransferState(const TransferState&) = delete;
    TransferState& operator=(const TransferState&) = delete;
    ~TransferState();

private:
    const Gl& gl_;
    bool upload_;
    GLint buffer_ = 0;
    std::array<GLint, 7> store_{};
};

/// Remembers the framebuffer bindings, and always puts them back, because the frame is drawn into them.
class FramebufferState {
public:
    explicit FramebufferState(const Gl& gl);
    FramebufferState(const FramebufferState&) = delete;
    FramebufferState& operator=(const FramebufferState&) = delete;
    ~FramebufferState();

private:
    const Gl& gl_;
    GLint draw_, read_, renderbuffer_;
};

}  // namespace batchwork
