#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <sstream>
#include <string_view>

#include "typeface.hpp"

namespace art {
namespace {

// A glyph is its character, then the middle lines of its strokes, set apart by bars. A stroke is points in pixels;
// one after a tilde is a corner that is rounded off between its neighbours, and a point alone is a dot. Capitals
// run from y = 1 to 13, small letters start at 5, and tails end at 17.
constexpr std::array<std::string_view, 94> body_strokes{
    "! 0,1 0,9 | 0,12.8",
    "\" 0,1 0,4.5 | 4,1 4,4.5",
    "# 3.5,1 1.5,13 | 8.5,1 6.5,13 | 0.5,5 10,5 | 0,9 9.5,9",
    "$ 7.5,3.3 ~6.5,2 4,2 ~0.4,2 0.4,4.3 ~0.4,6.2 4,6.9 ~8,7.7 8,9.6 ~8,12 4,12 ~1,12 0,10.4 | 4,0 4,14.5",
    "% 2.3,1 ~0,1 0,3.5 ~0,6 2.3,6 ~4.6,6 4.6,3.5 ~4.6,1 2.3,1 | 10.6,1 2.4,13 | "
    "10.7,8 ~8.4,8 8.4,10.5 ~8.4,13 10.7,13 ~13,13 13,10.5 ~13,8 10.7,8",
    "& 10,13 3,5.4 ~1.7,4.2 1.7,3.2 ~1.7,1 4.2,1 ~6.7,1 6.7,3.2 ~6.7,4.8 3.6,6.5 ~0,8.2 0,10 ~0,13 3.8,13 ~8.5,13 "
    "9.3,7.5",
    "' 0,1 0,4.5",
    "( 3,0 ~0,3 0,8 ~0,13 3,16",
    ") 0,0 ~3,3 3,8 ~3,13 0,16",
    "* 3,1 3,7 | 0.2,2.4 5.8,5.6 | 5.8,2.4 0.2,5.6",
    "+ 0,8 8,8 | 4,4 4,12",
    ", 1,12.6 0,15.5 | 1,12.6",
    "- 0,8 5,8",
    ". 0,12.8",
    "/ 6,0 0,15",
    "0 4,1 ~0,1 0,7 ~0,13 4,13 ~8,13 8,7 ~8,1 4,1",
    "1 1,3.5 4,1 4,13 | 0.6,13 7.6,13",
    "2 0.3,3.3 ~1.3,1 4,1 ~7.6,1 7.6,4.3 ~7.6,6 5.5,8 0,13 8,13",
    "3 0.4,2.6 ~1.5,1 3.9,1 ~7.4,1 7.4,3.9 ~7.4,6.8 3.2,6.8 ~8,6.8 8,9.9 ~8,13 3.9,13 ~1.1,13 0,11.2",
    "4 6,13 6,1 0,10 8,10",
    "5 7.2,1 1.3,1 0.7,6.6 ~2,5.7 3.9,5.7 ~8,5.7 8,9.3 ~8,13 3.8,13 ~1.2,13 0.1,11.3",
    "6 6.8,1.6 ~5.9,1 4.6,1 ~0,1 0,8 ~0,13 4,13 ~8,13 8,9.4 ~8,6 4.2,6 ~1,6 0,8.5",
    "7 0,1 8,1 2.8,13",
    "8 4,1 ~0.6,1 0.6,3.8 ~0.6,6.7 4,6.7 ~8,6.7 8,9.9 ~8,13 4,13 ~0,13 0,9.9 ~0,6.7 4,6.7 ~7.4,6.7 7.4,3.8 ~7.4,1 4,1",
    "9 1.2,12.4 ~2.1,13 3.4,13 ~8,13 8,6 ~8,1 4,1 ~0,1 0,4.6 ~0,8 3.8,8 ~7,8 8,5.5",
    ": 0,5.4 | 0,12.8",
    "; 1,5.4 | 1,12.6 0,15.5 | 1,12.6",
    "< 7,4 0,8 7,12",
    "= 0,6 8,6 | 0,10 8,10",
    "> 0,4 7,8 0,12",
    "? 0,2.8 ~1,1 3.5,1 ~7,1 7,3.8 ~7,5.4 5.1,6.4 ~3.2,7.4 3.2,9 | 3.2,12.8",
    "@ 9.5,5.6 ~8.6,5 7.3,5 ~4,5 4,8.2 ~4,11 6.5,11 ~9.2,11 9.5,5.6 9.4,9.2 ~9.4,11 11.2,11 ~14,11 14,7.4 ~14,1 7.2,1 "
    "~0,1 0,8 ~0,15 6.8,15 ~8.6,15 10,14.5",
    "A 0,13 5,1 10,13 | 1.8,9 8.2,9",
    "B 0,13 0,1 4,1 ~7.4,1 7.4,4 ~7.4,7 4,7 0,7 4.4,7 ~8,7 8,10 ~8,13 4.4,13 0,13",
    "C 10,2.7 ~8.5,1 5.8,1 ~0,1 0,7 ~0,13 5.8,13 ~8.5,13 10,11.3",
    "D 0,1 0,13 3.6,13 ~9,13 9,7 ~9,1 3.6,1 0,1",
    "E 7,1 0,1 0,13 7,13 | 0,7 6,7",
    "F 7,1 0,1 0,13 | 0,7 6,7",
    "G 9.6,2.5 ~8.2,1 5.7,1 ~0,1 0,7 ~0,13 5.6,13 ~8.4,13 10,11.7 10,8 6,8",
    "H 0,1 0,13 | 9,1 9,13 | 0,7 9,7",
    "I 2,1 2,13 | 0,1 4,1 | 0,13 4,13",
    "J 6,1 6,9.6 ~6,13 2.8,13 ~0.8,13 0,11.5",
    "K 0,1 0,13 | 7.6,1 0,8.6 | 2.8,6 8,13",
    "L 0,1 0,13 7,13",
    "M 0,13 0,1 6,11 12,1 12,13",
    "N 0,13 0,1 9,13 9,1",
    "O 5.5,1 ~0,1 0,7 ~0,13 5.5,13 ~11,13 11,7 ~11,1 5.5,1",
    "P 0,13 0,1 4.2,1 ~8,1 8,4.5 ~8,8 4.2,8 0,8",
    "Q 5.5,1 ~0,1 0,7 ~0,13 5.5,13 ~11,13 11,7 ~11,1 5.5,1 | 6.6,9.8 11,14.4",
    "R 0,13 0,1 4,1 ~7.7,1 7.7,4.5 ~7.7,8 4,8 0,8 | 4.4,8 8,13",
    "S 7.5,2.4 ~6.3,1 4,1 ~0.4,1 0.4,3.8 ~0.4,6 4,6.8 ~8,7.7 8,10.1 ~8,13 4,13 ~1.3,13 0,11.3",
    "T 0,1 10,1 | 5,1 5,13",
    "U 0,1 0,8.4 ~0,13 4.5,13 ~9,13 9,8.4 9,1",
    "V 0,1 5,13 10,1",
    "W 0,1 3.4,13 7.5,1.4 11.6,13 15,1",
    "X 0.3,1 9,13 | 8.7,1 0,13",
    "Y 0,1 5,8 10,1 | 5,8 5,13",
    "Z 0.3,1 9,1 0,13 9,13",
    "[ 3,0 0,0 0,16 3,16",
    "\\ 0,0 6,15",
    "] 0,0 3,0 3,16 0,16",
    "^ 0,6 3.5,1 7,6",
    "_ 0,16 9,16",
    "` 0,0 2,2.4",
    "a 0.8,5.9 ~2,5 3.8,5 ~7,5 7,8 7,13 | 7,8.8 3.4,8.8 ~0,8.8 0,11 ~0,13 2.8,13 ~5.8,13 7,10.6",
    "b 0,0 0,13 | 0,9 ~0,5 3.7,5 ~7,5 7,9 ~7,13 3.7,13 ~0,13 0,9",
    "c 6,5.9 ~5.1,5 3.7,5 ~0,5 0,9 ~0,13 3.7,13 ~5.1,13 6,12.1",
    "d 7,0 7,13 | 7,9 ~7,5 3.3,5 ~0,5 0,9 ~0,13 3.3,13 ~7,13 7,9",
    "e 0,9 7,9 ~7,5 3.6,5 ~0,5 0,9 ~0,13 3.9,13 ~5.4,13 6.5,12.3",
    "f 5,0 4.4,0 ~2,0 2,2.8 2,13 | 0,5 5,5",
    "g 7,5 7,13.6 ~7,17 3.5,17 ~1.7,17 0.6,16.2 | 7,9 ~7,5 3.3,5 ~0,5 0,9 ~0,13 3.3,13 ~7,13 7,9",
    "h 0,0 0,13 | 0,8.6 ~0.6,5 3.9,5 ~7,5 7,8.2 7,13",
    "i 0,5 0,13 | 0,1.2",
    "j 2,5 2,15 ~2,17 0,17 | 2,1.2",
    "k 0,0 0,13 | 5.7,5 0,10.2 | 2.3,8.4 6,13",
    "l 0,0 0,11 ~0,13 2,13",
    "m 0,5 0,13 | 0,8.4 ~0.4,5 3.3,5 ~6,5 6,8 6,13 | 6,8.4 ~6.4,5 9.3,5 ~12,5 12,8 12,13",
    "n 0,5 0,13 | 0,8.6 ~0.6,5 3.9,5 ~7,5 7,8.2 7,13",
    "o 4,5 ~0,5 0,9 ~0,13 4,13 ~8,13 8,9 ~8,5 4,5",
    "p 0,5 0,17 | 0,9 ~0,5 3.7,5 ~7,5 7,9 ~7,13 3.7,13 ~0,13 0,9",
    "q 7,5 7,17 | 7,9 ~7,5 3.3,5 ~0,5 0,9 ~0,13 3.3,13 ~7,13 7,9",
    "r 0,5 0,13 | 0,9 ~0.5,5 4,5",
    "s 5.6,5.8 ~4.6,5 3,5 ~0.2,5 0.2,7 ~0.2,8.4 3,8.9 ~6,9.5 6,11 ~6,13 3,13 ~1.1,13 0,12.1",
    "t 2,2 2,10.6 ~2,13 4.2,13 5,13 | 0,5 5,5",
    "u 7,5 7,13 | 7,9.4 ~6.4,13 3.1,13 ~0,13 0,9.8 0,5",
    "v 0,5 3.5,13 7,5",
    "w 0,5 2.8,13 6,5.2 9.2,13 12,5",
    "x 0.2,5 7,13 | 6.8,5 0,13",
    "y 0,5 3.7,13 | 7,5 3,15 ~2.2,17 0.4,17",
    "z 0.2,5 6,5 0,13 6,13",
    "{ 4,0 ~2,0 2,2.4 2,5.8 ~2,8 0,8 ~2,8 2,10.2 2,13.6 ~2,16 4,16",
    "| 0,0 0,17",
    "} 0,0 ~2,0 2,2.4 2,5.8 ~2,8 4,8 ~2,8 2,10.2 2,13.6 ~2,16 0,16",
    "~ 0,8.8 ~0.8,7 2.2,7 ~3,7 4,8 ~5,9 5.8,9 ~7.2,9 8,7.2",
};

constexpr float pen_width = 1.85f;
constexpr int body_line = 26;
constexpr int cap_top = 5;  ///< Where y = 0 lies in the line.
constexpr int reach = 2;    ///< Of the ink past the middle lines.
constexpr int usual_gap = 4;

/// Goes on from the last point to `end` along a quarter ellipse, or its like, within `corner`.
void round_corner(std::vector<Point>& points, Point corner, Point end) {
    constexpr int steps = 10;
    constexpr float pull = 0.74f;
    const Point start = points.back();
    for (int step = 1; step <= steps; ++step) {
        const float t = static_cast<float>(step) / steps;
        const glm::vec3 weights{(1 - t) * (1 - t), 2 * pull * t * (1 - t), t * t};
        points.push_back((weights.x * start + weights.y * corner + weights.z * end) /
                         (weights.x + weights.y + weights.z));
    }
}

std::vector<std::vector<Point>> strokes_of(std::string_view description) {
    std::istringstream text{std::string{description}};
    const auto read_point = [&] {
        Point point{};
        char comma = 0;
        text >> point.x >> comma >> point.y;
        return point;
    };
    std::vector<std::vector<Point>> strokes(1);
    for (char next = 0; text >> next;) {
        if (next == '|') {
            strokes.emplace_back();
        } else if (next == '~') {
            const Point corner = read_point();
            round_corner(strokes.back(), corner, read_point());
        } else {
            text.unget();
            strokes.back().push_back(read_point());
        }
    }
    return strokes;
}

/// How far the ink stands back from the glyph's box on the left and on the right, for each row.
struct Profile {
    std::vector<Point> rows = std::vector<Point>(body_line, Point{body_line});
};

/// Closes part of the gap between letters that lean away from each other, as A and V do.
int kerning_between(const Profile& first, const Profile& second) {
    constexpr float slope = 0.6f;
    float gap = body_line;
    for (int a = 0; a < body_line; ++a) {
        for (int b = 0; b < body_line; ++b) {
            gap = std::min(gap, first.rows[a].y + second.rows[b].x + slope * std::abs(a - b));
        }
    }
    return -std::clamp(static_cast<int>(gap * 0.75f), 0, 2);
}

}  // namespace

Typeface body_face() {
    Typeface face{.name = "body", .size = 20, .line_height = body_line, .baseline = cap_top + 14, .space = 5};
    std::vector<Profile> profiles;
    for (const std::string_view glyph : body_strokes) {
        const std::vector<std::vector<Point>> strokes = strokes_of(glyph.substr(1));
        float right = 0;
        for (const std::vector<Point>& points : strokes) {
            right = std::max(right, std::ranges::max(points, {}, &Point::x).x);
        }
        const int width = static_cast<int>(std::ceil(right - 0.01f));
        Canvas picture{width + 2 * reach, 17 + 2 * reach};
        Profile& profile = profiles.emplace_back();
        for (const std::vector<Point>& points : strokes) {
            const Shape shape = points.size() == 1 ? circle(points[0], 1.3f) : stroke(points, pen_width);
            picture.fill(shape.moved(Point{reach}), Color{1});
            for (int y = 0; y <= 17; ++y) {
                for (int x = 0; x <= width; ++x) {
                    if (shape.distance(Point{x, y}) < -0.2f) {
                        profile.rows[y] = glm::min(profile.rows[y], Point{x, width - x});
                    }
                }
            }
        }
        face.letters.push_back({glyph[0], picture, {0, cap_top - reach}, width + usual_gap});
    }
    const auto kerns = [](char code) { return std::isalpha(code) != 0 || code == '.' || code == ','; };
    for (std::size_t a = 0; a < profiles.size(); ++a) {
        for (std::size_t b = 0; b < profiles.size(); ++b) {
            const KerningPair pair{face.letters[a].code, face.letters[b].code,
                                   kerning_between(profiles[a], profiles[b])};
            if (kerns(pair.first) && kerns(pair.second) && pair.amount != 0) {
                face.kerning.push_back(pair);
            }
        }
    }
    return face;
}

}  // namespace art
