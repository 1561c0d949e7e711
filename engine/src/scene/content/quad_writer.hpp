#pragma once

#include "frame/quads.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

/// Fills the quads of a content afresh. Images that were removed are left out.
class QuadWriter {
public:
    QuadWriter(Quads& quads, ImageStore& images, const Style& style) : quads_{quads}, images_{images}, style_{style} {
        quads.part.clear();
    }

    void image(Image image, glm::vec2 position);
    /// Stretches the `source` pixels of the image over `target`.
    void part(Image image, const Box& source, const Box& target);
    /// `form` is 0 or `look::disc`.
    void solid(glm::vec2 corner, glm::vec2 across, glm::vec2 down, std::uint32_t form = 0);
    /// With no image, it is solid.
    void triangle(Image image, const Mesh::Vertex& a, const Mesh::Vertex& b, const Mesh::Vertex& c);

    /// Blanks the rows that are left over, and summarises.
    void finish();

private:
    void add(Image image, std::uint32_t form, glm::vec2 position, glm::vec2 offset, glm::vec4 axes,
             const Part& part = {});

    Quads& quads_;
    ImageStore& images_;
    Style style_;
    std::uint32_t count_ = 0;
};

}  // namespace batchwork
