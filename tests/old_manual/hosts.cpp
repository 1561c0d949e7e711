#include "old_manual/hosts.hpp"

#include <GLFW/glfw3.h>
#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <stdexcept>

#include "support/headless_context.hpp"

namespace test {

constexpr int host_side = 256;

Host headless_host() {
    return {std::make_shared<support::HeadlessContext>(glm::ivec2{host_side}), support::HeadlessContext::loader()};
}

Host glfw_host() {
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(host_side, host_side, "Example", nullptr, nullptr);
    if (window == nullptr) {
        throw std::runtime_error{"GLFW gave no window"};
    }
    glfwMakeContextCurrent(window);
    ImGui::CreateContext();
    ImGui::GetIO().DisplaySize = {host_side, host_side};
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 330");
    ImGui_ImplOpenGL3_NewFrame();
    const auto close = [](GLFWwindow* /*window*/) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui::DestroyContext();
        glfwTerminate();
    };
    return {{window, close}, glfwGetProcAddress};
}

Host sdl_host() {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("Example", 0, 0, host_side, host_side, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    if (context == nullptr) {
        throw std::runtime_error{SDL_GetError()};
    }
    const auto close = [](SDL_GLContext own) {
        SDL_GL_DeleteContext(own);
        SDL_Quit();
    };
    return {{context, close},
            [](const char* name) { return reinterpret_cast<batchwork::GlFunction>(SDL_GL_GetProcAddress(name)); }};
}

}  // namespace test
