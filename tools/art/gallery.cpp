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
        const std::filesystem::path path = folder / picture.file();
        std::filesystem::create_directories(path.parent_path());
        const glm::ivec2 size = picture.canvas.size();
        if (stbi_write_png(path.string().c_str(), size.x, size.y, 4, picture.canvas.bytes().data(), size.x * 4) == 0) {
            throw std::runtime_error("cannot write " + path.string());
        }
    }
}

}  // namespace art
