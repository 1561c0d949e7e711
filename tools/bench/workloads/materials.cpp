#include "workloads/materials.hpp"

#include <fmt/format.h>

namespace bench {

std::vector<Material> tinting_materials(int shaders, int count) {
    std::vector<Shader> programs;
    std::vector<Material> materials;
    for (int i = 0; i < count; ++i) {
        if (i < shaders) {
            programs.emplace_back(
                fmt::format("uniform vec4 paint; vec4 shade(vec2 uv) {{ return texture(image, uv) * paint * {}; }}",
                            1 - 0.1 * (i + 1)));
        }
        materials.push_back(Material{programs[i % shaders]}.set(
            "paint", glm::vec4{i % 10 / 10.0F, i / 10 % 10 / 10.0F, 1 - i / 1000.0F, 1}));
    }
    return materials;
}

}  // namespace bench
