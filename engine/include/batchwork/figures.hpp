#pragma once

#include <cstdint>
#include <functional>
#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "batchwork/box.hpp"
#include "batchwork/font.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

// What a node can show in place of a whole image. Shapes take the node's colour, and join any batch.
// The node's anchor applies to those that have a size; the others lie where their points say.

struct Text {
    std::string utf8;
    Font font;
    TextStyle style{};
};

struct Rectangle {
    glm::vec2 size;
};

struct Line {
    glm::vec2 from;
    glm::vec2 to;
    float width = 1;
};

/// Around the node's position, with a smooth edge.
struct Circle {
    float radius;
};

/// Convex, in either direction.
struct Polygon {
    std::vector<glm::vec2> points;
};

/// A rectangle of an image, in its pixels. Nothing outside the rectangle bleeds in.
struct Crop {
    Image image;
    Box area;
};

/// An image stretched to `size` between borders that keep their width.
struct NineSlice {
    Image image;
    glm::vec2 size;
    std::optional<glm::vec4> borders{};  ///< Left, top, right, bottom. Unset, they are the image's own.
};

/// An image repeated over `size`. Filtering wraps around at its edges, as with GL_REPEAT.
struct Repeat {
    Image image;
    glm::vec2 size;
    glm::vec2 offset{0, 0};  ///< Where one copy has its top left corner.
};

struct Mesh {
    struct Vertex {
        glm::vec2 position;
        glm::vec2 uv{};  ///< From 0 to 1 over the image.
    };

    Image image;  ///< With none, the triangles are solid.
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices{};  ///< Three for each triangle. With none, the vertices are taken in threes.
};

/// The user's own OpenGL code, called at the node's place in the order. Nothing is sorted across it.
/// It must leave the framebuffer bound, and leave the scene, its images and the renderer alone.
struct Callback {
    /// The viewport is the whole framebuffer, and the scissor is set to the axis-aligned clips.
    struct Context {
        glm::mat3 to_clip;  ///< From the node's own coordinates to OpenGL's clip space.
        glm::vec4 color;    ///< The node's and its ancestors', with straight alpha.
    };

    std::function<void(const Context&)> draw;
};

using Figure = std::variant<Text, Rectangle, Line, Circle, Polygon, Crop, NineSlice, Repeat, Mesh, Callback>;

}  // namespace batchwork
