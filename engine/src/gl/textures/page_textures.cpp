#include "gl/textures/page_textures.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <optional>
#include <utility>

#include "atlas/layout/compose.hpp"
#include "base/fail.hpp"
#include "base/hash.hpp"
#include "gl/host_state.hpp"
#include "gl/textures/atlas_regions.hpp"

namespace batchwork {
namespace {

std::uint64_t hash_of_cell(const Layout& layout, std::uint32_t image, int layer) {
    const Placement& place = layout.placements[image];
    const Rect rect = layout.rect_of(image);
    const std::array facts{
        layer,     place.cell.at.x, place.cell.at.y, place.cell.size.x, place.cell.size.y,
        rect.at.x, rect.at.y,       rect.size.x,     rect.size.y,       static_cast<int>(place.rotated)};
    return hash_bytes(facts.data(), sizeof facts, layout.images[image].pixels->hash);
}

}  // namespace

void PageTextures::update(const std::shared_ptr<const Layout>& layout, const Binding& binding,
                          std::span<const std::uint32_t> needed, const Targets& targets, FrameStats& stats) {
    if (layout != layout_) {
        const std::vector<AtlasRegion> regions = regions_of(*layout, binding);
        stats.table_bytes += regions_.update(std::as_bytes(std::span{regions}));
        layout_ = layout;
        cells_by_page_ = layout->cells_by_page();
        textures_.resize(binding.textures.size());
        for (std::size_t texture = 0; texture < textures_.size(); ++texture) {
            textures_[texture].current = false;
            if (binding.textures[texture].pages.empty()) {
                textures_[texture] = {};
            }
        }
    }

    std::optional<TransferState> transfer;
    for (const std::uint32_t texture : needed) {
        if (!textures_[texture].current) {
            if (!transfer) {
                transfer.emplace(gl_, TransferState::Direction::upload);
                gl_.ActiveTexture(GL_TEXTURE0 + unit::first_page);
            }
            stats.texture_bytes += upload(textures_[texture], binding.textures[texture]);
        }
        copy_targets(textures_[texture].targets, binding, targets);
    }
}

void PageTextures::copy_pictures(std::span<const std::shared_ptr<const Pass>> passes, const Binding& binding,
                                 const Targets& targets) {
    pictures_.clear();
    for (const std::shared_ptr<const Pass>& pass : passes) {
        if (pass->target.index < layout_->placements.size()) {  // A layout without caches may end before it.
            pictures_.push_back(pass->target.index);
        }
    }
    copy_targets(pictures_, binding, targets);
}

void PageTextures::copy_targets(std::span<const std::uint32_t> images, const Binding& binding, const Targets& targets) {
    std::optional<FramebufferState> restore;
    GlFramebuffer page;
    std::vector<GLuint> mipmapped;
    for (const std::uint32_t image : images) {
        const Placement& place = layout_->placements[image];
        if (place.page == no_index || !textures_[binding.texture_of_image[image]].current) {
            continue;
        }
        Resident& resident = textures_[binding.texture_of_image[image]];
        const auto layer = static_cast<int>(binding.layer_of_page[place.page]);
        const Targets::Target* target = targets.find(image, *layout_->images[image].pixels);
        if (target == nullptr || std::exchange(resident.copied[hash_of_cell(*layout_, image, layer)],
                                               target->drawn_at) == target->drawn_at) {
            continue;
        }
        if (!restore) {
            restore.emplace(gl_);
            page = GlFramebuffer{gl_};
        }
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, page);
        gl_.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, resident.name, 0, layer);
        copy_target(gl_, *target, layout_->rect_of(image), place.cell);
        if (layout_->options.mipmaps > 0 && std::ranges::count(mipmapped, resident.name) == 0) {
            mipmapped.push_back(resident.name);
        }
    }
    for (const GLuint name : mipmapped) {
        gl_.ActiveTexture(GL_TEXTURE0 + unit::first_page);
        gl_.BindTexture(GL_TEXTURE_2D_ARRAY, name);
        gl_.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    }
}

void PageTextures::reallocate(Resident& resident, const Texture& texture) const {
    const int most = get_integer(gl_, GL_MAX_TEXTURE_SIZE);
    if (std::max(texture.size.x, texture.size.y) > most) {
        fail("\"{}\" is on a page of {}x{}, but this device's textures end at {}; use smaller pages or images",
             layout_->images[cells_by_page_[texture.pages[0]][0]].options->name, texture.size.x, texture.size.y, most);
    }
    const auto layers = static_cast<int>(texture.pages.size());
    GlTexture name{gl_};
    gl_.BindTexture(GL_TEXTURE_2D_ARRAY, name);
    gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, layout_->options.mipmaps);
    gl_.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, texture.size.x, texture.size.y, layers, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, nullptr);
    GLint width = 0;
    gl_.GetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &width);
    if (width != texture.size.x) {
        fail("the device has no room for {} pages of {}x{}", layers, texture.size.x, texture.size.y);
    }
    // What was uploaded already is copied on the device.
    if (resident.name != 0) {
        const FramebufferState restore{gl_};
        const GlFramebuffer source{gl_};
        const glm::ivec2 common = glm::min(resident.size, texture.size);
        gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, source);
        for (int layer = 0; layer < std::min(resident.layers, layers); ++layer) {
            gl_.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, resident.name, 0, layer);
            gl_.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, 0, 0, common.x, common.y);
        }
    }
    resident.name = std::move(name);
    resident.size = texture.size;
    resident.layers = layers;
}

std::size_t PageTextures::upload(Resident& resident, const Texture& texture) {
    if (resident.size != texture.size || std::cmp_not_equal(resident.layers, texture.pages.size())) {
        reallocate(resident, texture);
    }
    gl_.BindTexture(GL_TEXTURE_2D_ARRAY, resident.name);
    std::size_t bytes = 0;
    std::vector<std::uint64_t> cells;
    std::vector<Color> pixels;
    resident.targets.clear();
    for (int layer = 0; layer < resident.layers; ++layer) {
        for (const std::uint32_t image : cells_by_page_[texture.pages[layer]]) {
            cells.push_back(hash_of_cell(*layout_, image, layer));
            if (layout_->images[image].pixels->origin == Pixels::Origin::target) {
                resident.targets.push_back(image);
            }
            // A cached group's picture is copied in before any frame shows it.
            if (layout_->images[image].pixels->origin <= Pixels::Origin::target &&
                !std::ranges::binary_search(resident.cells, cells.back())) {
                const Rect& cell = layout_->placements[image].cell;
                pixels.resize(std::max(pixels.size(), area_of(cell.size)));
                compose_cell(*layout_, image, {}, pixels.data(), cell.size.x);
                gl_.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, cell.at.x, cell.at.y, layer, cell.size.x, cell.size.y, 1,
                                  GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
                bytes += area_of(cell.size) * sizeof(Color);
            }
        }
    }
    std::ranges::sort(cells);
    resident.cells = std::move(cells);
    std::erase_if(resident.copied,
                  [&](const auto& copy) { return !std::ranges::binary_search(resident.cells, copy.first); });
    resident.current = true;

    const GLint filter = texture.nearest ? GL_NEAREST : GL_LINEAR;
    const GLint mipmap_filter = texture.nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
    gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, filter);
    gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                      layout_->options.mipmaps > 0 ? mipmap_filter : filter);
    if (layout_->options.mipmaps > 0) {
        gl_.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    }
    return bytes;
}

}  // namespace batchwork
