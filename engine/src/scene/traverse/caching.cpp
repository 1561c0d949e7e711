// How a cached group becomes one quad.

#include "scene/traverse/traversal.hpp"

#include <glm/geometric.hpp>

#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

constexpr float boundless = 1 << 20;
/// Whose pictures are kept from frame to frame, unless one frame has more.
constexpr std::size_t most_views = 4;
/// A plain cache's sides are multiples of this, so that it is seldom resized.
constexpr int size_step = 16;

CachedPicture& picture_in(Branch& branch, const Images& images, const ViewKey& view, Stamp frame, bool effect) {
    auto& pictures = branch.pictures;
    std::erase_if(pictures, [&](const auto& picture) { return picture->effect != effect; });
    auto found = std::ranges::find_if(pictures, [&](const auto& picture) { return picture->view == view; });
    if (found == pictures.end()) {
        while (pictures.size() >= most_views && pictures.back()->used_in != frame) {
            pictures.pop_back();
        }
        found = pictures.insert(pictures.end(), std::make_unique<CachedPicture>(images, view, effect));
    }
    std::rotate(pictures.begin(), found, found + 1);
    pictures.front()->used_in = frame;
    return *pictures.front();
}

Aabb hull_of(const Space& space, const Quads& quads, std::uint32_t row) {
    const glm::vec4 axes = quads.axes[row];
    Aabb hull;
    hull.add(Transform{{space.turn({axes.x, axes.y}), space.turn({axes.z, axes.w})},
                       space.apply(quads.position[row] + quads.offset[row])});
    return {glm::max(hull.low, {space.clip.x, space.clip.y}), glm::min(hull.high, {space.clip.z, space.clip.w})};
}

/// Around the pixels that a frame's quads cover.
Aabb hull_of(const Frame& frame) {
    Aabb all;
    for (const Piece& piece : frame.pieces) {
        piece.for_each_row([&](std::uint32_t row) { all.add(hull_of(frame.spaces[piece.space], *piece.quads, row)); });
    }
    return all;
}

/// Whether drawing the frame into a clear picture, and that over the scene, is the same as drawing it there.
/// Light is the same only while nothing lies over it: over the scene it would have been cut off at white first.
bool blends_like_a_picture(const Frame& frame) {
    bool alike = frame.callbacks.empty();
    std::array<Aabb, 32> lights;
    std::size_t light_count = 0;
    for (const Piece& piece : frame.pieces) {
        piece.for_each_row([&](std::uint32_t row) {
            const Blend blend = look::blend(piece.quads->look[row]);
            const Aabb hull = hull_of(frame.spaces[piece.space], *piece.quads, row);
            if (blend == Blend::add) {
                light_count = std::min(light_count + 1, lights.size());
                lights[light_count - 1].add(hull);
            } else {
                alike = alike && blend == Blend::normal &&
                        std::none_of(lights.begin(), lights.begin() + light_count,
                                     [&](const Aabb& light) { return light.overlaps(hull); });
            }
        });
    }
    return alike;
}

Collector::Setup setup_for_picture(Collector::Setup setup) {
    setup.switches.caches = setup.switches.occlude = false;
    setup.for_picture = true;
    return setup;
}

}  // namespace

bool Traversal::add_cached(SceneGraph& scene, std::span<const Run> runs, std::uint32_t cache) {
    if (spaces_[cache].hidden) {
        return true;
    }
    Branch& branch = scene.branches[scene.order.spaces()[cache].branch];
    const std::uint32_t row = scene.row_of(branch.slot);
    const std::uint32_t material = scene.rows.material_of(row);
    CachedPicture& picture = picture_in(branch, scene.images, view_, began_, material != 0);
    if (picture.lost()) {
        picture.whole.forget();
        picture.window.forget();
    }
    if (!inner_) {
        inner_ = std::make_unique<Traversal>();
    }
    inner_->view_ = view_;
    inner_->began_ = began_;

    // The colour goes into the picture: it multiplies each child, which is not the same as fading them as one.
    Collector::Local local = collector_.local(spaces_[cache]);
    local.space.color = glm::vec4{1};
    if (!paint_whole(scene, runs, cache, picture, local.space)) {
        if (!picture.effect) {
            picture.drop();
            return false;
        }
        if (collector_.setup.boundless) {
            return collector_.findings.needs_a_view = true;
        }
        paint_viewport(scene, runs, cache, picture, local.space);
    }
    if (picture.picture().source) {
        const Quads& quad =
            picture.quad({picture.effect ? look::blend(scene.rows.look[row]) : Blend::normal, material});
        collector_.add(quad, local, branch.slot);
        if (local.index != no_index) {
            collector_.frame().pictures.push_back(picture.picture());
        }
    }
    return true;
}

