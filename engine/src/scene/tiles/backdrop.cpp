#include "scene/tiles/backdrop.hpp"

#include "base/access.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/content/quad_writer.hpp"
#include "scene/tiles/tile_view.hpp"

namespace batchwork {
namespace {

/// Its quads are one patch of copies, which is shown as often as the view needs.
constexpr double patch_pixels = 512;
constexpr double most_copies_across = 32;
constexpr int most_patches_out = 24;

class Backdrop final : public Content {
public:
    Backdrop(const Images& images, Image image, glm::bvec2 repeats)
        : images_{images}, image_{image}, repeats_{repeats} {}

    void refresh(const Style& style) override {
        size_ = images_.contains(image_) ? images_.size(image_) : glm::ivec2{1};
        copies_ = glm::mix(glm::dvec2{1}, glm::min(glm::ceil(patch_pixels / size_), most_copies_across), repeats_);
        std::vector<Quad> quads;
        QuadWriter writer{quads, *Access::impl(images_), style};
        const std::uint32_t wraps = (repeats_.x ? quad_flags::wraps_x : 0) | (repeats_.y ? quad_flags::wraps_y : 0);
        ChunkRange{{0, 0}, copies_ - 1.0}.for_each([&](glm::ivec2 copy) {
            writer.part(image_, {{0, 0}, size_}, {glm::dvec2{copy} * size_, size_}, wraps);
        });
        quads_.assign(quads);
    }

    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) override {
        const TileView view{collector, placement};
        collector.needs_a_view |= collector.setup.unbounded;
        if (!view.sees() || collector.setup.unbounded) {
            return;
        }
        const glm::dvec2 patch = copies_ * size_;
        const auto patch_at = [&](glm::dvec2 point) { return whole_below(point / patch) * glm::ivec2{repeats_}; };
        const ChunkRange seen{patch_at(view.area.low), patch_at(view.area.high)};
        (seen & ChunkRange::around(patch_at(view.center), most_patches_out)).for_each([&](glm::ivec2 at) {
            SpanCollector::LazyTransform transform = view.transform_at(glm::dvec2{at} * patch);
            collector.add(quads_, transform, {.owner = slot});
        });
    }

    void add_bounds(const Transform& to_world, Aabb& bounds) override { bounds.add(to_world, {0, 0}, size_); }

    bool shows_at(glm::dvec2 local, Picking picking) override {
        return quads_.size() != 0 && quad_shows_at(quads_[0], *Access::impl(images_),
                                                   glm::mix(local, glm::mod(local, size_), repeats_), picking);
    }

private:
    Images images_;
    Image image_;
    glm::bvec2 repeats_;
    glm::dvec2 size_{1};
    glm::dvec2 copies_{1};
    QuadList quads_;
};

}  // namespace

std::unique_ptr<Content> backdrop_of(const Images& images, Image image, glm::bvec2 repeats) {
    return std::make_unique<Backdrop>(images, image, repeats);
}

}  // namespace batchwork
