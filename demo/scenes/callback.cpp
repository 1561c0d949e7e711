// The program's own OpenGL code, drawn between sprites.
#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

constexpr const char* aurora_vertices = R"(#version 330 core
uniform mat3 to_clip;
out vec2 at;
void main() {
    at = vec2(gl_VertexID % 2, gl_VertexID / 2);
    gl_Position = vec4((to_clip * vec3(at, 1)).xy, 0, 1);
})";

constexpr const char* aurora_pixels = R"(#version 330 core
uniform float seconds;
in vec2 at;
out vec4 pixel;
void main() {
    float hem = 0.66 + 0.12 * sin(7 * at.x + 0.6 * seconds) + 0.05 * sin(17 * at.x - seconds);
    float above = hem - at.y;
    float rays = 0.8 + 0.2 * sin(110 * at.x + 6 * sin(23 * at.x + seconds));
    float glow = smoothstep(-0.04, 0.02, above) * exp(-5 * max(above, 0.0)) * rays * smoothstep(0.0, 0.3, at.y);
    pixel = vec4(glow * mix(vec3(0.2, 0.9, 0.6), vec3(0.8, 0.3, 1), clamp(3 * above, 0.0, 1.0)), 0);
})";

class CallbackShow : public Stage {
public:
    CallbackShow() {
        add_screen("callback", "Your own OpenGL",
                   "The aurora is raw GL, behind the peaks. Nothing is sorted across it: press T to see.", hue::ink);
        for (int star = 0; star < 260; ++star) {
            scene().add_sprite(root(), art("vfx/stardust"),
                               {.position = within({{0, 0}, {1280, 560}}), .scale = glm::vec2{between(0.3F, 1)}});
        }
        scene().add(root(), Callback{[this](const Callback::Context& context) { draw_aurora(context); }},
                    {.scale = {1280, 620}, .id = "aurora"});

        constexpr Color moonlit = Color::hex(0x7f8fc8);
        for (int peak = 0; peak < 9; ++peak) {
            scene().add_sprite(root(), art(peak % 2 == 0 ? "terrain/mountain-a" : "terrain/mountain-b"),
                               {.position = {160 * peak, 650},
                                .scale = glm::vec2{between(2, 3.2F)},
                                .anchor = feet,
                                .color = moonlit});
        }
        scene().add(root(), Rectangle{{1280, 100}}, {.position = {0, 620}, .color = Color::hex(0x1d3048)});
        const Node forest = scene().add_group(root(), {.color = moonlit, .sort_by_y = true});
        for (int tree = 0; tree < 150; ++tree) {
            scene().add_sprite(forest, art("plant/fir"),
                               {.position = within({{0, 630}, {1280, 100}}), .scale = {1.3F, 1.3F}, .anchor = feet});
        }
    }

    ~CallbackShow() override {
        if (program_ != 0) {
            gl<PFNGLDELETEPROGRAMPROC>("glDeleteProgram")(program_);
            gl<PFNGLDELETEVERTEXARRAYSPROC>("glDeleteVertexArrays")(1, &vertices_);
        }
    }

    void use_gl(GlLoader loader) override {
        loader_ = loader;
        program_ = gl<PFNGLCREATEPROGRAMPROC>("glCreateProgram")();
        for (const auto& [stage, source] :
             {std::pair{GL_VERTEX_SHADER, aurora_vertices}, {GL_FRAGMENT_SHADER, aurora_pixels}}) {
            const GLuint shader = gl<PFNGLCREATESHADERPROC>("glCreateShader")(stage);
            gl<PFNGLSHADERSOURCEPROC>("glShaderSource")(shader, 1, &source, nullptr);
            gl<PFNGLCOMPILESHADERPROC>("glCompileShader")(shader);
            gl<PFNGLATTACHSHADERPROC>("glAttachShader")(program_, shader);
            gl<PFNGLDELETESHADERPROC>("glDeleteShader")(shader);
        }
        gl<PFNGLLINKPROGRAMPROC>("glLinkProgram")(program_);
        gl<PFNGLGENVERTEXARRAYSPROC>("glGenVertexArrays")(1, &vertices_);
    }

    void update(const Input& input) override { seconds_ = static_cast<float>(input.seconds); }

private:
    /// A game would call OpenGL through its own loader library.
    template <typename Function>
    Function gl(const char* name) const {
        return reinterpret_cast<Function>(loader_(name));
    }

    /// The renderer puts its own state back afterwards.
    void draw_aurora(const Callback::Context& context) const {
        gl<PFNGLUSEPROGRAMPROC>("glUseProgram")(program_);
        gl<PFNGLUNIFORMMATRIX3FVPROC>("glUniformMatrix3fv")(
            gl<PFNGLGETUNIFORMLOCATIONPROC>("glGetUniformLocation")(program_, "to_clip"), 1, GL_FALSE,
            glm::value_ptr(context.to_clip));
        gl<PFNGLUNIFORM1FPROC>("glUniform1f")(
            gl<PFNGLGETUNIFORMLOCATIONPROC>("glGetUniformLocation")(program_, "seconds"), seconds_);
        gl<PFNGLENABLEPROC>("glEnable")(GL_BLEND);
        gl<PFNGLBLENDFUNCPROC>("glBlendFunc")(GL_ONE, GL_ONE);
        gl<PFNGLBINDVERTEXARRAYPROC>("glBindVertexArray")(vertices_);
        gl<PFNGLDRAWARRAYSPROC>("glDrawArrays")(GL_TRIANGLE_STRIP, 0, 4);
    }

    GlLoader loader_ = nullptr;
    GLuint program_ = 0;
    GLuint vertices_ = 0;
    float seconds_ = 0;
};

}  // namespace

std::unique_ptr<Show> make_callback() {
    return std::make_unique<CallbackShow>();
}

}  // namespace demo
