#pragma once

#include <glm/vec4.hpp>
#include <memory>
#include <string>
#include <vector>

#include "base/version.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

/// One version of a user's shader, ready to compile. It never changes.
struct ShaderSource {
    std::string name;
    std::string original;  ///< As the user wrote it.
    std::string glsl;      ///< Line for line the same, and then `bw_shade`, which fetches the values.
    std::string error;     ///< Why this version cannot be used, if that is known without a compiler.
    std::shared_ptr<const ShaderSource> previous;  ///< The version to run if this one does not compile.
    /// Its result may depend on where on the screen it runs, in this version or one that it may fall back on.
    bool depends_on_screen = false;
};

/// The materials of one scene at one moment, by `QuadDetail::material`. Entry 0 and shader 0 stand for none.
struct MaterialTable {
    /// In `values`, where a material leaves a value at the shader's default. shaders/material.glsl knows it too.
    static constexpr float unset = 3e38F;

    struct Entry {
        std::uint32_t shader = 0;
        std::uint32_t alike = 0;  ///< The first entry with this shader and these values.
    };

    std::vector<Entry> entries;
    std::vector<std::shared_ptr<const ShaderSource>> shaders;
    std::uint32_t stride = 1;       ///< Values for each entry.
    std::vector<glm::vec4> values;  ///< A texture is the index of its image.
    std::vector<Image> textures;    ///< Each once, by rising index.
    Version version = 0;
};

}  // namespace batchwork
