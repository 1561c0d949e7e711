#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <batchwork/error.hpp>
#include <batchwork/files.hpp>
#include <utility>

#include "surface.hpp"

namespace demo {
namespace {

[[noreturn]] void fail_with_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    const std::string message = text != nullptr ? text : "GLFW gave no reason";
    glfwTerminate();
    throw batchwork::DeviceError{message};
}

class Window : public Surface {
public:
    Window(glm::ivec2 size, std::optional<int> scale) : scale_{scale} {
        if (glfwInit() == GLFW_FALSE) {
            fail_with_glfw_error();
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        // Unused, they would still cost a software driver a tenth of the frame.
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, scale ? GLFW_FALSE : GLFW_TRUE);
        glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, scale ? GLFW_FALSE : GLFW_TRUE);
        size *= scale.value_or(1);
        window_ = glfwCreateWindow(size.x, size.y, "Batchwork", nullptr, nullptr);
        if (window_ == nullptr) {
            fail_with_glfw_error();
        }
        glfwMakeContextCurrent(window_);
        glfwSetInputMode(window_, GLFW_STICKY_KEYS, GLFW_TRUE);
        glfwSetWindowUserPointer(window_, this);
        glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
            // Several files are dropped from one folder, which can be opened as one.
            const std::filesystem::path first = batchwork::path_from_utf8(paths[0]);
            static_cast<Window*>(glfwGetWindowUserPointer(window))->dropped_ = count > 1 ? first.parent_path() : first;
        });
        ImGui_ImplGlfw_InitForOpenGL(window_, true);
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    ~Window() override {
        ImGui_ImplGlfw_Shutdown();
        glfwTerminate();
    }

    batchwork::GlLoader loader() const override { return glfwGetProcAddress; }

    std::optional<WindowState> begin_frame() override {
        WindowState state;
        for (glfwPollEvents();; glfwWaitEvents()) {
            if (glfwWindowShouldClose(window_) != GLFW_FALSE) {
                return std::nullopt;
            }
            glfwGetFramebufferSize(window_, &state.size.x, &state.size.y);
            if (state.size.x > 0 && state.size.y > 0 && glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE) {
                break;
            }
        }
        // A press that ends typing in the HUD is still down a frame later, and must not quit then.
        const bool escape = glfwGetKey(window_, GLFW_KEY_ESCAPE) == GLFW_PRESS;
        if (!std::exchange(escape_down_, escape) && escape && !ImGui::GetIO().WantTextInput) {
            return std::nullopt;
        }
        float monitor_scale = 1;
        glfwGetWindowContentScale(window_, &monitor_scale, nullptr);
        state.pixel_ratio = scale_ ? static_cast<float>(*scale_) : monitor_scale;
        const double now = glfwGetTime();
        state.elapsed = now - std::exchange(last_time_, now);
        state.direction = {held(GLFW_KEY_RIGHT, GLFW_KEY_D) - held(GLFW_KEY_LEFT, GLFW_KEY_A),
                           held(GLFW_KEY_DOWN, GLFW_KEY_S) - held(GLFW_KEY_UP, GLFW_KEY_W)};
        state.dropped = std::exchange(dropped_, {});
        ImGui_ImplGlfw_NewFrame();
        return state;
    }

    void present(const std::string& title, bool vsync) override {
        if (std::exchange(vsync_, vsync) != vsync) {
            glfwSwapInterval(vsync ? 1 : 0);
        }
        glfwSwapBuffers(window_);
        if (title != title_) {
            title_ = title;
            glfwSetWindowTitle(window_, title.c_str());
        }
    }

private:
    /// 1 if any of the keys is down and not being typed into the HUD; otherwise 0.
    float held(std::same_as<int> auto... keys) const {
        const bool down = ((glfwGetKey(window_, keys) == GLFW_PRESS) || ...);
        return down && !ImGui::GetIO().WantTextInput ? 1 : 0;
    }

    GLFWwindow* window_ = nullptr;
    std::optional<int> scale_;
    std::optional<bool> vsync_;
    std::string title_;
    std::filesystem::path dropped_;
    double last_time_ = 0;
    bool escape_down_ = false;
};

}  // namespace

std::unique_ptr<Surface> open_window(glm::ivec2 size, std::optional<int> scale) {
    return std::make_unique<Window>(size, scale);
}

}  // namespace demo
