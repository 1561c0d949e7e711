#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <batchwork/renderer.hpp>
#include <batchwork/scene.hpp>
#include <cstdio>

namespace {

bool draws_a_sprite() {
    const batchwork::Color orange{250, 155, 23};
    const batchwork::Color navy{0, 0, 80};
    batchwork::Images images;
    batchwork::Scene scene{images};
    scene.add_sprite(scene.root(), images.add({{4, 4}, orange}), {.position = {8, 8}});

    batchwork::Renderer renderer{glfwGetProcAddress};
    const batchwork::Bitmap picture = renderer.snapshot(scene, {.size = {16, 16}, .background = navy});
    return picture.at(9, 9) == orange && picture.at(7, 7) == navy;
}

}  // namespace

int main() {
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(16, 16, "Host", nullptr, nullptr);
    if (window == nullptr) {
        std::fputs("There is no window.\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    const bool drawn = draws_a_sprite();
    glfwTerminate();
    if (!drawn) {
        std::fputs("The sprite is not on its background.\n", stderr);
    }
    return drawn ? 0 : 1;
}
