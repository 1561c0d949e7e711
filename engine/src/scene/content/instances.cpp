#include "scene/content/instances.hpp"

#include <algorithm>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "scene/content/sprite_array.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork {

/// What `Instances` handles share.
class InstanceState : public SpriteArray {
public:
    InstanceState(const Images& shared_images, Image image) : SpriteArray{shared_images}, first_image_{image} {}

    void resize_with_defaults(std::size_t count) {
        const std::size_t before = size();
        resize(count);
        for (std::size_t i = before; i < count; ++i) {
            positions[i] = {0, 0};
            rotations[i] = 0;
            scales[i] = {1, 1};
            colors[i] = {};
            images[i] = first_image_;
            anchors[i] = style_.anchor;
            flags[i] = static_cast<std::uint32_t>(style_.blend);
            changed[i / quads_per_packet] = detail::DirtyFlag::dirty;
        }
    }

    void restyle(const Style& style) {
        style_ = style;
        material = style.material;
        std::ranges::fill(anchors, style.anchor);
        std::ranges::fill(flags, static_cast<std::uint32_t>(style.blend));
        mark_all_changed();
    }

    /// The part of a column that a user asks for, with its dirty flags set. Throws if it is not all there.
    template <class T>
    std::span<T> open(std::vector<T>& column, std::vector<detail::DirtyFlag>& dirty, std::size_t first,
                      std::size_t count) {
        if (first > size() || (count != std::dynamic_extent && count > size() - first)) {
            fail("there are {} instances, so the span from {} does not fit", size(), first);
        }
        count = std::min(count, size() - first);
        if (count != 0) {
            std::fill(dirty.begin() + first / quads_per_packet,
                      dirty.begin() + (first + count - 1) / quads_per_packet + 1, detail::DirtyFlag::dirty);
        }
        return std::span{column}.subspan(first, count);
    }

    bool has_node = false;

private:
    Image first_image_;
    Style style_;
};

namespace {

class InstancesContent : public Content {
public:
    explicit InstancesContent(std::shared_ptr<InstanceState> state) : state_{std::move(state)} {
        state_->has_node = true;
    }
    ~InstancesContent() override { state_->has_node = false; }

    void refresh(const Style& style) override { state_->restyle(style); }
    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) override {
        collector.open_retained(RetainedGroup::Kind::instances, slot);
        state_->collect(collector, placement, slot);
        collector.close_retained();
    }
    void add_bounds(const Transform& to_world, Aabb& bounds) override { state_->add_bounds(to_world, bounds); }
    bool shows_at(glm::dvec2 local, Picking picking) override { return state_->shows_at(local, picking); }

private:
    std::shared_ptr<InstanceState> state_;
};

}  // namespace

std::unique_ptr<Content> content_showing(const Instances& instances, const Images& images) {
    const std::shared_ptr<InstanceState>& state = Access::impl(instances);
    if (state->all_images.identity() != images.identity()) {
        fail("the instances were made with other Images than the scene");
    }
    if (state->has_node) {
        fail("another node shows these instances; remove it first");
    }
    return std::make_unique<InstancesContent>(state);
}

Instances::Instances(const Images& images, Image image, std::size_t count)
    : impl_{std::make_shared<InstanceState>(images, image)} {
    Access::impl(images)->at(image);
    resize(count);
}

std::size_t Instances::size() const {
    return impl_->size();
}

void Instances::resize(std::size_t count) {
    impl_->resize_with_defaults(count);
}

std::span<glm::vec2> Instances::positions(std::size_t first, std::size_t count) {
    return impl_->open(impl_->positions, impl_->moved, first, count);
}

std::span<float> Instances::rotations(std::size_t first, std::size_t count) {
    return impl_->open(impl_->rotations, impl_->changed, first, count);
}

std::span<glm::vec2> Instances::scales(std::size_t first, std::size_t count) {
    return impl_->open(impl_->scales, impl_->changed, first, count);
}

std::span<Color> Instances::colors(std::size_t first, std::size_t count) {
    return impl_->open(impl_->colors, impl_->changed, first, count);
}

std::span<Image> Instances::images(std::size_t first, std::size_t count) {
    return impl_->open(impl_->images, impl_->changed, first, count);
}

}  // namespace batchwork
