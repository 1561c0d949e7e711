#pragma once

#include <gtest/gtest.h>

#include <batchwork/batchwork.hpp>

#include "gl/context.hpp"
#include "support/headless_context.hpp"

namespace test {

using namespace batchwork;

/// What reached OpenGL through the loaders below.
struct GlCalls {
    std::size_t draws = 0;
    std::size_t instances = 0;
    std::size_t page_binds = 0;
    std::size_t blend_funcs = 0;
    std::size_t persistent_buffers = 0;
    std::size_t texture_allocations = 0;
};

GlCalls& gl_calls();

GlFunction counting_loader(const char* name);
/// Counts too, and hides every extension, as a bare 3.3 driver would.
GlFunction plain_loader(const char* name);

/// A test with a context. It fails without one, and on any error or undefined behaviour that OpenGL reports.
class GlTest : public testing::Test {
protected:
    GlTest();
    void TearDown() override { EXPECT_EQ(gl.GetError(), GL_NO_ERROR); }

    Bitmap draw(const Scene& scene, const View& view, const Settings& settings = {}) {
        renderer.settings() = settings;
        return renderer.snapshot(scene, view);
    }
    std::size_t draws(const Scene& scene, const View& view, const Settings& settings = {}) {
        const std::size_t before = gl_calls().draws;
        draw(scene, view, settings);
        EXPECT_EQ(gl_calls().draws - before, renderer.stats().draw_calls);
        return renderer.stats().draw_calls;
    }
    /// The picture, having checked that every strategy and mode gives it.
    Bitmap one_picture(const Scene& scene, const View& view, int tolerance = 1);

    /// Every strategy of the scene's images in every mode.
    std::vector<Settings> all_settings(const Scene& scene, const Settings& base = {});

    support::HeadlessContext context{{256, 256}};
    Gl gl = load_gl(support::HeadlessContext::loader());
    Renderer renderer{counting_loader};
    Images images;
};

std::string describe(const Settings& settings);

/// The reference: one draw call and one texture for each quad.
inline const Settings unbatched{.strategy = "none", .batching = Batching::off};

}  // namespace test
