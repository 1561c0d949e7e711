#pragma once

#include <batchwork/document.hpp>

namespace demo {

/// The user's pan and zoom, on top of a screen's own camera.
class Viewpoint {
public:
    /// Fits what `own` shows into a window of `size` pixels, with its insets and what is pinned to it.
    batchwork::View apply(const batchwork::View& own, glm::ivec2 size,
                          const std::optional<batchwork::Letterbox>& box = {}) const;

    /// `shown` is what `apply` last gave.
    void drag(const batchwork::View& shown, glm::dvec2 pixels);
    /// The point under `pixel` stays there.
    void zoom(const batchwork::View& shown, glm::dvec2 pixel, double factor);

    bool operator==(const Viewpoint&) const = default;

private:
    glm::dvec2 offset_{};
    double zoom_ = 1;
};

}  // namespace demo
