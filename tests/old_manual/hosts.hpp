#pragma once

#include <batchwork/renderer.hpp>
#include <memory>

namespace test {

/// An OpenGL context of 256 by 256 pixels, current while this lives.
struct Host {
    std::shared_ptr<void> context;
    batchwork::GlLoader loader;
};

Host headless_host();
/// These two open a hidden window. The one of GLFW has Dear ImGui too, ready for `ImGui::NewFrame`.
Host glfw_host();
Host sdl_host();

}  // namespace test
