#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "../paint/palette.hpp"
#include "../paint/random.hpp"
#include "../paint/shape.hpp"

namespace art {

constexpr Point screen_size{1280, 720};

/// One node of the scene file. The setters chain.
struct Sprite {
    std::string image;
    Point position;
    Point anchor;
    Point scale{1, 1};
    float degrees = 0;
    Color color = white;
    bool additive = false;
    float z = 0;
    std::string motion{};         ///< The first half of its id; the demo moves nodes by it.
    std::optional<Point> goal{};  ///< Where a walker turns round.

    Sprite& scaled(float x, float y);
    Sprite& scaled(float factor) { return scaled(factor, factor); }
    Sprite& turned(float angle);
    Sprite& tinted(Color tint);
    /// Adds its light, in `tint`, to what lies below.
    Sprite& shining(Color tint);
    Sprite& at_depth(float depth);
    Sprite& moving(const std::string& how);
    Sprite& walking_to(Point end);
};

/// A group of sprites. References to them stay valid as more are added.
struct Layer {
    std::string id;
    std::deque<Sprite> sprites{};

    /// By its top left corner.
    Sprite& tile(const std::string& image, Point corner);
    /// By its centre.
    Sprite& put(const std::string& image, Point centre);
    /// By the middle of its bottom edge, on a whole pixel, in front of all that stands further up the screen.
    Sprite& stand(const std::string& image, Point foot);

    /// Tints every sprite by the light where it is.
    void bake(const std::function<Color(Point)>& light);
};

/// One screen: four groups, drawn in this order.
struct Stage {
    std::string id;
    Random random;
    Layer ground{"ground"};
    Layer things{"things"};
    Layer lights{"lights"};
    Layer labels{"labels"};
};

Stage inn_screen();
Stage shop_screen();
Stage inventory_screen();
Stage map_screen();

}  // namespace art
