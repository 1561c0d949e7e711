#pragma once

#include <map>

#include "batchwork/material.hpp"
#include "formats/parse/reading.hpp"

namespace batchwork {

/// From a number, a flag, two to four numbers, a colour or an image's name.
void set_value(Material& material, std::string_view name, const Json& value, const Reading& reading);

/// A scene file's "shaders" and "materials".
class MaterialLibrary {
public:
    MaterialLibrary(const Json& root, const std::filesystem::path& folder, Reading& reading);

    /// A material's id, or an object like an entry of "materials".
    Material material_in(const Json& value) const;

private:
    Reading& reading_;
    std::map<std::string, Shader, std::less<>> shaders_;
    std::map<std::string, Material, std::less<>> materials_;
};

}  // namespace batchwork
