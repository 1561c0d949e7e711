#pragma once

#include <map>

#include "batchwork/material.hpp"
#include "formats/parse/document_reader.hpp"

namespace batchwork {

/// Sets a material's value from a number, a boolean, two to four numbers, a colour or an image's name.
void set_value(Material& material, std::string_view name, const Json& value, const DocumentReader& reading);

/// Holds a scene file's "shaders" and "materials".
class MaterialLibrary {
public:
    MaterialLibrary(const Json& root, const std::filesystem::path& folder, DocumentReader& reading);

    /// Returns the material for `value`, which is either a material's id or an object like an entry of "materials".
    Material material_in(const Json& value) const;

private:
    DocumentReader& reading_;
    std::map<std::string, Shader, std::less<>> shaders_;
    std::map<std::string, Material, std::less<>> materials_;
};

}  // namespace batchwork
