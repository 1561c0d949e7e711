#pragma once

#include <memory>
#include <optional>
#include <string>

#include "world.hpp"

namespace bench {

/// Of one frame, where the system can tell.
struct Counts {
    std::optional<std::size_t> draw_calls{};
    std::optional<std::size_t> uploaded_bytes{};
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
    /// The timed part: hands over the frame's changes, draws, and waits for `glFinish`.
    virtual Counts draw(const World& world) = 0;
    virtual Bitmap picture() = 0;

    const std::string name;
};

/// A hand-written loop that writes finished vertices into a mapped buffer, over one hand-made atlas.
std::unique_ptr<System> make_floor(const World& world);
/// Null if the benchmark was built without SDL2.
std::unique_ptr<System> make_sdl2(const World& world);

}  // namespace bench
