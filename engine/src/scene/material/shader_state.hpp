#pragma once

#include <chrono>
#include <filesystem>
#include <vector>

#include "batchwork/material.hpp"
#include "frame/material_table.hpp"

namespace batchwork {

/// A value that a shader declares. Each has a vec4 of the table.
struct Uniform {
    enum class Type : std::uint8_t { number, whole, flag, vec2, vec3, vec4, texture };

    std::string name;
    Type type;
};

/// What `Shader` handles share.
struct ShaderState {
    std::shared_ptr<const ShaderSource> source;
    std::vector<Uniform> uniforms;  ///< Of every version so far: a value keeps its place when the file changes.
    std::filesystem::path file;
    std::filesystem::file_time_type saved_at;
    std::chrono::steady_clock::time_point checked_at;

    /// Makes `text` the newest version. If it is not usable, the version says why.
    void read(std::string_view text, std::string name);
    /// Reads the file again if it was saved. It looks a few times a second at most.
    void follow_file();
};

/// What `Material` handles share.
struct MaterialState {
    std::shared_ptr<ShaderState> shader;
    std::vector<glm::vec4> values;  ///< By uniform, as far as any is set.
    std::vector<Image> textures;
    std::uint64_t version = 0;
};

}  // namespace batchwork
