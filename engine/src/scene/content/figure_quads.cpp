#include "scene/content/figure_quads.hpp"

#include <array>
#include <glm/geometric.hpp>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "scene/content/simple_shape.hpp"

namespace batchwork {
namespace {

bool is_finite(glm::vec2 point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

void check_point(std::string_view what, glm::vec2 point) {
    if (!is_finite(point)) {
        fail("{} is at {}, {}; it must be finite", what, point.x, point.y);
    }
}

void check_size(std::string_view what, glm::vec2 size) {
    if (!is_finite(size) || size.x < 0 || size.y < 0) {
        fail("{} is {}x{}; it must be finite and not negative", what, size.x, size.y);
    }
}

void check_quad_count(std::string_view what, double count) {
    if (count > limits::figure_quads) {
        fail("{} would take {:.0f} quads; the limit is {}", what, count, limits::figure_quads);
    }
}

/// How many copies a repeat may need along each side.
glm::dvec2 copies_in(const Repeat& repeat, glm::vec2 tile) {
    return glm::ceil(glm::dvec2{repeat.size / tile}) + 1.0;
}

struct FigureCheck {
    const Images& images;

    void operator()(const Text& text) const {
        if (!text.font || Access::impl(text.font.images()) != Access::impl(images)) {
            fail("a text needs a font that was loaded into its scene's Images");
        }
        check_text_length(text.utf8);
        if (!is_finite({text.style.width, text.style.line_spacing}) || text.style.width < 0) {
            fail("a text's width and line spacing must be finite, and its width not negative");
        }
    }
    void operator()(const Rectangle& rectangle) const { check_size("a rectangle", rectangle.size); }
    void operator()(const Line& line) const {
        check_point("a line's start", line.from);
        check_point("a line's end", line.to);
        check_size("a line", {glm::distance(line.from, line.to), line.width});
    }
    void operator()(const Circle& circle) const { check_size("a circle", glm::vec2{2 * circle.radius}); }
    void operator()(const Polygon& polygon) const {
        const std::vector<glm::vec2>& points = polygon.points;
        check_quad_count("a polygon", points.size());
        std::array<bool, 2> turns{};
        for (std::size_t i = 0; i < points.size(); ++i) {
            check_point("a polygon's corner", points[i]);
            const glm::dvec2 in = points[(i + 1) % points.size()] - points[i];
            const glm::dvec2 out = points[(i + 2) % points.size()] - points[(i + 1) % points.size()];
            const double turn = in.x * out.y - in.y * out.x;
            turns[turn > 0 ? 1 : 0] |= std::abs(turn) > 1e-3 * glm::length(in) * glm::length(out);
        }
        if (turns[0] && turns[1]) {
            fail("a polygon is not convex; cut it into triangles, and draw those as a mesh");
        }
    }
    void operator()(const Crop& crop) const {
        const glm::vec2 size = images.size(crop.image);
        check_size("a crop", crop.area.size);
        if (!(crop.area.at.x >= 0 && crop.area.at.y >= 0 && crop.area.end().x <= size.x + 1e-3F &&
              crop.area.end().y <= size.y + 1e-3F)) {
            fail("a crop of {}x{} at {}, {} does not lie within \"{}\", which is {}x{}", crop.area.size.x,
                 crop.area.size.y, crop.area.at.x, crop.area.at.y, images.options(crop.image).name, size.x, size.y);
        }
    }
    void operator()(const NineSlice& slice) const {
        const glm::vec2 size = images.size(slice.image);
        const glm::vec4 borders = slice.borders.value_or(images.options(slice.image).borders);
        check_size("a nine-slice panel", slice.size);
        if (!(std::min({borders.x, borders.y, borders.z, borders.w}) >= 0 && borders.x + borders.z <= size.x &&
              borders.y + borders.w <= size.y)) {
            fail("the borders {}, {}, {}, {} do not fit \"{}\", which is {}x{}", borders.x, borders.y, borders.z,
                 borders.w, images.options(slice.image).name, size.x, size.y);
        }
    }
    void operator()(const Repeat& repeat) const {
        check_size("a repeat", repeat.size);
        check_point("a repeat's offset", repeat.offset);
        const glm::dvec2 copies = copies_in(repeat, images.size(repeat.image));
        check_quad_count("a repeat", copies.x * copies.y);
    }
    void operator()(const Mesh& mesh) const {
        if (mesh.image) {
            Access::impl(images)->at(mesh.image);
        }
        const std::size_t corners = mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size();
        if (corners % 3 != 0) {
            fail("a mesh has {} corners; it needs three for each triangle", corners);
        }
        check_quad_count("a mesh", corners / 3.0);
        for (const Mesh::Vertex& vertex : mesh.vertices) {
            check_point("a mesh's vertex", vertex.position + vertex.uv * 0.0F);
        }
        for (const std::uint32_t index : mesh.indices) {
            if (index >= mesh.vertices.size()) {
                fail("a mesh has the index {}, but only {} vertices", index, mesh.vertices.size());
            }
        }
    }
    void operator()(const Callback& callback) const {
        if (!callback.draw) {
            fail("a callback has no function");
        }
    }
};

/// Where the three slices along one side start, and where the last ends. Borders shrink if they do not fit.
std::array<float, 4> cuts_along(float length, float first, float last) {
    const float fit = first + last > length ? length / (first + last) : 1;
    return {0, first * fit, length - last * fit, length};
}

struct FigureWrite {
    const Images& images;
    QuadWriter& writer;
    std::vector<Glyph>& glyphs;

    glm::vec2 operator()(const Text& text) const {
        const glm::vec2 size = text.font.lay_out(text.utf8, text.style, glyphs);
        for (const Glyph& glyph : glyphs) {
            writer.image(glyph.image, glyph.position);
        }
        return size;
    }
    /// A callback has no quads, and the figures of one quad are stored as a `SimpleShape`.
    glm::vec2 operator()(const auto& /*other*/) const { return {}; }

    glm::vec2 operator()(const Polygon& polygon) const {
        Aabb bounds;
        for (const glm::vec2 point : polygon.points) {
            bounds.add(point);
        }
        const auto vertex = [&](std::size_t i) {
            return Mesh::Vertex{polygon.points[i], (glm::dvec2{polygon.points[i]} - bounds.low) /
                                                       glm::max(bounds.high - bounds.low, 1e-9)};
        };
        for (std::size_t i = 2; i < polygon.points.size(); ++i) {
            writer.triangle({}, vertex(0), vertex(i - 1), vertex(i));
        }
        return {};
    }
    glm::vec2 operator()(const NineSlice& slice) const {
        if (!images.contains(slice.image)) {
            return slice.size;
        }
        const glm::vec2 size = images.size(slice.image);
        const glm::vec4 borders = slice.borders.value_or(images.options(slice.image).borders);
        const std::array source{cuts_along(size.x, borders.x, borders.z), cuts_along(size.y, borders.y, borders.w)};
        const std::array target{cuts_along(slice.size.x, borders.x, borders.z),
                                cuts_along(slice.size.y, borders.y, borders.w)};
        for (int cell = 0; cell < 9; ++cell) {
            const auto box_in = [x = cell % 3, y = cell / 3](const auto& cuts) {
                return Box{{cuts[0][x], cuts[1][y]}, {cuts[0][x + 1] - cuts[0][x], cuts[1][y + 1] - cuts[1][y]}};
            };
            // Where the borders meet, the pixel between them is stretched.
            Box from = box_in(source);
            from.size = glm::max(from.size, 1e-3F);
            writer.part(slice.image, from, box_in(target));
        }
        return slice.size;
    }
    glm::vec2 operator()(const Repeat& repeat) const {
        const glm::vec2 tile =
            images.contains(repeat.image) ? glm::vec2{images.size(repeat.image)} : repeat.size + 1.0F;
        const glm::dvec2 copies = copies_in(repeat, tile);
        const glm::vec2 first = repeat.offset - glm::ceil(repeat.offset / tile) * tile;
        for (std::size_t copy = 0; copy < std::min<double>(copies.x * copies.y, limits::figure_quads); ++copy) {
            const glm::vec2 at = first + tile * glm::vec2{copy % static_cast<std::size_t>(copies.x),
                                                          copy / static_cast<std::size_t>(copies.x)};
            const glm::vec2 low = glm::max(at, 0.0F);
            const glm::vec2 size = glm::min(at + tile, repeat.size) - low;
            writer.part(repeat.image, {low - at, size}, {low, size}, quad_flags::wraps);
        }
        return repeat.size;
    }
    glm::vec2 operator()(const Mesh& mesh) const {
        const auto vertex = [&](std::size_t i) { return mesh.vertices[mesh.indices.empty() ? i : mesh.indices[i]]; };
        for (std::size_t i = 0; i < (mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size()); i += 3) {
            writer.triangle(mesh.image, vertex(i), vertex(i + 1), vertex(i + 2));
        }
        return {};
    }
};

}  // namespace

void check_text_length(std::string_view utf8) {
    if (utf8.size() > limits::figure_quads) {
        fail("a text has {} bytes; the limit is {}", utf8.size(), limits::figure_quads);
    }
}

void check_figure(const Figure& figure, const Images& images) {
    std::visit(FigureCheck{images}, figure);
}

glm::vec2 write_figure(const Figure& figure, const Images& images, QuadWriter& writer, std::vector<Glyph>& glyphs) {
    return std::visit(FigureWrite{images, writer, glyphs}, figure);
}

}  // namespace batchwork
