#pragma once

#include <batchwork/renderer.hpp>
#include <glm/vec2.hpp>
#include <memory>

namespace support {

/// An OpenGL 3.3 core context that shows nothing, current while it lives. It comes from EGL, which needs no display
/// and prefers a GPU to software, or, in a build without EGL, from a hidden GLFW window.
class HeadlessContext {
public:
    /// Its own framebuffer has `size` pixels. Throws `DeviceError`.
    explicit HeadlessContext(glm::ivec2 size = {1, 1});
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    void make_current() const;
    static batchwork::GlLoader loader();

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

}  // namespace support
