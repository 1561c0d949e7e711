#include "scene/cache/pass_geometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace batchwork {
namespace {

/// A quad in the pixels of its pass.
struct PlacedQuad {
    Quad quad;
    Transform square;  ///< From the unit square.
    bool snaps;
    Aabb box;  ///< Around all that it may touch within its clip.
};

template <class Visit>
void for_each_placed_quad(const Pass& pass, const QuadSpan& span, const Visit& visit) {
    const GroupTransform& transform = pass.transforms[span.transform];
    for (std::uint32_t i = span.first; i < span.end(); ++i) {
        const Quad quad = (*span.block)[i];
        const Transform square{{transform.apply_axes(quad.x_axis), transform.apply_axes(quad.y_axis)},
                               transform.apply(quad.corner)};
        Aabb box;
        box.add(square);
        const double snap = transform.snaps != 0 ? 0.51 : 0;  // How far the vertex shader may move a corner.
        visit(PlacedQuad{quad,
                         square,
                         transform.snaps != 0,
                         {glm::max(box.low - snap, {transform.clip.x, transform.clip.y}),
                          glm::min(box.high + snap, {transform.clip.z, transform.clip.w})}});
    }
}

/// Whether a hard, horizontal edge runs through the centres of pixels. OpenGL leaves it open which side gets those,
/// and drivers choose differently for a window than for a picture.
bool has_edge_through_pixel_centres(const PlacedQuad& placed, const Pixels* pixels) {
    const Quad& quad = placed.quad;
    const glm::dmat2& sides = placed.square.axes;
    const double top = placed.square.origin.y;
    constexpr double subpixel = 1.0 / 256;
    const auto is_tie = [](double from, double rise) {
        return std::abs(rise) < subpixel && std::abs(from - std::floor(from) - 0.5) < subpixel;
    };
    if (quad.has(quad_flags::disc) ||
        (placed.snaps && placed.square.axis_aligned() && !quad.has(quad_flags::triangle))) {
        return false;
    }
    if (quad.has(quad_flags::triangle)) {
        return is_tie(top, sides[0].y) || is_tie(top, sides[1].y) || is_tie(top + sides[0].y, sides[1].y - sides[0].y);
    }
    // A trimmed side has faded to nothing at the quad's edge.
    const glm::bvec4 soft =
        pixels != nullptr && !quad.has(quad_flags::has_detail) ? pixels->trimmed_sides() : glm::bvec4{false};
    return (!soft.x && is_tie(top, sides[1].y)) || (!soft.y && is_tie(top, sides[0].y)) ||
           (!soft.z && is_tie(top + sides[0].y, sides[1].y)) || (!soft.w && is_tie(top + sides[1].y, sides[0].y));
}

/// Where the quads so far have added light. Over the scene, light is cut off at white before anything covers it, and
/// a picture cannot reproduce that.
class LitAreas {
public:
    void add(const Aabb& box) {
        count_ = std::min(count_ + 1, boxes_.size());
        boxes_[count_ - 1].add(box);
    }
    bool overlaps(const Aabb& box) const {
        return std::any_of(boxes_.begin(), boxes_.begin() + count_, [&](const Aabb& lit) { return lit.overlaps(box); });
    }

private:
    std::array<Aabb, 32> boxes_;  ///< The last takes in all that do not fit.
    std::size_t count_ = 0;
};

}  // namespace

Aabb pixel_bounds_of(const Pass& pass, glm::dvec2 most) {
    Aabb all;
    for (const QuadSpan& span : pass.spans) {
        for_each_placed_quad(pass, span, [&](const PlacedQuad& placed) { all.add(placed.box); });
        if (glm::any(glm::greaterThan(all.high - all.low, most + 1.0))) {
            break;
        }
    }
    constexpr double slack = 1e-3;
    const glm::dvec2 low = glm::floor(all.low + slack);
    return all.empty() ? all : Aabb{low, glm::max(glm::ceil(all.high - slack), low + 1.0)};
}

bool can_be_drawn_as_a_picture(const Pass& pass, const ImageList& images) {
    bool alike = pass.callbacks.empty();
    LitAreas lit;
    const auto check = [&](const PlacedQuad& placed) {
        const Quad& quad = placed.quad;
        const Pixels* pixels = quad.image() != no_index ? images[quad.image()].pixels.get() : nullptr;
        const ShaderSource* shader =
            quad.material() != 0 ? pass.materials->shaders[pass.materials->entries[quad.material()].shader].get()
                                 : nullptr;
        const Blend blend = quad_flags::blend(quad.style.flags);
        alike = alike && (blend == Blend::add || (blend == Blend::normal && !lit.overlaps(placed.box))) &&
                !(shader != nullptr && shader->depends_on_screen) && !has_edge_through_pixel_centres(placed, pixels);
        if (blend == Blend::add || shader != nullptr || (pixels != nullptr && pixels->emits_light)) {
            lit.add(placed.box);
        }
    };
    for (const QuadSpan& span : pass.spans) {
        for_each_placed_quad(pass, span, check);
    }
    return alike;
}

}  // namespace batchwork
