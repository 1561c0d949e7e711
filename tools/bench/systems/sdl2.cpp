#include "systems/system.hpp"

#ifdef BATCHWORK_SDL2
#include <SDL.h>

namespace bench {
namespace {

/// SDL2's `opengl` driver, with batching on.
class Sdl2 : public System {
public:
    explicit Sdl2(std::string its_name) : System{std::move(its_name)} {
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
        load_gl([](const char* function) { return reinterpret_cast<GlFunction>(SDL_GL_GetProcAddress(function)); });
        SDL_SetRenderDrawColor(renderer_, backdrop.r, backdrop.g, backdrop.b, backdrop.a);
    }
    ~Sdl2() override { SDL_DestroyRenderer(renderer_); }

    void enter() override { SDL_GL_MakeCurrent(window_, context_); }
    void leave() override { SDL_GL_MakeCurrent(nullptr, nullptr); }

    Bitmap picture() override {
        Bitmap bitmap{screen, transparent};
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, bitmap.pixels.data(),
                             screen.x * sizeof(Color));
        return bitmap;
    }

protected:
    static void check(int status) {
        if (status != 0) {
            throw DeviceError{std::string{"SDL2 failed: "} + SDL_GetError()};
        }
    }

    SDL_Texture* upload(const Bitmap& bitmap, SDL_BlendMode blend) {
        SDL_Texture* texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                 bitmap.size.x, bitmap.size.y);
        check(SDL_UpdateTexture(texture, nullptr, bitmap.pixels.data(), bitmap.size.x * sizeof(Color)));
        check(SDL_SetTextureBlendMode(texture, blend));
        return texture;
    }

private:
    virtual void enqueue(SDL_Renderer* renderer, const World& world) = 0;

    Counts submit(const World& world) override {
        SDL_RenderClear(renderer_);
        enqueue(renderer_, world);
        SDL_RenderFlush(renderer_);
        return {};
    }

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

class GeometrySdl2 : public Sdl2 {
public:
    GeometrySdl2(const Atlas& atlas, Paint paint)
        : Sdl2{"sdl2"},
          texture_{upload(atlas.bitmap, premultiplied_blend())},
          batch_{atlas},
          paint_{std::move(paint)} {}

private:
    static SDL_BlendMode premultiplied_blend() {
        return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                          SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                          SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    }

    void enqueue(SDL_Renderer* renderer, const World& world) override {
        static_assert(sizeof(QuadBatch::Vertex) == sizeof(SDL_Vertex));
        batch_.clear();
        paint_(world, batch_);
        const std::span vertices = batch_.vertices();
        const std::size_t index_count = vertices.size() / 4 * 6;
        while (indices_.size() < index_count) {
            indices_.push_back(quad_index(indices_.size()));
        }
        check(SDL_RenderGeometry(renderer, texture_, reinterpret_cast<const SDL_Vertex*>(vertices.data()),
                                 vertices.size(), indices_.data(), index_count));
    }

    SDL_Texture* texture_;
    QuadBatch batch_;
    Paint paint_;
    std::vector<int> indices_;
};

class PlainSdl2 : public Sdl2 {
public:
    explicit PlainSdl2(const World& world) : Sdl2{"sdl2-plain"}, side_{static_cast<float>(world.pictures[0].size.x)} {
        for (const Bitmap& bitmap : world.pictures) {
            textures_.push_back(upload(bitmap, SDL_BLENDMODE_BLEND));
        }
    }

private:
    void enqueue(SDL_Renderer* renderer, const World& world) override {
        for (const Sprite& sprite : world.sprites) {
            const glm::vec2 corner = sprite.position - world.camera - side_ / 2;
            const SDL_FRect target{corner.x, corner.y, side_, side_};
            SDL_RenderCopyF(renderer, textures_[sprite.image], nullptr, &target);
        }
    }

    float side_;
    std::vector<SDL_Texture*> textures_;
};

}  // namespace

std::unique_ptr<System> make_sdl2(const Atlas& atlas, const Paint& paint) {
    return std::make_unique<GeometrySdl2>(atlas, paint);
}

std::unique_ptr<System> make_plain_sdl2(const World& world) {
    return std::make_unique<PlainSdl2>(world);
}

}  // namespace bench
#else
std::unique_ptr<bench::System> bench::make_sdl2(const Atlas& /*atlas*/, const Paint& /*paint*/) {
    return nullptr;
}

std::unique_ptr<bench::System> bench::make_plain_sdl2(const World& /*world*/) {
    return nullptr;
}
#endif
