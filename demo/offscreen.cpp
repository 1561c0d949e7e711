#include <imgui.h>

#include "support/headless_context.hpp"
#include "surface.hpp"

namespace demo {
namespace {

class Offscreen : public Surface {
public:
    Offscreen(glm::ivec2 size, int scale) : state_{.size = size * scale, .pixel_ratio = 1.0 * scale} {}

    batchwork::GlLoader loader() const override { return support::HeadlessContext::loader(); }

    std::optional<WindowState> begin_frame() override {
        ImGui::GetIO().DisplaySize = ImVec2(state_.size.x, state_.size.y);
        return state_;
    }

    /// Waits, so that frames are timed whole.
    void present(const std::string& /*title*/, bool /*vsync*/) override { loader()("glFinish")(); }

private:
    WindowState state_;
    support::HeadlessContext context_{state_.size};
};

}  // namespace

std::unique_ptr<Surface> open_offscreen(glm::ivec2 size, int scale) {
    return std::make_unique<Offscreen>(size, scale);
}

}  // namespace demo
