#include <SDL.h>
#include <glad/gl.h>
#include <imgui.h>
#include <stb_image.h>

#include <array>
#include <batchwork/batchwork.hpp>
#include <batchwork/overlay.hpp>
#include <cstdio>
#include <cstdlib>

namespace {

using Pixel = std::array<unsigned char, 4>;
constexpr glm::ivec2 window_size{64, 32};

void expect(bool holds, const char* claim) {
    if (!holds) {
        std::fprintf(stderr, "It is not so that %s. %s\n", claim, SDL_GetError());
        std::exit(1);
    }
}

batchwork::GlFunction load(const char* name) {
    return reinterpret_cast<batchwork::GlFunction>(SDL_GL_GetProcAddress(name));
}

Pixel window_pixel(int x) {
    Pixel pixel{};
    glReadPixels(x, window_size.y / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    return pixel;
}

void draw_with_two_renderers() {
    // The host's setting must not reach Batchwork's own stb_image.
    stbi_set_flip_vertically_on_load(1);
    batchwork::Bitmap art{{16, 32}, batchwork::Color{255, 0, 0}};
    art.at(0, 0) = {255, 255, 0};
    const batchwork::OutputFile file{"art.png", batchwork::encode_png(art)};
    batchwork::write_files({&file, 1});
    glm::ivec2 size{};
    stbi_uc* flipped = stbi_load("art.png", &size.x, &size.y, nullptr, 4);
    expect(flipped != nullptr && size == art.size && flipped[1] == 0, "the host's stb_image reads and flips the file");
    stbi_image_free(flipped);

    batchwork::Images images;
    batchwork::Scene left{images};
    left.add_sprite(left.root(), images.load("art.png"));
    batchwork::Scene right{images};
    right.add(right.root(), batchwork::Rectangle{{16, 32}}, {.position = {48, 0}, .color = {0, 255, 0}});

    batchwork::Renderer first{load};
    batchwork::Renderer second{load};
    const batchwork::Overlay overlay{first, load};
    const batchwork::View view{.size = window_size, .background = std::nullopt};
    glClearColor(0, 0, 1, 1);
    for (int frame = 0; frame < 2; ++frame) {
        glClear(GL_COLOR_BUFFER_BIT);
        first.render(left, view);
        second.render(right, view);
        expect(window_pixel(8) == Pixel{255, 0, 0, 255}, "the first renderer drew");
        expect(window_pixel(32) == Pixel{0, 0, 255, 255}, "the host's own clear shows between them");
        expect(window_pixel(56) == Pixel{0, 255, 0, 255}, "the second renderer drew");
    }
    expect(first.read_pixels(window_size).at(0, 0) == art.at(0, 0), "the sprite is upright");
    expect(glGetError() == GL_NO_ERROR, "OpenGL saw no error");
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
    expect(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL starts");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("Host", 0, 0, window_size.x, window_size.y, SDL_WINDOW_OPENGL);
    expect(window != nullptr && SDL_GL_CreateContext(window) != nullptr, "there is a context");
    expect(gladLoadGL(load) != 0, "the host's glad loads");
    ImGui::CreateContext();
    draw_with_two_renderers();
    ImGui::DestroyContext();
    SDL_Quit();
    return 0;
}
