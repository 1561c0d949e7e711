#define GLAD_GL_IMPLEMENTATION
#define GLAD_API_CALL static
#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <batchwork/error.hpp>
#include <string>

#include "support/headless_context.hpp"

namespace support {
namespace {

[[noreturn]] void fail_for_want_of_a_window() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw batchwork::DeviceError{std::string{"no usable OpenGL: a hidden window with a 3.3 core context is needed: "} +
                                 (reason != nullptr ? reason : "GLFW gave no reason")};
}

/// The pixels of a hidden window are undefined, so this takes its place. It goes with the context.
void bind_own_framebuffer(glm::ivec2 size) {
    GladGLContext gl{};
    gladLoadGLContext(&gl, glfwGetProcAddress);
    GLuint color = 0;
    gl.GenRenderbuffers(1, &color);
    gl.BindRenderbuffer(GL_RENDERBUFFER, color);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.x, size.y);
    GLuint framebuffer = 0;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    gl.Viewport(0, 0, size.x, size.y);
}

}  // namespace

struct HeadlessContext::Native {
    GLFWwindow* window = nullptr;
};

HeadlessContext::HeadlessContext(glm::ivec2 size) : native_{std::make_unique<Native>()} {
    glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE) {
        fail_for_want_of_a_window();
    }
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    native_->window = glfwCreateWindow(1, 1, "Batchwork", nullptr, nullptr);
    if (native_->window == nullptr) {
        fail_for_want_of_a_window();
    }
    make_current();
    bind_own_framebuffer(size);
}

HeadlessContext::~HeadlessContext() {
    glfwDestroyWindow(native_->window);
}

void HeadlessContext::make_current() const {
    glfwMakeContextCurrent(native_->window);
}

batchwork::GlLoader HeadlessContext::loader() {
    return glfwGetProcAddress;
}

}  // namespace support
