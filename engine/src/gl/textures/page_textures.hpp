#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "gl/context.hpp"
#include "gl/textures/table.hpp"
#include "gl/textures/targets.hpp"

namespace batchwork {

/// The device's copy of a layout, through its successive versions. A texture is uploaded when a frame first needs
/// it, and after that only the cells that change. Use it within a `DrawState`.
class PageTextures {
public:
    explicit PageTextures(const Gl& gl) : gl_{gl}, regions_{gl} {}

    /// Makes `needed`, textures of `binding`, ready to draw from.
    void update(const std::shared_ptr<const Layout>& layout, const Binding& binding,
                std::span<const std::uint32_t> needed, const Targets& targets, FrameStats& stats);
    /// Copies the pictures of these passes onto their pages, if they were drawn since the last time. `update` does
    /// the same for users' targets.
    void copy_pictures(std::span<const std::shared_ptr<const Pass>> passes, const Binding& binding,
                       const Targets& targets);
    void bind_regions(GLuint unit) { regions_.bind(unit); }

    GLuint name(std::uint32_t texture) const { return textures_[texture].name; }

private:
    struct Resident {
        GlTexture name;
        glm::ivec2 size{};
        int layers = 0;
        std::vector<std::uint64_t> cells;         ///< A hash of the place and content of each cell it holds, sorted.
        std::map<std::uint64_t, Version> copied;  ///< By such a hash, when the target in that cell was drawn.
        std::vector<std::uint32_t> targets;       ///< The indices of the users' targets on it.
        bool current = false;
    };

    void copy_targets(std::span<const std::uint32_t> images, const Binding& binding, const Targets& targets);
    void reallocate(Resident& resident, const Texture& texture) const;
    std::size_t upload(Resident& resident, const Texture& texture);

    const Gl& gl_;
    std::shared_ptr<const Layout> layout_;
    std::vector<std::vector<std::uint32_t>> cells_by_page_;
    std::vector<Resident> textures_;
    Table regions_;
    std::vector<std::uint32_t> pictures_;
};

}  // namespace batchwork
