#pragma once

#include <imgui.h>

#include <batchwork/bitmap.hpp>
#include <batchwork/renderer.hpp>

namespace batchwork::hud {

/// A picture that Dear ImGui's OpenGL 3 backend can show.
class Texture {
public:
    enum class Shown : std::uint8_t { at_own_size, at_any_size };

    /// `picture` has straight alpha. Leaves OpenGL's state as it found it.
    Texture(GlLoader loader, const Bitmap& picture, Shown shown = Shown::at_own_size);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    /// A pointer in some versions of Dear ImGui and an integer in others.
    ImTextureID id() const { return (ImTextureID)std::uintptr_t{name_}; }
    glm::ivec2 size() const { return size_; }

private:
    GlLoader loader_;
    glm::ivec2 size_;
    unsigned name_ = 0;
};

}  // namespace batchwork::hud
