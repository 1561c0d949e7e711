#include "heap/counting_new.hpp"
#include "support/gl_test.hpp"
#include "support/random_scene.hpp"

namespace test {
namespace {

std::ptrdiff_t live_gl_objects = 0;

/// Wraps one function of OpenGL that makes or deletes objects. `Site` keeps each one's state apart.
template <int Site, int Sign, class Result, class... Arguments>
GlFunction tallied(const char* name, Result (* /*type*/)(Arguments...)) {
    static const auto call = reinterpret_cast<Result (*)(Arguments...)>(counting_loader(name));
    return reinterpret_cast<GlFunction>(+[](Arguments... arguments) {
        // The renderer makes and deletes them one at a time. Deleting program 0 does nothing.
        live_gl_objects += Sign > 0 || (static_cast<bool>(arguments) && ...) ? Sign : 0;
        return call(arguments...);
    });
}

GlFunction tallying_loader(const char* name) {
#define TALLY(SIGN, FUNCTION)                                           \
    if (std::string_view{name} == "gl" #FUNCTION) {                     \
        return tallied<__LINE__, SIGN>(name, decltype(Gl::FUNCTION){}); \
    }
    TALLY(1, GenBuffers)
    TALLY(-1, DeleteBuffers)
    TALLY(1, GenTextures)
    TALLY(-1, DeleteTextures)
    TALLY(1, GenVertexArrays)
    TALLY(-1, DeleteVertexArrays)
    TALLY(1, GenFramebuffers)
    TALLY(-1, DeleteFramebuffers)
    TALLY(1, GenRenderbuffers)
    TALLY(-1, DeleteRenderbuffers)
    TALLY(1, CreateProgram)
    TALLY(-1, DeleteProgram)
    TALLY(1, FenceSync)
    TALLY(-1, DeleteSync)
#undef TALLY
    return counting_loader(name);
}

TEST(LongRun, RandomEditsAndStrategySwitchesLeaveTheHeapAndOpenGlObjectsFlat) {
    constexpr int frames = 100'000;
    const support::HeadlessContext context{{16, 16}};
    RandomScene made{1, {.nodes = 40, .whole_pixels = true, .size = {16, 16}, .groups = true, .figures = true}};
    std::array<std::size_t, 4> heap{};  // The means of each quarter of the run.
    std::array<std::size_t, 4> objects{};
    {
        Renderer renderer{tallying_loader};
        const std::vector<Strategy> strategies = renderer.atlases(made.images).strategies();
        for (int frame = 0; frame < frames; ++frame) {
            made.edit();
            while (made.scene.size() > 60) {
                made.scene.remove(made.scene.children(made.scene.root()).front());
            }
            if (frame % 10 == 0) {
                renderer.settings() = {made.random.pick(strategies).id,
                                       made.random.chance(0.5F) ? Batching::full : made.random.pick(batching_modes)};
            }
            renderer.render(made.scene, made.view);
            heap[4 * frame / frames] += live_heap_bytes();
            objects[4 * frame / frames] += live_gl_objects;
        }
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        std::cout << "heap " << (heap[quarter] /= frames / 4) << " bytes, " << (objects[quarter] /= frames / 4)
                  << " objects\n";
    }
    EXPECT_LT(heap[3], heap[1] + heap[1] / 10);
    EXPECT_LT(objects[3], objects[1] + objects[1] / 4);
    EXPECT_EQ(live_gl_objects, 0);
}

}  // namespace
}  // namespace test
