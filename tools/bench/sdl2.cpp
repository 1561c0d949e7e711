#include "system.hpp"

#ifdef BATCHWORK_SDL2
#include <SDL.h>

#include <glm/trigonometric.hpp>

namespace bench {
namespace {

/// The `opengl` driver with batching on, and one copy for each sprite.
class Sdl2 : public System {
public:
    explicit Sdl2(const World& world) : System{"sdl2"}, side_{static_cast<float>(world.pictures[0].size.x)} {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        window_ = SDL_CreateWindow("", 0, 0, screen.x, screen.y, SDL_WINDOW_OPENGL);
        renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
        if (renderer_ == nullptr) {
            throw DeviceError{std::string{"SDL2 has no renderer: "} + SDL_GetError()};
        }
        context_ = SDL_GL_GetCurrentContext();
        finish_ = reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress("glFinish"));
        for (const Bitmap& bitmap : world.pictures) {
            for (const SDL_BlendMode blend : {SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD}) {
                SDL_Texture* texture = textures_.emplace_back(SDL_CreateTexture(
                    renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, bitmap.size.x, bitmap.size.y));
                SDL_UpdateTexture(texture, nullptr, bitmap.pixels.data(), bitmap.size.x * sizeof(Color));
                SDL_SetTextureBlendMode(texture, blend);
            }
        }
        SDL_SetRenderDrawColor(renderer_, backdrop.r, backdrop.g, backdrop.b, backdrop.a);
    }
    ~Sdl2() override { SDL_DestroyRenderer(renderer_); }

    void enter() override { SDL_GL_MakeCurrent(window_, context_); }
    void leave() override { SDL_GL_MakeCurrent(nullptr, nullptr); }

    Counts draw(const World& world) override {
        SDL_RenderClear(renderer_);
        for (const Sprite& sprite : world.sprites) {
            const glm::vec2 corner = sprite.position - world.camera - side_ / 2;
            const SDL_FRect target{corner.x, corner.y, side_, side_};
            SDL_Texture* texture = textures_[2 * sprite.image + (sprite.additive ? 1 : 0)];
            if (world.turns) {
                SDL_RenderCopyExF(renderer_, texture, nullptr, &target, glm::degrees(sprite.rotation), nullptr,
                                  SDL_FLIP_NONE);
            } else {
                SDL_RenderCopyF(renderer_, texture, nullptr, &target);
            }
        }
        SDL_RenderFlush(renderer_);
        finish_();
        return {};
    }

    Bitmap picture() override {
        Bitmap bitmap{screen, transparent};
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, bitmap.pixels.data(),
                             screen.x * sizeof(Color));
        return bitmap;
    }

private:
    float side_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_GLContext context_ = nullptr;
    void (*finish_)() = nullptr;
    std::vector<SDL_Texture*> textures_;  ///< For each picture, a normal and an additive one.
};

}  // namespace

std::unique_ptr<System> make_sdl2(const World& world) {
    return std::make_unique<Sdl2>(world);
}

}  // namespace bench
#else
std::unique_ptr<bench::System> bench::make_sdl2(const World& /*world*/) {
    return nullptr;
}
#endif
