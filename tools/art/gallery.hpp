#pragma once

#include <deque>
#include <filesystem>
#include <string>

#include "paint/canvas.hpp"

namespace art {

struct Picture {
    std::string id;
    std::string kind;
    std::string theme;
    Canvas canvas;

    /// Where its PNG lies, relative to the scene file.
    std::string file() const { return kind + "/" + id + ".png"; }
};

/// Every picture, in the order of painting.
class Gallery {
public:
    /// Sets the `kind` tag of the pictures that follow.
    void begin_kind(const std::string& kind) { kind_ = kind; }

    /// Starts a picture. The canvas lives as long as the gallery.
    Canvas& add(const std::string& id, const std::string& theme, int width, int height, float zoom = 1);

    const std::deque<Picture>& pictures() const { return pictures_; }

    /// Writes every PNG under `folder`. Throws if one cannot be written.
    void save(const std::filesystem::path& folder) const;

private:
    std::string kind_;
    std::deque<Picture> pictures_;
};

/// The id of one frame of an animation.
inline std::string frame_id(const std::string& name, int frame) {
    return name + "-" + std::to_string(frame);
}

/// The id of one of several look-alikes: lettered, so that it is not taken for a frame.
inline std::string variant_id(const std::string& name, int variant) {
    return name + "-" + static_cast<char>('a' + variant);
}

/// Of RGBA bytes. Makes missing folders.
void write_png(const std::filesystem::path& path, glm::ivec2 size, const std::vector<std::uint8_t>& bytes);

}  // namespace art
