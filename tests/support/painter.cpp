#include "support/painter.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <map>

namespace test {
namespace {

using namespace batchwork;

struct Stroke {
    Image image;
    glm::dmat3 to_view;
    glm::dvec4 color;
    Blend blend;
    glm::ivec2 size;
    std::vector<glm::dmat3> clips;  ///< From the view to their unit squares.
    /// A triangle of a mesh, or a polygon. With none, the stroke is a rectangle of `size`.
    std::vector<Mesh::Vertex> corners{};
};

using Layers = std::map<int, std::vector<Stroke>>;

glm::dvec4 fractions(Color color) {
    return glm::dvec4{color.r, color.g, color.b, color.a} / 255.0;
}

glm::dvec4 premultiplied(glm::dvec4 color) {
    return {glm::dvec3{color} * color.a, color.a};
}

Color rounded(glm::dvec4 color) {
    const glm::u8vec4 bytes = glm::round(glm::clamp(color, 0.0, 1.0) * 255.0);
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

glm::dmat3 moved(glm::dvec2 by) {
    return {1, 0, 0, 0, 1, 0, by.x, by.y, 1};
}

/// Adds what a node shows. `stroke` holds all that does not depend on that.
void add_strokes(const Scene& scene, Node node, Stroke stroke, std::vector<Stroke>& strokes) {
    const std::optional<Figure> figure = scene.figure(node);
    if (const auto* mesh = figure ? std::get_if<Mesh>(&*figure) : nullptr) {
        stroke.image = mesh->image;
        for (std::size_t i = 0; i < (mesh->indices.empty() ? mesh->vertices.size() : mesh->indices.size()); ++i) {
            stroke.corners.push_back(mesh->vertices[mesh->indices.empty() ? i : mesh->indices[i]]);
            if (stroke.corners.size() == 3) {
                strokes.push_back(stroke);
                stroke.corners.clear();
            }
        }
    } else if (const auto* polygon = figure ? std::get_if<Polygon>(&*figure) : nullptr) {
        for (const glm::vec2 point : polygon->points) {
            stroke.corners.push_back({point});
        }
        strokes.push_back(stroke);
    } else if (stroke.image || figure) {
        stroke.size = stroke.image ? scene.images().size(stroke.image) : glm::ivec2{std::get<Rectangle>(*figure).size};
        stroke.to_view = stroke.to_view * moved(-glm::dvec2{scene.options(node).anchor} * glm::dvec2{stroke.size});
        strokes.push_back(stroke);
    }
}

void collect(const Scene& scene, Node node, glm::dmat3 to_view, glm::dvec4 color, int layer,
             std::vector<glm::dmat3> clips, Layers& layers) {
    const NodeOptions options = scene.options(node);
    if (!options.visible) {
        return;
    }
    const double cos = std::cos(double{options.rotation});
    const double sin = std::sin(double{options.rotation});
    to_view = to_view * moved(options.position) * glm::dmat3{cos, sin, 0, -sin, cos, 0, 0, 0, 1} *
              glm::dmat3{options.scale.x, 0, 0, 0, options.scale.y, 0, 0, 0, 1};
    color *= fractions(options.color);
    layer = options.layer.value_or(layer);

    if (options.clip) {
        clips.push_back(glm::inverse(to_view * moved(options.clip->at) *
                                     glm::dmat3{options.clip->size.x, 0, 0, 0, options.clip->size.y, 0, 0, 0, 1}));
    }

    std::multimap<std::pair<float, float>, Node> by_z{{{0, -INFINITY}, node}};
    for (const Node child : scene.children(node)) {
        by_z.emplace(std::pair{scene.options(child).z, options.sort_by_y ? scene.position(child).y : 0}, child);
    }
    for (const auto& [z, next] : by_z) {
        if (next != node) {
            collect(scene, next, to_view, color, layer, clips, layers);
        } else {
            add_strokes(scene, node, {scene.image(node), to_view, premultiplied(color), options.blend, {1, 1}, clips},
                        layers[layer]);
        }
    }
}

glm::dvec4 sample(const Bitmap& bitmap, Filter filter, glm::dvec2 at) {
    const auto texel = [&](glm::dvec2 place) {
        const glm::ivec2 inside = glm::clamp(glm::ivec2{glm::floor(place)}, {0, 0}, bitmap.size - 1);
        const glm::dvec4 color = fractions(bitmap.at(inside.x, inside.y));
        return bitmap.premultiplied ? color : fractions(rounded(premultiplied(color)));
    };
    if (filter == Filter::nearest) {
        return texel(at + 1.0 / 128);
    }
    at -= 0.5;
    const glm::dvec2 weight = glm::fract(at);
    return glm::mix(glm::mix(texel(at), texel(at + glm::dvec2{1, 0}), weight.x),
                    glm::mix(texel(at + glm::dvec2{0, 1}), texel(at + 1.0), weight.x), weight.y);
}

glm::dvec4 blended(Blend blend, glm::dvec4 s, glm::dvec4 d) {
    switch (blend) {
        case Blend::add:
            return {glm::dvec3{s + d}, d.a};
        case Blend::multiply:
            return {glm::dvec3{s * d + d * (1 - s.a)}, d.a};
        case Blend::screen:
            return s + d * (1.0 - s);
        default:
            return s + d * (1 - s.a);
    }
}

/// The place in the stroke's bitmap that shows at `at`, in the stroke's own coordinates, if the stroke covers that.
std::optional<glm::dvec2> place_in_bitmap(const Stroke& stroke, glm::dvec2 bitmap_size, glm::dvec2 at) {
    const std::size_t count = stroke.corners.size();
    if (count == 0) {
        const bool inside = at.x >= 0 && at.y >= 0 && at.x < bitmap_size.x && at.y < bitmap_size.y;
        return inside ? std::optional{at} : std::nullopt;
    }
    // Inside, the point is on the same side of every edge. In a triangle, the area that it makes with an edge is the
    // weight of the corner opposite.
    std::size_t to_the_left = 0;
    double whole_area = 0;
    glm::dvec2 uv{0};
    for (std::size_t i = 0; i < count; ++i) {
        const glm::dvec2 from = glm::dvec2{stroke.corners[i].position} - at;
        const glm::dvec2 to = glm::dvec2{stroke.corners[(i + 1) % count].position} - at;
        const double area = from.x * to.y - from.y * to.x;
        to_the_left += area < 0 ? 1 : 0;
        whole_area += area;
        uv += area * glm::dvec2{stroke.corners[(i + 2) % count].uv};
    }
    const bool inside = whole_area != 0 && to_the_left % count == 0;
    return inside ? std::optional{uv / whole_area * bitmap_size} : std::nullopt;
}

void apply(const Stroke& stroke, const Images& images, Painting& painting) {
    const Bitmap bitmap = stroke.image ? images.bitmap(stroke.image) : Bitmap{stroke.size, Color{}};
    const Filter filter = stroke.image ? images.options(stroke.image).filter : Filter::linear;
    Bitmap& picture = painting.picture;
    glm::dvec2 low = picture.size;
    glm::dvec2 high{0};
    const std::vector<Mesh::Vertex> rectangle{{{0, 0}}, {{bitmap.size.x, 0}}, {{0, bitmap.size.y}}, {bitmap.size}};
    for (const Mesh::Vertex& corner : stroke.corners.empty() ? rectangle : stroke.corners) {
        const glm::dvec2 at = stroke.to_view * glm::dvec3{corner.position, 1};
        low = glm::max(glm::min(low, at), 0.0);
        high = glm::min(glm::max(high, at), glm::dvec2{picture.size});
    }
    const glm::dmat3 to_image = glm::inverse(stroke.to_view);
    for (int y = static_cast<int>(low.y); y < high.y; ++y) {
        for (int x = static_cast<int>(low.x); x < high.x; ++x) {
            const auto at = place_in_bitmap(stroke, bitmap.size, to_image * glm::dvec3{x + 0.5, y + 0.5, 1});
            const auto lets_through = [&](const glm::dmat3& clip) {
                return Box{{0, 0}, {1, 1}}.contains(clip * glm::dvec3{x + 0.5, y + 0.5, 1});
            };
            if (at && std::ranges::all_of(stroke.clips, lets_through)) {
                Color& pixel = picture.at(x, y);
                pixel = rounded(blended(stroke.blend, sample(bitmap, filter, *at) * stroke.color, fractions(pixel)));
                ++painting.layers[y * picture.size.x + x];
            }
        }
    }
}

}  // namespace

Painting paint(const Scene& scene, const View& view) {
    Layers layers;
    const glm::dmat3 camera =
        moved(view.to_pixel({0, 0})) * glm::dmat3{view.scale(), 0, 0, 0, view.scale(), 0, 0, 0, 1};
    collect(scene, scene.root(), camera, glm::dvec4{1}, 0, {}, layers);
    Painting painting{{view.size, rounded(premultiplied(fractions(view.background.value_or(transparent))))}, {}};
    painting.picture.premultiplied = true;
    painting.layers.resize(painting.picture.pixels.size());
    for (const auto& [layer, strokes] : layers) {
        for (const Stroke& stroke : strokes) {
            apply(stroke, scene.images(), painting);
        }
    }
    return painting;
}

}  // namespace test
