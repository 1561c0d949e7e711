#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <string>
#include <string_view>

#include "batchwork/api.hpp"
#include "batchwork/color.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

struct ShaderState;
struct MaterialState;

/// A user's fragment shader, in GLSL 3.30. It declares its values as uniforms, and one function:
///
///     uniform float strength = 0.5;
///     uniform sampler2D palette;
///     vec4 shade(vec2 uv) { return texture(image, uv) * strength; }
///
/// `uv` runs from 0 to 1 over the node's own image, and colours are premultiplied. A copy is another handle.
class BATCHWORK_API Shader {
public:
    /// `name` stands for the source in error messages.
    explicit Shader(std::string_view source, std::string name = "shader");
    /// Follows the file: a save shows within a moment, and one that does not compile leaves the last good one running.
    static Shader load(const std::filesystem::path& file);

private:
    friend struct Access;

    std::shared_ptr<ShaderState> impl_;
};

/// A shader and a set of values for it. A copy is another handle, and the default one stands for no material.
class BATCHWORK_API Material {
public:
    Material() = default;
    explicit Material(const Shader& shader);

    /// These throw for a name that the shader does not declare, or declares with another type.
    /// A number also sets an `int` or a `bool`.
    Material& set(std::string_view name, float value);
    Material& set(std::string_view name, glm::vec2 value);
    Material& set(std::string_view name, glm::vec3 value);
    Material& set(std::string_view name, glm::vec4 value);
    /// Sets a `vec3` or a `vec4`, from 0 to 1 and with straight alpha.
    Material& set(std::string_view name, Color value);
    /// Sets a `sampler2D`. Until then, and once the image is removed, it reads white. A scene with other `Images`
    /// throws `Error` for it.
    Material& set(std::string_view name, Image value);

    explicit operator bool() const { return impl_ != nullptr; }
    bool operator==(const Material&) const = default;

private:
    friend struct Access;
    std::shared_ptr<MaterialState> impl_;
};

}  // namespace batchwork
