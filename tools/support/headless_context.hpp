#pragma once

#include <batchwork/renderer.hpp>
#include <glm/vec2.hpp>

namespace support {

/// An OpenGL 3.3 core context that needs no display, current while it lives. It prefers a GPU to software.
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
    bool open(void* display, glm::ivec2 size);
    void close();

    void* display_ = nullptr;
    void* surface_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace support
