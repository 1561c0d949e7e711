// What Mesa forgives and other drivers do not.

#include <cstdlib>

#include "gl/programs.hpp"
#include "scene/material/shader_state.hpp"
#include "support/gl_test.hpp"

#include "base/access.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using Driver = GlTest;

TEST_F(Driver, IsPlainWhenMesaIsToldToBe) {
    if (std::getenv("MESA_GL_VERSION_OVERRIDE") == nullptr || renderer.device().find("pipe") == std::string::npos) {
        GTEST_SKIP() << "this is for the run named plain_opengl, on Mesa";
    }
    EXPECT_EQ(get_integer(gl, GL_MAJOR_VERSION) * 10 + get_integer(gl, GL_MINOR_VERSION), 33);
    EXPECT_NE(get_integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT, 0);
    EXPECT_EQ(gl.ARB_buffer_storage, 0);
}

TEST(Shaders, PassTheReferenceCompilerInEveryKindOfVariantForOpenGlAndOpenGlEs) {
    const Workspace space;
    const Material material{
        Shader{"uniform sampler2D mask; uniform float k = 2.0; uniform bool on; const int SLOTS = 1;\n"
               "vec4 shade(vec2 uv) { return on ? texture(mask, uv) * k : texelFetch(image, textureSize(image, 0) / 2, "
               "0); }"}};
    // None of the options, each alone, and all together.
    for (const unsigned options :
         {0U, 1U, 2U, 4U, 8U, 16U, 32U, 64U, 128U, 256U, 512U, 1024U + 8, 2048U, 4096U, 8191U}) {
        const auto has = [&](int bit) { return (options >> bit & 1) != 0; };
        const ShaderVariant variant{has(6),
                                    has(7),
                                    has(8),
                                    has(9) ? 16U : 1U,
                                    static_cast<Features>(options % 64 + (has(11) ? feature::wraps : 0)),
                                    has(10),
                                    has(12)};
        const ShaderSource* shader =
            (variant.features & feature::materials) != 0 ? Access::impl(material)->shader->source.get() : nullptr;
        for (const std::string version : {"#version 330 core\n", "#version 300 es\n"}) {
            space.write("sprite.vert", version + source_of(GL_VERTEX_SHADER, variant, shader));
            space.write("sprite.frag", version + source_of(GL_FRAGMENT_SHADER, variant, shader));
            const Outcome outcome = space.run("glslangValidator -l sprite.vert sprite.frag");
            EXPECT_EQ(outcome.status, 0) << version << options << "\n" << outcome.out << outcome.err;
        }
    }
}

}  // namespace
}  // namespace test