/// Paints the subtree at the scale that it is shown at, so that moving or turning it needs no new picture.
bool Traversal::paint_whole(SceneGraph& scene, std::span<const Run> runs, std::uint32_t cache, CachedPicture& picture,
                            Space& space) {
    const Transform seen = collector_.setup.lens.to_view(spaces_[cache]);
    // A length is rounded, or turning would change its last digits.
    const glm::dvec2 scale = seen.upright()
                                 ? glm::dvec2{seen.axes[0].x, seen.axes[1].y}
                                 : glm::dvec2{glm::vec2{glm::length(seen.axes[0]), glm::length(seen.axes[1])}};
    Collector::Setup setup = setup_for_picture(collector_.setup);
    setup.boundless = true;
    const auto collect_at = [&](glm::dvec2 offset) -> Frame& {
        setup.lens = {.camera = Transform::of(offset, 0, scale),
                      .area = {-boundless, -boundless, boundless, boundless},
                      .snaps = setup.lens.snaps};
        inner_->spaces_.place_apart(scene, setup.lens, cache, spaces_[cache].color);
        return inner_->collect(scene, setup, runs, cache + 1);
    };

    const Frame& measured = collect_at(picture.offset);
    if (inner_->findings().needs_a_view || inner_->spaces_.any_scrolls() || !std::isnormal(scale.x * scale.y)) {
        picture.whole.forget();
        return false;
    }
    const bool sharpens = picture.wants_sharpening(seen);
    if (sharpens || !picture.whole.matches(measured)) {
        picture.whole.remember(measured);
        const Aabb hull = hull_of(measured);
        // The picture's pixels fall on the screen's, and a clear border lets its edge fade when they later do not.
        const glm::dvec2 to_phase = (seen.upright() ? glm::fract(seen.origin) : glm::dvec2{0}) - picture.offset;
        const double border = picture.effect ? 0 : 1;
        const glm::dvec2 corner = glm::floor(hull.low + to_phase + 1e-3) - border;
        const glm::dvec2 size = glm::max(glm::ceil(hull.high + to_phase - 1e-3) + border - corner, 1.0);
        const glm::dvec2 most =
            picture.effect ? glm::dvec2{picture.view.viewport.size} : glm::dvec2{limits::cache_side};
        picture.painted_whole =
            hull.empty() ? measured.callbacks.empty()
                         : size.x <= most.x && size.y <= most.y && (picture.effect || blends_like_a_picture(measured));
        if (hull.empty() && picture.painted_whole) {
            picture.drop();
        } else if (picture.painted_whole) {
            picture.offset += to_phase - corner;
            Frame& frame = collect_at(picture.offset);
            picture.whole.remember(frame);
            picture.window.forget();
            frame.size = picture.effect ? glm::ivec2{size} : (glm::ivec2{size} + size_step - 1) / size_step * size_step;
            frame.viewport = {{0, 0}, frame.size};
            picture.paint(scene, frame, scene.id_of(scene.branches[scene.order.spaces()[cache].branch].slot));
        }
    }
    const Transform shown = seen * Transform::of(picture.offset, 0, scale).inverse();
    space.axes = {shown.axes[0], shown.axes[1]};
    space.origin = shown.origin;
    return picture.painted_whole;
}

void Traversal::paint_viewport(SceneGraph& scene, std::span<const Run> runs, std::uint32_t cache,
                               CachedPicture& picture, Space& space) {
    Collector::Setup setup = setup_for_picture(collector_.setup);
    const glm::vec2 corner = setup.lens.area;
    setup.lens.camera.origin -= corner;
    setup.lens.area -= glm::vec4{corner, corner};
    inner_->spaces_.place(scene, setup.lens);
    Frame& frame = inner_->collect(scene, setup, runs, cache + 1);
    frame.size = picture.view.viewport.size;
    frame.viewport = {{0, 0}, frame.size};
    if (!picture.window.matches(frame)) {
        picture.window.remember(frame);
        picture.paint(scene, frame, scene.id_of(scene.branches[scene.order.spaces()[cache].branch].slot));
    }
    space.axes = {1, 0, 0, 1};
    space.origin = corner;
}

}  // namespace batchwork
