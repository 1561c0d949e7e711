#include "gl/textures/material_textures.hpp"

#include <map>

#include "atlas/layout/packing.hpp"
#include "base/fail.hpp"

namespace batchwork {
namespace {

/// Its pages may be as large as the device allows, so that no image needs a texture of its own.
Layout layout_for_materials(const ImageStore& images) {
    Layout layout = empty_layout({}, {"materials", Strategy::Kind::single}, {.page_size = images.longest_texture_side});
    layout.needs_one_array = true;
    layout.bind();
    return layout;
}

}  // namespace

MaterialTextures::MaterialTextures(const Gl& gl, const ImageStore& images)
    : gl_{gl}, layout_{layout_for_materials(images)}, textures_{gl} {}

void MaterialTextures::update(const MaterialTable& table, const ImageStore& images, const Targets& targets,
                              Fences& fences, FrameStats& stats) {
    if (values_version_ != table.version) {
        values_version_ = 0;
        stats.table_bytes += values_.load(gl_, fences, std::as_bytes(std::span{table.values}));
        values_version_ = table.version;
    }
    values_.keep(fences);
    if (images.journal().advance(images_seen_, ImageChange::entry) || table.textures != laid_out_) {
        follow_images(table, images);
    }
    if (layout_.arrays.textures_in_use > layout_.arrays.shared_textures().size() ||
        layout_.arrays.textures_in_use > 1) {
        fail("the images that materials sample do not fit in one of this device's array textures");
    }
    textures_.update({layout_, layout_.arrays, images, targets}, layout_.arrays.shared_textures(), stats);
}

void MaterialTextures::bind(GLuint placeholder) const {
    const std::span<const std::uint32_t> array = layout_.arrays.shared_textures();
    values_.bind(unit::values);
    textures_.bind_regions(unit::extra_regions);
    gl_.ActiveTexture(GL_TEXTURE0 + unit::extras);
    gl_.BindTexture(GL_TEXTURE_2D_ARRAY, array.empty() ? placeholder : textures_.name(array.front()));
}

void MaterialTextures::follow_images(const MaterialTable& table, const ImageStore& images) {
    std::map<std::uint32_t, ImageEntry> wanted;
    for (const Image image : laid_out_) {
        wanted[image.index] = {};
    }
    for (const Image image : table.textures) {
        wanted[image.index] = contains(images.entries(), image) ? images.at(image) : ImageEntry{};
    }
    std::vector<ImageEdit> edits;
    edits.reserve(wanted.size());
    for (auto& [image, entry] : wanted) {
        edits.push_back({image, std::move(entry)});
    }
    editor_.apply(layout_, edits);
    laid_out_ = table.textures;
}

}  // namespace batchwork
