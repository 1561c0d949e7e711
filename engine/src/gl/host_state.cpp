#include "gl/host_state.hpp"
#include "base/containers/bits.hpp"

namespace batchwork {
namespace {

/// Multisampling is off because the sorter reasons about pixel centres.
constexpr std::array<GLenum, 20> capabilities{GL_BLEND,
                                              GL_SCISSOR_TEST,
                                              GL_CULL_FACE,
                                              GL_DEPTH_TEST,
                                              GL_STENCIL_TEST,
                                              GL_MULTISAMPLE,
                                              GL_DITHER,
                                              GL_POLYGON_SMOOTH,
                                              GL_COLOR_LOGIC_OP,
                                              GL_FRAMEBUFFER_SRGB,
                                              GL_RASTERIZER_DISCARD,
                                              GL_PRIMITIVE_RESTART,
                                              GL_CLIP_DISTANCE0,
                                              GL_CLIP_DISTANCE1,
                                              GL_CLIP_DISTANCE2,
                                              GL_CLIP_DISTANCE3,
                                              GL_CLIP_DISTANCE4,
                                              GL_CLIP_DISTANCE5,
                                              GL_CLIP_DISTANCE6,
                                              GL_CLIP_DISTANCE7};
/// A bit for each of those.
constexpr std::uint32_t all_capabilities = (1U << capabilities.size()) - 1;
constexpr std::uint32_t blending = 1;
constexpr std::uint32_t scissoring = 2;

constexpr std::array<GLenum, 6> blend_names{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                            GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

/// The alignment comes first; the others are 0 for tight rows.
constexpr std::array<GLenum, 7> unpack_names{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT,
                                             GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES,
                                             GL_UNPACK_SWAP_BYTES};
constexpr std::array<GLenum, 7> pack_names{GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH,  GL_PACK_IMAGE_HEIGHT,
                                           GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_IMAGES,
                                           GL_PACK_SWAP_BYTES};

/// Enables or disables each of `which`, as its bit in `enabled` says.
void set_capabilities(const Gl& gl, std::uint32_t which, std::uint32_t enabled) {
    for_each_bit(which, [&](std::uint32_t i) { ((enabled >> i & 1) != 0 ? gl.Enable : gl.Disable)(capabilities[i]); });
}

}  // namespace

DrawState::DrawState(const Gl& gl, GLuint page_units, bool materials)
    : gl_{gl}, used_units_{((1ULL << (unit::first_page + page_units)) - 1) & ~(materials ? 0 : 7ULL << unit::values)} {
    if (gl.KHR_debug != 0) {
        gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, "Batchwork");
    }
    if (gl.restores_state) {
        save();
    }
    set(gl.restores_state ? enabled_ ^ blending : all_capabilities);
}

DrawState::~DrawState() {
    if (gl_.restores_state) {
        restore();
    } else {  // Left as they are, these two would cut the host's clears and let it alter our vertex array.
        gl_.Disable(GL_SCISSOR_TEST);
        gl_.BindVertexArray(0);
    }
    if (gl_.KHR_debug != 0) {
        gl_.PopDebugGroup();
    }
}

void DrawState::save() {
    program_ = get_integer(gl_, GL_CURRENT_PROGRAM);
    vertex_array_ = get_integer(gl_, GL_VERTEX_ARRAY_BINDING);
    array_buffer_ = get_integer(gl_, GL_ARRAY_BUFFER_BINDING);
    active_texture_ = get_integer(gl_, GL_ACTIVE_TEXTURE);
    for (std::size_t i = 0; i < capabilities.size(); ++i) {
        enabled_ |= static_cast<std::uint32_t>(gl_.IsEnabled(capabilities[i]) != GL_FALSE) << i;
    }
    for (std::size_t i = 0; i < blend_names.size(); ++i) {
        blend_[i] = get_integer(gl_, blend_names[i]);
    }
    gl_.GetIntegerv(GL_VIEWPORT, viewport_.data());
    gl_.GetIntegerv(GL_SCISSOR_BOX, scissor_.data());
    gl_.GetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    gl_.GetFloatv(GL_COLOR_CLEAR_VALUE, clear_color_.data());
    gl_.GetBooleanv(GL_COLOR_WRITEMASK, color_mask_.data());
    for_each_bit(used_units_, [&](GLuint i) {
        gl_.ActiveTexture(GL_TEXTURE0 + i);
        units_[i] = {get_integer(gl_, i < unit::extras ? GL_TEXTURE_BINDING_2D : GL_TEXTURE_BINDING_2D_ARRAY),
                     get_integer(gl_, GL_SAMPLER_BINDING)};
    });
}

void DrawState::reset() const {
    set(all_capabilities);
}

void DrawState::set(std::uint32_t wrong_capabilities) const {
    set_capabilities(gl_, wrong_capabilities, blending);
    for_each_bit(used_units_, [&](GLuint i) { gl_.BindSampler(i, 0); });
    gl_.BlendEquation(GL_FUNC_ADD);
    gl_.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void DrawState::restore() const {
    for_each_bit(used_units_, [&](GLuint i) {
        gl_.ActiveTexture(GL_TEXTURE0 + i);
        gl_.BindTexture(i < unit::extras ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY, units_[i].texture);
        gl_.BindSampler(i, units_[i].sampler);
    });
    gl_.ActiveTexture(active_texture_);
    set_capabilities(gl_, (enabled_ ^ blending) | scissoring, enabled_);
    gl_.BlendFuncSeparate(blend_[0], blend_[1], blend_[2], blend_[3]);
    gl_.BlendEquationSeparate(blend_[4], blend_[5]);
    gl_.Viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    gl_.Scissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
    gl_.PolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
    gl_.ClearColor(clear_color_[0], clear_color_[1], clear_color_[2], clear_color_[3]);
    gl_.ColorMask(color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
    // A program that the host deleted while it was in use is gone by now.
    gl_.UseProgram(program_ != 0 && gl_.IsProgram(program_) != GL_FALSE ? program_ : 0);
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, array_buffer_);
}

TransferState::TransferState(const Gl& gl, Direction direction) : gl_{gl}, upload_{direction == Direction::upload} {
    if (gl.restores_state) {
        buffer_ = get_integer(gl, upload_ ? GL_PIXEL_UNPACK_BUFFER_BINDING : GL_PIXEL_PACK_BUFFER_BINDING);
    }
    gl.BindBuffer(upload_ ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER, 0);
    for (std::size_t i = 0; i < store_.size(); ++i) {
        const GLenum name = (upload_ ? unpack_names : pack_names)[i];
        store_[i] = gl.restores_state ? get_integer(gl, name) : 0;
        gl.PixelStorei(name, i == 0 ? sizeof(Color) : 0);
    }
}

TransferState::~TransferState() {
    if (!gl_.restores_state) {
        return;
    }
    gl_.BindBuffer(upload_ ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER, buffer_);
    for (std::size_t i = 0; i < store_.size(); ++i) {
        gl_.PixelStorei((upload_ ? unpack_names : pack_names)[i], store_[i]);
    }
}

FramebufferState::FramebufferState(const Gl& gl)
    : gl_{gl},
      draw_{get_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING)},
      read_{get_integer(gl, GL_READ_FRAMEBUFFER_BINDING)},
      renderbuffer_{get_integer(gl, GL_RENDERBUFFER_BINDING)} {}

FramebufferState::~FramebufferState() {
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, read_);
    gl_.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer_);
}

}  // namespace batchwork
