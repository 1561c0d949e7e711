#pragma once

#include <imgui.h>

#include <batchwork/bitmap.hpp>
#include <batchwork/renderer.hpp>

namespace batchwork::hud {

/// An OpenGL texture that Dear ImGui's OpenGL 3 backend can draw.
class Texture {
public:
    enum class Scaling : std::uint8_t { none, any };

    /// Uploads `picture`, which must have straight alpha. Leaves the OpenGL state unchanged.
    Texture(GlLoader loader, const Bitmap& picture, Scaling scaling = Scaling::none);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    /// Returns the texture's id. Its type is a pointer in some versions of Dear ImGui and an integer in others.
    ImTextureID id() const { return (ImTextureID)std::uintptr_t{name_}; }
    glm::ivec2 size() const { return size_; }

private:
    GlLoader loader_;
    glm::ivec2 size_;
    unsigned name_ = 0;
};

}  // namespace batchwork::hud
