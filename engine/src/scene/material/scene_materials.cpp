#include "scene/material/scene_materials.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/hash.hpp"

namespace batchwork {

void check_samplers(const Material& material, const ImageStore& images) {
    const MaterialState* state = Access::impl(material).get();
    for (std::size_t place = 0; state != nullptr && place < state->textures.size(); ++place) {
        if (state->textures[place] && !images.has_issued(state->textures[place])) {
            fail("{}: the image for \"{}\" belongs to other Images than the scene", state->shader->source->name,
                 state->shader->uniforms[place].name);
        }
    }
}

std::uint32_t SceneMaterials::acquire(const Material& material) {
    if (!material) {
        return 0;
    }
    const auto [found, is_new] =
        index_of_.try_emplace(Access::impl(material).get(), free_.empty() ? uses_.size() : free_.back());
    if (is_new) {
        if (free_.empty()) {
            uses_.emplace_back();
        } else {
            free_.pop_back();
        }
        uses_[found->second] = {material};
        stale_ = true;
    }
    ++uses_[found->second].nodes;
    return found->second;
}

void SceneMaterials::release(std::uint32_t index) {
    if (index != 0 && --uses_[index].nodes == 0) {
        index_of_.erase(Access::impl(uses_[index].material).get());
        uses_[index] = {};
        free_.push_back(index);
        stale_ = true;
    }
}

void SceneMaterials::update(const ImageStore& images) {
    if (changed(images)) {
        stale_ = true;
        std::ranges::for_each(uses_, [&](const Use& use) { check_samplers(use.material, images); });
        stale_ = false;
        if (table_.use_count() != 1) {
            table_ = std::make_shared<MaterialTable>();
        }
        fill(*table_, images);
        find_alike(*table_);
        table_->version = current_version();
    }
}

bool SceneMaterials::changed(const ImageStore& images) {
    bool any = std::exchange(stale_, false);
    for (Use& use : uses_) {
        any |= use.material &&
               std::exchange(use.version, Access::impl(use.material)->version) != Access::impl(use.material)->version;
    }
    for (std::size_t shader = 1; shader < shaders_.size(); ++shader) {
        shaders_[shader]->follow_file();
        any |= shaders_[shader]->source != table_->shaders[shader];
    }
    return any || (table_ && !std::ranges::all_of(table_->textures,
                                                  [&](Image image) { return contains(images.entries(), image); }));
}

void SceneMaterials::fill(MaterialTable& table, const ImageStore& images) {
    shaders_.assign(1, nullptr);
    table.shaders.assign(1, nullptr);
    table.entries.assign(uses_.size(), {});
    table.textures.clear();
    table.stride = 1;
    for (std::size_t index = 1; index < uses_.size(); ++index) {
        if (const MaterialState* material = Access::impl(uses_[index].material).get()) {
            table.entries[index].shader = std::ranges::find(shaders_, material->shader) - shaders_.begin();
            if (table.entries[index].shader == shaders_.size()) {
                shaders_.push_back(material->shader);
                table.shaders.push_back(material->shader->source);
                table.stride = std::max<std::uint32_t>(table.stride, material->shader->uniforms.size());
            }
        }
    }
    table.values.assign(uses_.size() * table.stride, glm::vec4{MaterialTable::unset});
    for (std::size_t index = 1; index < uses_.size(); ++index) {
        if (const MaterialState* material = Access::impl(uses_[index].material).get()) {
            glm::vec4* values = &table.values[index * table.stride];
            std::ranges::copy(material->values, values);
            for (const Image image : material->textures) {
                if (contains(images.entries(), image)) {
                    values->x = static_cast<float>(table.textures.emplace_back(image).index);
                }
                ++values;
            }
        }
    }
    std::ranges::sort(table.textures, {}, &Image::index);
    table.textures.erase(std::ranges::unique(table.textures).begin(), table.textures.end());
}

void SceneMaterials::find_alike(MaterialTable& table) {
    const auto values_of = [&](std::uint32_t index) {
        return std::span{table.values}.subspan(std::size_t{index} * table.stride, table.stride);
    };
    by_hash_.clear();
    for (std::uint32_t index = 1; index < uses_.size(); ++index) {
        by_hash_.emplace_back(
            hash_bytes(values_of(index).data(), values_of(index).size_bytes(), table.entries[index].shader), index);
    }
    std::ranges::sort(by_hash_);
    std::uint32_t first = 0;
    for (const auto& [hash, index] : by_hash_) {
        first = first != 0 && table.entries[first].shader == table.entries[index].shader &&
                        std::ranges::equal(values_of(first), values_of(index))
                    ? first
                    : index;
        table.entries[index].alike = first;
    }
}

}  // namespace batchwork
