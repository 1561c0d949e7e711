#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "support/headless_context.hpp"
#include "systems/system.hpp"

namespace bench {
namespace {

constexpr const char* floor_vertex_shader = R"(#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
uniform sampler2D atlas;
out vec2 uv;
out vec4 tint;
void main() {
    gl_Position = vec4(position / vec2(640.0, -360.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = texel / vec2(textureSize(atlas, 0));
    tint = color;
})";
constexpr const char* floor_fragment_shader = R"(#version 330 core
uniform sampler2D atlas;
in vec2 uv;
in vec4 tint;
out vec4 pixel;
void main() { pixel = texture(atlas, uv) * tint; })";

class Floor : public System {
public:
    explicit Floor(const World& world) : System{"floor"}, side_{world.pictures[0].size.x} {
        gladLoadGLContext(&gl_, support::HeadlessContext::loader());
        load_gl(support::HeadlessContext::loader());
        upload_atlas(Atlas{world.pictures}.bitmap);
        const GLuint program = gl_.CreateProgram();
        for (const auto& [stage, source] :
             {std::pair{GL_VERTEX_SHADER, floor_vertex_shader}, {GL_FRAGMENT_SHADER, floor_fragment_shader}}) {
            const GLuint shader = gl_.CreateShader(stage);
            gl_.ShaderSource(shader, 1, &source, nullptr);
            gl_.CompileShader(shader);
            gl_.AttachShader(program, shader);
        }
        gl_.LinkProgram(program);
        gl_.UseProgram(program);
        make_buffers(world.sprites.size());
        gl_.Enable(GL_BLEND);
        gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        gl_.ClearColor(backdrop.r / 255.0F, backdrop.g / 255.0F, backdrop.b / 255.0F, 1);
    }

    void enter() override { context_.make_current(); }

    Bitmap picture() override { return Renderer{support::HeadlessContext::loader()}.read_pixels(screen); }

private:
    Counts submit(const World& world) override {
        gl_.Clear(GL_COLOR_BUFFER_BIT);
        std::size_t draws = 0;
        for (std::size_t first = 0; first < world.sprites.size(); first += limits::quads_per_flush, ++draws) {
            const auto sprites = std::span{world.sprites}.subspan(
                first, std::min<std::size_t>(limits::quads_per_flush, world.sprites.size() - first));
            world.turns ? write<true>(sprites, world.camera, vertices_ + 4 * first)
                        : write<false>(sprites, world.camera, vertices_ + 4 * first);
            gl_.DrawElementsBaseVertex(GL_TRIANGLES, 6 * sprites.size(), GL_UNSIGNED_SHORT, nullptr, 4 * first);
            gl_.Flush();
        }
        return {draws, world.sprites.size() * 4 * sizeof(Vertex)};
    }

    struct Vertex {
        glm::vec2 position;
        std::uint16_t u, v;
        Color color;
    };

    template <bool Turns>
    void write(std::span<const Sprite> sprites, glm::vec2 camera, Vertex* out) const {
        const auto side = static_cast<std::uint16_t>(side_);
        const auto bottom = static_cast<std::uint16_t>(side + 1);
        for (const Sprite& sprite : sprites) {
            const glm::vec2 across = (Turns ? direction_of(sprite.rotation) : glm::vec2{1, 0}) * (side / 2.0F);
            const glm::vec2 down{-across.y, across.x};
            const glm::vec2 middle = sprite.position - camera;
            const auto left = static_cast<std::uint16_t>(sprite.image * (side + 2) + 1);
            const auto right = static_cast<std::uint16_t>(left + side);
            const Color color{255, 255, 255, static_cast<std::uint8_t>(sprite.additive ? 0 : 255)};
            *out++ = {middle - across - down, left, 1, color};
            *out++ = {middle + across - down, right, 1, color};
            *out++ = {middle - across + down, left, bottom, color};
            *out++ = {middle + across + down, right, bottom, color};
        }
    }

    void upload_atlas(const Bitmap& atlas) const {
        gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.size.x, atlas.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       atlas.pixels.data());
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }

    void make_buffers(std::size_t quads) {
        if (gl_.ARB_buffer_storage == 0) {
            throw DeviceError{"the floor needs ARB_buffer_storage"};
        }
        GLuint vertex_array = 0;
        std::array<GLuint, 2> buffers{};
        gl_.GenVertexArrays(1, &vertex_array);
        gl_.BindVertexArray(vertex_array);
        gl_.GenBuffers(buffers.size(), buffers.data());
        std::vector<std::uint16_t> indices(6 * limits::quads_per_flush);
        for (int corner = 0; corner < 6 * limits::quads_per_flush; ++corner) {
            indices[corner] = quad_index(corner);
        }
        gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
        gl_.BufferData(GL_ELEMENT_ARRAY_BUFFER, std::span{indices}.size_bytes(), indices.data(), GL_STATIC_DRAW);
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        gl_.BindBuffer(GL_ARRAY_BUFFER, buffers[1]);
        gl_.BufferStorage(GL_ARRAY_BUFFER, 4 * quads * sizeof(Vertex), nullptr, access);
        vertices_ = static_cast<Vertex*>(gl_.MapBufferRange(GL_ARRAY_BUFFER, 0, 4 * quads * sizeof(Vertex), access));
        gl_.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
        gl_.VertexAttribPointer(1, 2, GL_UNSIGNED_SHORT, GL_FALSE, sizeof(Vertex),
                                reinterpret_cast<void*>(offsetof(Vertex, u)));
        gl_.VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                                reinterpret_cast<void*>(offsetof(Vertex, color)));
        for (const GLuint attribute : {0, 1, 2}) {
            gl_.EnableVertexAttribArray(attribute);
        }
    }

    support::HeadlessContext context_{screen};
    GladGLContext gl_{};
    int side_;
    Vertex* vertices_ = nullptr;
};

}  // namespace

std::unique_ptr<System> make_floor(const World& world) {
    return std::make_unique<Floor>(world);
}

}  // namespace bench
