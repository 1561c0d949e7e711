#include "gallery.hpp"

#include <stdexcept>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace art {

Canvas& Gallery::add(const std::string& id, const std::string& theme, int width, int height, float zoom) {
    pictures_.push_back({id, kind_, theme, Canvas{width, height, zoom}});
    return pictures_.back().canvas;
}

void Gallery::save(const std::filesystem::path& folder) const {
    for (const Picture& picture : pictures_) {
        write_png(folder / picture.file(), picture.canvas.size(), picture.canvas.bytes());
    }
}

void write_png(const std::filesystem::path& path, glm::ivec2 size, const std::vector<std::uint8_t>& bytes) {
    std::filesystem::create_directories(path.parent_path());
    if (stbi_write_png(path.string().c_str(), size.x, size.y, 4, bytes.data(), size.x * 4) == 0) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

}  // namespace art
