#include "scene/content/instances.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "scene/content/sprite_array.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork {

/// Finds what is written to one column through spans that outlive a frame.
template <class T>
class ColumnWatch {
public:
    ColumnWatch(std::vector<T>& column, std::vector<detail::DirtyFlag>& dirty) : column_{column}, dirty_{dirty} {}

    /// Sets the dirty flags of that part, which must exist.
    InstanceSpan<T> open(std::size_t first, std::size_t count) {
        if (count != 0) {
            const std::size_t end = (first + count - 1) / quads_per_packet + 1;
            std::fill(dirty_.begin() + first / quads_per_packet, dirty_.begin() + end, detail::DirtyFlag::dirty);
            first_packet_ = std::min(first_packet_, first / quads_per_packet);
            end_packet_ = std::max(end_packet_, end);
        }
        return Access::make<InstanceSpan<T>>(std::span{column_}.subspan(first, count), has_escaped_);
    }

    /// Sets the dirty flags of the packets that have changed since the last call, if any span may still be in use.
    void find_writes() {
        const bool is_in_use = has_escaped_.use_count() != 1 || *has_escaped_;
        // A span that was in use at the last call may have been written to before it ended.
        if (std::exchange(was_in_use_, is_in_use) || is_in_use) {
            compare_with_seen();
        }
        if (!is_in_use) {
            forget_spans();
        }
    }

    /// A query ends no span, because a reference into one may be written through until the next frame.
    void find_writes_so_far() {
        was_in_use_ = true;
        compare_with_seen();
    }

    void forget_spans() {
        *has_escaped_ = false;
        first_packet_ = SIZE_MAX;
        end_packet_ = 0;
    }

private:
    void compare_with_seen() {
        seen_.resize(std::max(seen_.size(), end_packet_ * quads_per_packet));
        for (std::size_t packet = first_packet_; packet < end_packet_; ++packet) {
            const std::size_t first = packet * quads_per_packet;
            const auto bytes =
                std::as_bytes(std::span{&column_[first], quads_per_packet});  // As bytes, a NaN equals itself.
            if (std::memcmp(bytes.data(), static_cast<const void*>(&seen_[first]), bytes.size()) != 0) {
                std::copy_n(&column_[first], quads_per_packet, &seen_[first]);
                dirty_[packet] = detail::DirtyFlag::dirty;
            }
        }
    }

    std::vector<T>& column_;
    std::vector<detail::DirtyFlag>& dirty_;
    std::shared_ptr<bool> has_escaped_ = std::make_shared<bool>();
    std::size_t first_packet_ = SIZE_MAX;  ///< These two take in every span that may be in use.
    std::size_t end_packet_ = 0;
    bool was_in_use_ = false;
    std::vector<T> seen_;
};

/// What `Instances` handles share.
class InstanceState : public SpriteArray {
public:
    InstanceState(const Images& shared_images, Image image) : SpriteArray{shared_images}, first_image_{image} {}

    void resize_with_defaults(std::size_t count) {
        const std::size_t before = size();
        if (count > positions.capacity()) {  // Moving the columns ends every span, but what was written through them
                                             // must still be found.
            for_each_watch([](auto& watch) {
                watch.find_writes();
                watch.forget_spans();
            });
        }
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

    /// The part of a column that a user asks for. Throws if it is not all there.
    template <class T>
    InstanceSpan<T> open(ColumnWatch<T>& watch, std::size_t first, std::size_t count) {
        if (first > size() || (count != std::dynamic_extent && count > size() - first)) {
            fail("there are {} instances, so the span from {} does not fit", size(), first);
        }
        return watch.open(first, std::min(count, size() - first));
    }

    /// Takes in what was written through spans that were kept.
    InstanceState& for_frame() {
        for_each_watch([](auto& watch) { watch.find_writes(); });
        return *this;
    }
    InstanceState& for_query() {
        for_each_watch([](auto& watch) { watch.find_writes_so_far(); });
        return *this;
    }

    ColumnWatch<glm::vec2> position_watch{positions, moved};
    ColumnWatch<float> rotation_watch{rotations, changed};
    ColumnWatch<glm::vec2> scale_watch{scales, changed};
    ColumnWatch<Color> color_watch{colors, changed};
    ColumnWatch<Image> image_watch{images, changed};
    bool has_node = false;

private:
    template <class Visit>
    void for_each_watch(const Visit& visit) {
        [&](auto&... watches) { (visit(watches), ...); }(position_watch, rotation_watch, scale_watch, color_watch,
                                                         image_watch);
    }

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
    bool shows_reshaped_image(ChangeJournal::Cursor since) const override {
        return state_->shows_reshaped_image(since);
    }
    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) override {
        collector.open_retained(RetainedGroup::Kind::instances, slot);
        state_->for_frame().collect(collector, placement, slot);
        collector.close_retained();
    }
    void add_bounds(const Transform& to_world, Aabb& bounds) override {
        state_->for_query().add_bounds(to_world, bounds);
    }
    bool shows_at(glm::dvec2 local, Picking picking) override { return state_->for_query().shows_at(local, picking); }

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

InstanceSpan<glm::vec2> Instances::positions(std::size_t first, std::size_t count) {
    return impl_->open(impl_->position_watch, first, count);
}

InstanceSpan<float> Instances::rotations(std::size_t first, std::size_t count) {
    return impl_->open(impl_->rotation_watch, first, count);
}

InstanceSpan<glm::vec2> Instances::scales(std::size_t first, std::size_t count) {
    return impl_->open(impl_->scale_watch, first, count);
}

InstanceSpan<Color> Instances::colors(std::size_t first, std::size_t count) {
    return impl_->open(impl_->color_watch, first, count);
}

InstanceSpan<Image> Instances::images(std::size_t first, std::size_t count) {
    return impl_->open(impl_->image_watch, first, count);
}

}  // namespace batchwork
