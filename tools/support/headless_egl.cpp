#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <batchwork/error.hpp>
#include <vector>

#include "support/headless_context.hpp"

namespace support {
namespace {

/// Each device that EGL lists, GPUs first, and then Mesa's surfaceless platform.
std::vector<EGLDisplay> displays() {
    std::vector<EGLDisplay> found;
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        query(devices.size(), devices.data(), &count);
    }
    found.reserve(count + 1);
    for (EGLint i = 0; i < count; ++i) {
        found.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    found.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return found;
}

}  // namespace

struct HeadlessContext::Native {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLSurface surface = EGL_NO_SURFACE;
    EGLContext context = EGL_NO_CONTEXT;

    bool open(EGLDisplay on, glm::ivec2 size);

    ~Native() {
        if (display != EGL_NO_DISPLAY) {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display, context);
            eglDestroySurface(display, surface);
        }
    }
};

HeadlessContext::HeadlessContext(glm::ivec2 size) {
    for (EGLDisplay display : displays()) {
        native_ = std::make_unique<Native>();
        if (native_->open(display, size)) {
            return;
        }
    }
    throw batchwork::DeviceError{
        "no usable OpenGL: EGL offers no 3.3 core context; install a driver, such as Mesa's (libegl-mesa0 and "
        "libgl1-mesa-dri on Debian)"};
}

HeadlessContext::~HeadlessContext() = default;

bool HeadlessContext::Native::open(EGLDisplay on, glm::ivec2 size) {
    // clang-format off
    const std::array<EGLint, 13> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_NONE};
    const std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    // clang-format on
    const std::array<EGLint, 5> extent{EGL_WIDTH, size.x, EGL_HEIGHT, size.y, EGL_NONE};
    std::array<EGLConfig, 256> configs{};
    EGLint count = 0;
    if (eglInitialize(on, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(on, wanted.data(), configs.data(), configs.size(), &count) == EGL_FALSE) {
        return false;
    }
    // Deeper colour is listed first, but pictures are defined at eight bits.
    const auto* const config = std::find_if(configs.begin(), configs.begin() + count, [&](EGLConfig candidate) {
        EGLint bits = 0;
        return eglGetConfigAttrib(on, candidate, EGL_RED_SIZE, &bits) != EGL_FALSE && bits == 8;
    });
    if (config == configs.begin() + count) {
        return false;
    }
    display = on;
    surface = eglCreatePbufferSurface(display, *config, extent.data());
    context = eglCreateContext(display, *config, EGL_NO_CONTEXT, version.data());
    return surface != nullptr && context != nullptr && eglMakeCurrent(display, surface, surface, context) != EGL_FALSE;
}

void HeadlessContext::make_current() const {
    eglMakeCurrent(native_->display, native_->surface, native_->surface, native_->context);
}

batchwork::GlLoader HeadlessContext::loader() {
    return eglGetProcAddress;
}

}  // namespace support
