#include "scene/content/instance_rows.hpp"

#include <tuple>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "scene/content/bulk_content.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/traverse/collector.hpp"

namespace batchwork {
namespace {

using detail::Mark;

class InstancesContent : public BulkContent {
public:
    explicit InstancesContent(std::shared_ptr<InstanceRows> rows) : BulkContent{rows->images}, rows_{std::move(rows)} {
        rows_->has_node = true;
    }
    ~InstancesContent() override { rows_->has_node = false; }

    void refresh(const Style& style) override { rows_->restyle(style); }
    void collect(Collector& collector, const Placed& placed, std::uint32_t slot) override {
        collector.open_keep(Keep::Kind::instances, slot);
        BulkContent::collect(collector, placed, slot);
        collector.close_keep();
    }

private:
    const Quads& settled() override { return rows_->settled(); }
    const Quads& glimpsed() override {
        auto marks = std::tie(rows_->rows.moved, rows_->rows.reshaped, rows_->swapped, rows_->any_swapped);
        const auto open = std::tuple{rows_->rows.moved, rows_->rows.reshaped, rows_->swapped, rows_->any_swapped};
        settled();
        marks = open;
        return rows_->rows;
    }

    std::shared_ptr<InstanceRows> rows_;
};

}  // namespace

void InstanceRows::resize(std::size_t count) {
    check_bulk_size(count);
    const std::size_t before = shown.size();
    shown.resize(count, first_image_);
    rows.resize(count);
    swapped.resize(rows.lines.size());
    for (std::size_t row = std::min(before, count); row < rows.size() && before != count; ++row) {
        rows.position[row] = {0, 0};
        rows.rotation[row] = 0;
        rows.scale[row] = {1, 1};
        rows.color[row] = {};
        swapped[row / line_rows] = Mark::dirty;
    }
    any_swapped = true;
}

std::size_t InstanceRows::mark(std::vector<Mark>& marks, std::size_t first, std::size_t count) const {
    if (first > shown.size() || (count != std::dynamic_extent && count > shown.size() - first)) {
        fail("there are {} instances, so the span from {} does not fit", shown.size(), first);
    }
    count = std::min(count, shown.size() - first);
    if (count != 0) {
        std::fill(marks.begin() + first / line_rows, marks.begin() + (first + count - 1) / line_rows + 1, Mark::dirty);
    }
    return count;
}

void InstanceRows::restyle(const Style& style) {
    if (std::exchange(style_, style) != style || any_reshaped(rows, *Access::impl(images), settled_at_)) {
        std::ranges::fill(swapped, Mark::dirty);
        any_swapped = true;
    }
}

const Quads& InstanceRows::settled() {
    ImageStore& store = *Access::impl(images);
    for (std::uint32_t line = 0; any_swapped && line < swapped.size(); ++line) {
        if (std::exchange(swapped[line], Mark::clean) == Mark::dirty) {
            for (std::uint32_t row = line * line_rows; row < (line + 1) * line_rows; ++row) {
                const bool drawn = row < shown.size() && contains(store.entries(), shown[row]);
                rows.look[row] = drawn ? look::of(shown[row].index, style_.blend) : look::blank;
                rows.anchor[row] = style_.anchor;
                rows.set_material(row, style_.material);
            }
            rows.reshaped[line] = Mark::dirty;
        }
    }
    any_swapped = false;
    rows.settle(store);
    settled_at_ = store.tick();
    return rows;
}

std::unique_ptr<Content> content_showing(const Instances& instances, const Images& images) {
    if (Access::impl(Access::impl(instances)->images) != Access::impl(images)) {
        fail("the instances were made with other Images than the scene");
    }
    if (Access::impl(instances)->has_node) {
        fail("another node shows these instances; remove it first");
    }
    return std::make_unique<InstancesContent>(Access::impl(instances));
}

Instances::Instances(const Images& images, Image image, std::size_t count)
    : impl_{std::make_shared<InstanceRows>(images, image)} {
    Access::impl(images)->at(image);
    resize(count);
}

std::size_t Instances::size() const {
    return impl_->shown.size();
}

void Instances::resize(std::size_t count) {
    impl_->resize(count);
}

std::span<glm::vec2> Instances::positions(std::size_t first, std::size_t count) {
    return impl_->open(impl_->rows.position, impl_->rows.moved, first, count);
}

std::span<float> Instances::rotations(std::size_t first, std::size_t count) {
    return impl_->open(impl_->rows.rotation, impl_->rows.reshaped, first, count);
}

std::span<glm::vec2> Instances::scales(std::size_t first, std::size_t count) {
    return impl_->open(impl_->rows.scale, impl_->rows.reshaped, first, count);
}

std::span<Color> Instances::colors(std::size_t first, std::size_t count) {
    return impl_->open(impl_->rows.color, impl_->rows.reshaped, first, count);
}

std::span<Image> Instances::images(std::size_t first, std::size_t count) {
    impl_->any_swapped = true;
    return impl_->open(impl_->shown, impl_->swapped, first, count);
}

}  // namespace batchwork
