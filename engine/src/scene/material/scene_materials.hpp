#pragma once

#include <unordered_map>

#include "image/image_store.hpp"
#include "scene/material/shader_state.hpp"

namespace batchwork {

/// Throws if the material samples an image of other `Images`. One that was removed is allowed, and reads white.
void check_samplers(const Material& material, const ImageStore& images);

/// Numbers the materials that a scene's nodes use, and keeps their table up to date. 0 stands for none.
class SceneMaterials {
public:
    /// Each `acquire` is matched by a `release`.
    std::uint32_t acquire(const Material& material);
    void release(std::uint32_t index);
    Material at(std::uint32_t index) const { return index == 0 ? Material{} : uses_[index].material; }

    /// Rebuilds the table if a material, a shader's file or a sampled image has changed.
    void update(const ImageStore& images);
    /// Null if the scene never had a material.
    std::shared_ptr<const MaterialTable> table() const { return table_; }

private:
    struct Use {
        Material material;
        std::uint32_t nodes = 0;
        std::uint64_t version = 0;
    };

    bool changed(const ImageStore& images);
    void fill(MaterialTable& table, const ImageStore& images);
    void find_alike(MaterialTable& table);

    std::vector<Use> uses_ = std::vector<Use>(1);
    std::vector<std::uint32_t> free_;
    std::unordered_map<const MaterialState*, std::uint32_t> index_of_;
    std::vector<std::shared_ptr<ShaderState>> shaders_;  ///< As in the table.
    std::shared_ptr<MaterialTable> table_;
    bool stale_ = false;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> by_hash_;
};

}  // namespace batchwork
