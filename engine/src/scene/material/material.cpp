#include "batchwork/material.hpp"

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/transform.hpp"
#include "batchwork/files.hpp"
#include "scene/material/shader_state.hpp"

namespace batchwork {
namespace {

using Type = Uniform::Type;

/// Sets the value, and returns its place.
std::size_t store_value(MaterialState* material, std::string_view name, glm::vec4 value, std::string_view given,
                        std::initializer_list<Type> fitting) {
    if (material == nullptr) {
        fail("the material is empty; make it from a Shader");
    }
    const ShaderState& shader = *material->shader;
    const auto uniform = std::ranges::find(shader.uniforms, name, &Uniform::name);
    if (uniform == shader.uniforms.end()) {
        std::vector<std::string_view> known(shader.uniforms.size());
        std::ranges::transform(shader.uniforms, known.begin(), &Uniform::name);
        fail("{}: declares no uniform \"{}\"{}", shader.source->name, name, suggestion(name, known));
    }
    if (std::ranges::count(fitting, uniform->type) == 0) {
        fail("{}: the uniform \"{}\" cannot take {}", shader.source->name, name, given);
    }
    if (!std::isfinite(value.x + value.y + value.z + value.w)) {
        fail("{}: the value for \"{}\" is not finite", shader.source->name, name);
    }
    const std::size_t place = uniform - shader.uniforms.begin();
    material->values.resize(std::max(material->values.size(), place + 1), glm::vec4{MaterialTable::unset});
    material->version += std::exchange(material->values[place], value) != value ? 1 : 0;
    return place;
}

}  // namespace

Shader::Shader(std::string_view source, std::string name) : impl_{std::make_shared<ShaderState>()} {
    impl_->read(source, std::move(name));
    if (!impl_->source->error.empty()) {
        throw Error{impl_->source->error};
    }
}

Shader Shader::load(const std::filesystem::path& file) {
    std::error_code missing;  // Reading it says so.
    const std::filesystem::file_time_type saved = std::filesystem::last_write_time(file, missing);
    Shader shader{read_file(file), utf8_of(file)};
    shader.impl_->file = std::filesystem::absolute(file);
    shader.impl_->saved_at = saved;
    return shader;
}

Material::Material(const Shader& shader) : impl_{std::make_shared<MaterialState>()} {
    impl_->shader = Access::impl(shader);
}

Material& Material::set(std::string_view name, float value) {
    store_value(impl_.get(), name, {value, 0, 0, 0}, "a number", {Type::number, Type::whole, Type::flag});
    return *this;
}

Material& Material::set(std::string_view name, glm::vec2 value) {
    store_value(impl_.get(), name, {value, 0, 0}, "two numbers", {Type::vec2});
    return *this;
}

Material& Material::set(std::string_view name, glm::vec3 value) {
    store_value(impl_.get(), name, {value, 0}, "three numbers", {Type::vec3});
    return *this;
}

Material& Material::set(std::string_view name, glm::vec4 value) {
    store_value(impl_.get(), name, value, "four numbers", {Type::vec4});
    return *this;
}

Material& Material::set(std::string_view name, Color value) {
    store_value(impl_.get(), name, normalized_color(value), "a colour", {Type::vec3, Type::vec4});
    return *this;
}

Material& Material::set(std::string_view name, Image value) {
    // The table gets the image's index once a scene has found it among its own.
    const std::size_t place =
        store_value(impl_.get(), name, {MaterialTable::unset, 0, 0, 0}, "an image", {Type::texture});
    impl_->textures.resize(std::max(impl_->textures.size(), place + 1));
    impl_->version += std::exchange(impl_->textures[place], value) != value ? 1 : 0;
    return *this;
}

}  // namespace batchwork
