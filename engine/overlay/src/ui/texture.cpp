#include "ui/texture.hpp"

#include <glad/gl.h>

#include <array>

namespace batchwork::hud {

Texture::Texture(GlLoader loader, const Bitmap& picture, Scaling scaling) : loader_{loader}, size_{picture.size} {
    const auto get = reinterpret_cast<PFNGLGETINTEGERVPROC>(loader("glGetIntegerv"));
    const auto bind_texture = reinterpret_cast<PFNGLBINDTEXTUREPROC>(loader("glBindTexture"));
    const auto bind_buffer = reinterpret_cast<PFNGLBINDBUFFERPROC>(loader("glBindBuffer"));
    const auto store = reinterpret_cast<PFNGLPIXELSTOREIPROC>(loader("glPixelStorei"));
    const auto parameter = reinterpret_cast<PFNGLTEXPARAMETERIPROC>(loader("glTexParameteri"));

    struct Unpacking {
        GLenum name;
        GLint ours;
        GLint hosts = 0;
    };
    std::array<Unpacking, 4> unpacking{
        {{GL_UNPACK_ALIGNMENT, 4}, {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_ROWS, 0}, {GL_UNPACK_SKIP_PIXELS, 0}}};
    GLint host_texture = 0;
    GLint host_buffer = 0;
    get(GL_TEXTURE_BINDING_2D, &host_texture);
    get(GL_PIXEL_UNPACK_BUFFER_BINDING, &host_buffer);
    for (Unpacking& value : unpacking) {
        get(value.name, &value.hosts);
        store(value.name, value.ours);
    }
    bind_buffer(GL_PIXEL_UNPACK_BUFFER, 0);

    reinterpret_cast<PFNGLGENTEXTURESPROC>(loader("glGenTextures"))(1, &name_);
    bind_texture(GL_TEXTURE_2D, name_);
    parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    reinterpret_cast<PFNGLTEXIMAGE2DPROC>(loader("glTexImage2D"))(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0,
                                                                  GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    if (scaling == Scaling::any) {
        parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        reinterpret_cast<PFNGLGENERATEMIPMAPPROC>(loader("glGenerateMipmap"))(GL_TEXTURE_2D);
    }

    bind_texture(GL_TEXTURE_2D, host_texture);
    bind_buffer(GL_PIXEL_UNPACK_BUFFER, host_buffer);
    for (const Unpacking& value : unpacking) {
        store(value.name, value.hosts);
    }
}

Texture::~Texture() {
    reinterpret_cast<PFNGLDELETETEXTURESPROC>(loader_("glDeleteTextures"))(1, &name_);
}

}  // namespace batchwork::hud
