#include "formats/scene_file/scene_materials.hpp"

#include <fmt/format.h>

#include "batchwork/error.hpp"

namespace batchwork {

void set_value(Material& material, std::string_view name, const Json& value, const DocumentReader& reading) {
    const auto set = [&](auto read) { value.with_location([&] { material.set(name, read); }); };
    if (value.is_text()) {
        value.text().starts_with('#') && !reading.has_image(value.text()) ? set(value.color())
                                                                          : set(reading.image_named(value));
    } else if (value.is_array()) {
        const std::size_t count = std::clamp<std::size_t>(value.items().size(), 2, 4);
        std::vector<double> numbers = value.numbers(count);
        numbers.resize(4);
        const glm::vec4 all{numbers[0], numbers[1], numbers[2], numbers[3]};
        count == 2 ? set(glm::vec2{all}) : count == 3 ? set(glm::vec3{all}) : set(all);
    } else {
        set(static_cast<float>(value.is_flag() ? value.flag() : value.number()));
    }
}

MaterialLibrary::MaterialLibrary(const Json& root, const std::filesystem::path& folder, DocumentReader& reading)
    : reading_{reading} {
    for (const Json& entry : root.items("shaders")) {
        entry.expect_keys({"id", "file", "source"});
        const std::string id = read_label(entry.at("id"));
        const std::optional<Json> source = entry.find("source");
        const std::string_view text = source ? source->text() : "";
        const std::filesystem::path file = source ? "" : reading.file_named(folder, entry.at("file"));
        if (!shaders_
                 .emplace(id, entry.with_location([&] {
                     return source ? Shader{text, id} : reading.sources.shader(file);
                 }))
                 .second) {
            entry.fail(fmt::format("there are two shaders named \"{}\"", id));
        }
    }
    for (const Json& entry : root.items("materials")) {
        if (const std::string id = read_label(entry.at("id")); !materials_.emplace(id, material_in(entry)).second) {
            entry.fail(fmt::format("there are two materials named \"{}\"", id));
        }
    }
}

Material MaterialLibrary::material_in(const Json& value) const {
    if (!value.is_object()) {
        return value_named(materials_, "material", value);
    }
    value.expect_keys({"id", "shader", "values"});
    Material material{value_named(shaders_, "shader", value.at("shader"))};
    if (const std::optional<Json> values = value.find("values")) {
        for (const auto& [name, given] : values->members()) {
            set_value(material, name, given, reading_);
        }
    }
    return material;
}

}  // namespace batchwork
