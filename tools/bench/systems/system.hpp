#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "systems/quad_batch.hpp"

namespace bench {

/// Of one frame, where the system can tell.
struct Counts {
    std::optional<std::size_t> draw_calls{};
    std::optional<std::size_t> uploaded_bytes{};
    std::optional<std::size_t> quads{};
};

/// How a frame ends.
enum class Sync : std::uint8_t {
    finish,  ///< It waits for `glFinish`.
    flush,   ///< It stays in flight, after `glFlush`.
};

/// One way of drawing a world, with an OpenGL context of its own.
class System {
public:
    explicit System(std::string its_name) : name{std::move(its_name)} {}
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Makes its context current, and gives it up.
    virtual void enter() = 0;
    virtual void leave() {}
    /// The timed part.
    Counts draw(const World& world, Sync sync = Sync::finish) {
        const Counts counts = submit(world);
        (sync == Sync::finish ? finish_ : flush_)();
        return counts;
    }
    virtual Bitmap picture() = 0;

    const std::string name;

protected:
    /// Each system calls this once it has a context.
    void load_gl(GlLoader loader) {
        finish_ = loader("glFinish");
        flush_ = loader("glFlush");
    }

private:
    /// Hands over the frame's changes, and draws.
    virtual Counts submit(const World& world) = 0;

    GlFunction finish_ = nullptr;
    GlFunction flush_ = nullptr;
};

/// An element of the index buffer that makes two triangles of every four vertices.
constexpr int quad_index(std::size_t element) {
    return static_cast<int>(element / 6 * 4) + std::array{0, 1, 2, 2, 1, 3}[element % 6];
}

/// A hand-written loop that writes finished vertices into a mapped buffer, over one hand-made atlas.
std::unique_ptr<System> make_floor(const World& world);
/// SDL2 at its best: one atlas, vertices written by hand, and one `SDL_RenderGeometry`. Null in a build without SDL2.
std::unique_ptr<System> make_sdl2(const Atlas& atlas, const Paint& paint);
/// One `SDL_RenderCopyF` for each axis-aligned sprite, from loose textures. Null in a build without SDL2.
std::unique_ptr<System> make_plain_sdl2(const World& world);

}  // namespace bench
