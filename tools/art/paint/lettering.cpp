#include "lettering.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace art {
namespace {

constexpr float grid_height = 8;
constexpr float spacing = 2.6f;

// A glyph is its character, then strokes set apart by spaces. A stroke is pairs of digits: x, and y from the top.
constexpr std::array<std::string_view, 36> glyphs{
    "A083068 1656",
    "B0800304142333445564738 3808 0434",
    "C51402011030517284857",
    "D00083847555341 413000",
    "E50000858 0444",
    "F500008 0444",
    "G514020110305172848575434",
    "H0008 5058 0454",
    "I0020 1018 0828",
    "J404637281807",
    "K0008 5005 2458",
    "L000848",
    "M0800356068",
    "N08005850",
    "O204051636557482817050311 1120",
    "P080030415253443505",
    "Q204051636557482817050311 1120 4668",
    "R080030415253443505 3558",
    "S5140100103144455574818 1807",
    "T0060 3038",
    "U0006172838475650",
    "V003860",
    "W0028436880",
    "X0058 5008",
    "Y003460 3438",
    "Z00500858",
    "0103041473818070110",
    "1022028",
    "20110304143070848",
    "3011030414334454738 381807 2434",
    "438300646",
    "5400004334447381807",
    "641301001071838474534 3404",
    "7004018",
    "814030110304143341405071838474534",
    "90718384741301001031444",
};

struct Layout {
    std::vector<std::vector<Point>> strokes;
    float width = -spacing;
};

/// Sets `text` on the glyph grid, from the origin.
Layout lay_out(std::string_view text) {
    Layout layout;
    for (const char character : text) {
        const float left = layout.width + spacing;
        layout.width = left + 2;
        const auto glyph = std::ranges::find(glyphs, character, &std::string_view::front);
        if (glyph == glyphs.end()) {
            continue;
        }
        layout.strokes.emplace_back();
        for (std::size_t i = 1; i < glyph->size(); i += 2) {
            if ((*glyph)[i] == ' ') {
                layout.strokes.emplace_back();
                ++i;
            }
            const Point point{left + ((*glyph)[i] - '0'), (*glyph)[i + 1] - '0'};
            layout.strokes.back().push_back(point);
            layout.width = std::max(layout.width, point.x);
        }
    }
    return layout;
}

}  // namespace

Shape lettering(std::string_view text, Point centre, float height) {
    const Layout layout = lay_out(text);
    std::vector<Shape> strokes;
    strokes.reserve(layout.strokes.size());
    for (const auto& points : layout.strokes) {
        strokes.push_back(stroke(points, 1.45f));
    }
    return {[strokes, centre, unit = height / grid_height, middle = Point{layout.width, grid_height} / 2.0f](Point p) {
        float nearest = grid_height;
        for (const Shape& part : strokes) {
            nearest = std::min(nearest, part.distance((p - centre) / unit + middle));
        }
        return nearest * unit;
    }};
}

float lettering_width(std::string_view text, float height) {
    return lay_out(text).width * height / grid_height;
}

}  // namespace art
