#include "scene/content/quad_writer.hpp"

#include "batchwork/limits.hpp"
#include "frame/summary.hpp"
#include "scene/content/simple_figure.hpp"

namespace batchwork {

void QuadWriter::image(Image image, glm::vec2 position) {
    if (contains(images_.entries(), image)) {
        const ImageShape& shape = images_.shapes()[image.index];
        const glm::vec4 quad = style_.material != 0 ? glm::vec4{0, 0, shape.size} : shape.quad;
        add(image, 0, position, {quad.x, quad.y}, {quad.z, 0, 0, quad.w});
    }
}

void QuadWriter::part(Image image, const Box& source, const Box& target) {
    if (contains(images_.entries(), image) &&
        std::min({source.size.x, source.size.y, target.size.x, target.size.y}) > 0) {
        add(image, 0, target.at, {0, 0}, {target.size.x, 0, 0, target.size.y},
            part_of(source, images_.shapes()[image.index].size));
    }
}

void QuadWriter::solid(glm::vec2 corner, glm::vec2 across, glm::vec2 down, std::uint32_t form) {
    add({}, form, corner, {0, 0}, {across, down});
}

void QuadWriter::triangle(Image image, const Mesh::Vertex& a, const Mesh::Vertex& b, const Mesh::Vertex& c) {
    if (!image || contains(images_.entries(), image)) {
        Part part{{b.uv - a.uv, c.uv - a.uv}, a.uv};
        part.corner.x += part.whole() ? std::numeric_limits<float>::min() : 0;  // All three at the image's corner.
        add(image, look::triangle, a.position, {0, 0}, {b.position - a.position, c.position - a.position},
            image || style_.material != 0 ? part : Part{});
    }
}

void QuadWriter::add(Image image, std::uint32_t form, glm::vec2 position, glm::vec2 offset, glm::vec4 axes,
                     const Part& part) {
    const std::uint32_t row = count_++;
    if (row == quads_.size()) {
        quads_.resize(count_);
    }
    quads_.position[row] = position;
    quads_.offset[row] = offset;
    quads_.axes[row] = axes;
    quads_.look[row] = look::of(image.index, style_.blend) | form;
    quads_.set_material(row, style_.material);
    if (!part.whole()) {
        quads_.part.resize(quads_.size());
        quads_.part[row] = part;
    }
}

void QuadWriter::finish() {
    quads_.resize(count_);
    std::fill(quads_.look.begin() + count_, quads_.look.end(), look::blank);
    summarise_all(quads_, images_.tick());
}

}  // namespace batchwork
