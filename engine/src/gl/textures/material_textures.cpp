#include "gl/textures/material_textures.hpp"

#include <algorithm>
#include <utility>

#include "atlas/layout/layout_update.hpp"
#include "atlas/layout/packing.hpp"
#include "base/fail.hpp"

namespace batchwork {

void MaterialTextures::update(const MaterialTable& table, const ImageStore& images, const Targets& targets,
                              FrameStats& stats) {
    if (values_version_ != table.version) {
        stats.table_bytes += values_.update(std::as_bytes(std::span{table.values}));
        values_version_ = table.version;
    }
    if (!layout_ || table.textures != laid_out_ ||
        (!laid_out_.empty() && images.journal().any_since(images_seen_, ImageChange::entry))) {
        lay_out(table, images);
    }
    textures_.update(layout_, layout_->arrays, {&texture_, texture_ == no_index ? 0U : 1U}, targets, stats);
}

void MaterialTextures::bind() {
    values_.bind(unit::values);
    textures_.bind_regions(unit::extra_regions);
    gl_.ActiveTexture(GL_TEXTURE0 + unit::extras);
    gl_.BindTexture(GL_TEXTURE_2D_ARRAY, texture_ == no_index ? 0 : textures_.name(texture_));
}

void MaterialTextures::lay_out(const MaterialTable& table, const ImageStore& images) {
    ImageList used(table.textures.empty() ? 0 : images.entries().size());
    AtlasOptions options;
    for (const Image image : table.textures) {
        if (contains(images.entries(), image)) {
            const glm::ivec2 size = (used[image.index] = images.at(image)).pixels->bitmap.size;
            options.page_size = std::max({options.page_size, size.x, size.y});
        }
    }
    if (!layout_ || used != layout_->images) {
        const bool extends =
            layout_ && layout_->options.page_size >= options.page_size && used.size() >= layout_->images.size();
        Layout layout = extends ? *layout_ : empty_layout({}, {"materials", Strategy::Kind::single}, options);
        FreeSpaceCache free_space_cache;
        update_layout(layout, std::move(used), free_space_cache);
        if (layout.arrays.textures_in_use > 1) {
            fail("the images that materials sample take more pages than one array texture holds");
        }
        const auto texture =
            std::ranges::find_if(layout.arrays.textures, [](const Texture& it) { return !it.pages.empty(); });
        texture_ = texture == layout.arrays.textures.end() ? no_index : texture - layout.arrays.textures.begin();
        layout_ = std::make_shared<const Layout>(std::move(layout));
    }
    laid_out_ = table.textures;
    images_seen_ = ChangeJournal::now();
}

}  // namespace batchwork
