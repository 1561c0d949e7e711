#pragma once

#include <algorithm>
#include <vector>

#include "scene/content/content.hpp"
#include "scene/content/simple_shape.hpp"
#include "scene/content/sprite_geometry.hpp"

namespace batchwork {

/// Fills the quads of a content afresh. Images that were removed are left out.
class QuadWriter {
public:
    QuadWriter(std::vector<Quad>& quads, const ImageStore& images, const Style& style)
        : quads_{quads}, images_{images}, style_{style} {
        quads.clear();
    }

    void image(Image image, glm::vec2 position) {
        if (contains(images_.entries(), image)) {
            const glm::vec4 covered = covered_part(images_.shapes()[image.index], style_.material);
            add(image, position + glm::vec2{covered}, {covered.z, 0}, {0, covered.w});
        }
    }

    /// Stretches the `source` pixels of the image over `target`. `wraps` holds any of `quad_flags::wraps`.
    void part(Image image, const Box& source, const Box& target, std::uint32_t wraps = 0) {
        if (contains(images_.entries(), image) &&
            std::min({source.size.x, source.size.y, target.size.x, target.size.y}) > 0) {
            Quad& quad = add(image, target.at, {target.size.x, 0}, {0, target.size.y});
            quad.set_uv_rect(uv_rect_of(source, images_.shapes()[image.index].size));
            quad.style.flags |= wraps;
        }
    }

    /// With no image, the triangle is solid.
    void triangle(Image image, const Mesh::Vertex& a, const Mesh::Vertex& b, const Mesh::Vertex& c) {
        if (!image || contains(images_.entries(), image)) {
            Quad& quad = add(image, a.position, b.position - a.position, c.position - a.position);
            quad.style.flags |= quad_flags::triangle;
            if (image || style_.material != 0) {
                quad.set_uv_rect({{b.uv - a.uv, c.uv - a.uv}, a.uv});
            }
        }
    }

private:
    Quad& add(Image image, glm::vec2 corner, glm::vec2 x_axis, glm::vec2 y_axis) {
        Quad& quad = quads_.emplace_back();
        static_cast<QuadCommand&>(quad) = {
            corner, x_axis, y_axis, {packed_white, quad_flags::of(image.index, style_.blend)}};
        quad.set_material(style_.material);
        return quad;
    }

    std::vector<Quad>& quads_;
    const ImageStore& images_;
    Style style_;
};

}  // namespace batchwork
