#include <GLFW/glfw3.h>

#include <batchwork/batchwork.hpp>

void play(GLFWwindow* window) {
    batchwork::Images images;
    batchwork::Scene scene{images};
    const auto coin = scene.add_sprite(scene.root(), images.load("coin.png"), {.position = {320, 180}, .anchor = {0.5, 0.5}});

    batchwork::Renderer renderer{glfwGetProcAddress};
    while (!glfwWindowShouldClose(window)) {
        scene.set_rotation(coin, static_cast<float>(glfwGetTime()));
        batchwork::View view{.background = batchwork::Color{32, 32, 48}};
        glfwGetFramebufferSize(window, &view.size.x, &view.size.y);
        renderer.render(scene, view);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(640, 360, "Coin", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    play(window);
    glfwTerminate();
}
