#include "scene/content/sprite_array.hpp"

#include <algorithm>
#include <array>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "scene/content/quad_queries.hpp"
#include "scene/content/sprite_geometry.hpp"
#include "scene/graph/dirty_flags.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork {

void SpriteArray::resize(std::size_t count) {
    if (count > limits::instances) {
        fail("{} sprites in bulk are more than the limit of {}", count, limits::instances);
    }
    if (count > positions.size()) {
        const std::size_t padded = (count + quads_per_packet - 1) / quads_per_packet * quads_per_packet;
        const auto grow = [padded](auto&... columns) { (columns.resize(padded), ...); };
        grow(positions, rotations, scales, anchors, colors, images, flags);
        // `take_flags` reads the flags of two blocks at a time.
        moved.resize((padded / quads_per_block / 2 + 1) * 2 * packets_per_block);
        changed.resize(moved.size());
    }
    size_ = count;
}

void SpriteArray::mark_all_changed() {
    std::ranges::fill(changed, detail::DirtyFlag::dirty);
}

bool SpriteArray::shows_reshaped_image(ChangeJournal::Cursor since) const {
    const ChangeJournal& journal = Access::impl(all_images)->journal();
    return std::ranges::any_of(
        images, [&](Image image) { return journal.changed_since(since, ImageChange::shape, image.index); });
}

void SpriteArray::write_part(Part& part, std::uint32_t first, std::uint32_t count) {
    const ImageStore& store = *Access::impl(all_images);
    std::array<glm::vec2, quads_per_block> directions;
    compute_directions(&rotations[first], directions.data(),
                       (count + quads_per_packet - 1) / quads_per_packet * quads_per_packet);
    const ImageShape unit_square{{0, 0, 1, 1}, {1, 1}};
    std::array<QuadCommand, quads_per_block> commands;
    part.offsets.resize(count);
    std::uint32_t quads = 0;
    for (std::uint32_t i = first; i < first + count; ++i) {
        const bool solid = (flags[i] & quad_flags::solid) != 0;
        if (!solid && !contains(store.entries(), images[i])) {
            continue;
        }
        const ImageShape& shape = solid ? unit_square : store.shapes()[images[i].index];
        const SpriteGeometry geometry =
            sprite_geometry(to_float4(covered_part(shape, material)), to_float4(shape.size), to_float4(anchors[i]),
                            Axes::of(to_float4(scales[i]), to_float4(directions[i - first])));
        const std::uint32_t all_flags = flags[i] | (solid ? 0 : quad_flags::of(images[i].index, Blend::normal)) |
                                        (material != 0 ? quad_flags::has_material : 0);
        part.offsets[quads] = to_point(geometry.offset);
        commands[quads++] = {positions[i] + to_point(geometry.offset),
                             geometry.sides.x_axis(),
                             geometry.sides.y_axis(),
                             {pack(colors[i]), all_flags}};
    }
    part.sprites = count;
    part.quads = quads;
    if (quads != 0 && material != 0) {
        std::array<QuadDetail, quads_per_block> details;
        details.fill({.material = material});
        part.block.assign(std::span{commands}.first(quads), details.data());
    } else if (quads != 0) {
        part.block.assign(std::span{commands}.first(quads), nullptr);
    }
}

void SpriteArray::update() {
    parts_.resize(std::max<std::size_t>(parts_.size(), (size_ + quads_per_block - 1) / quads_per_block));
    std::uint64_t moved_packets = 0;
    std::uint64_t changed_packets = 0;
    for (std::uint32_t index = 0; index < parts_.size(); ++index) {
        moved_packets =
            index % 2 == 0 ? take_flags(&moved[index * packets_per_block]) : moved_packets >> packets_per_block;
        changed_packets =
            index % 2 == 0 ? take_flags(&changed[index * packets_per_block]) : changed_packets >> packets_per_block;
        Part& part = parts_[index];
        const std::uint32_t first = index * quads_per_block;
        const std::uint32_t count = std::min(quads_per_block, size_ - std::min(size_, first));
        const bool any_moved = static_cast<PacketMask>(moved_packets) != 0;
        if (count == 0) {
            part.sprites = part.quads = 0;
        } else if (count != part.sprites || static_cast<PacketMask>(changed_packets) != 0 ||
                   (any_moved && part.quads != count)) {
            write_part(part, first, count);
        } else if (any_moved) {
            part.block.move(static_cast<PacketMask>(moved_packets), &positions[first], part.offsets.data());
        }
    }
}

void SpriteArray::collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) {
    update();
    SpanCollector::LazyTransform transform = collector.transform_of(placement);
    transform.value.snaps = collector.setup.view.snaps ? 1 : 0;
    const SpanCollector::Source source{.owner = slot, .may_skip_culling = size_ >= SpanCollector::many_quads};
    for (const Part& part : parts_) {
        if (part.quads != 0) {
            collector.add(part.block, 0, part.quads, transform, source);
        }
    }
}

void SpriteArray::add_bounds(const Transform& to_world, Aabb& bounds) {
    update();
    for (const Part& part : parts_) {
        for (std::uint32_t i = 0; i < part.quads; ++i) {
            add_quad_bounds(part.block[i], *Access::impl(all_images), to_world, bounds);
        }
    }
}

bool SpriteArray::shows_at(glm::dvec2 local, Picking picking) {
    update();
    for (const Part& part : parts_) {
        for (std::uint32_t i = 0; i < part.quads; ++i) {
            if (quad_shows_at(part.block[i], *Access::impl(all_images), local, picking)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace batchwork
