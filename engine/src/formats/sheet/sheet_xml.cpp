// The two formats whose root is <TextureAtlas>: Starling's or Sparrow's, and TexturePacker's generic one.
#include <map>

#include "base/text.hpp"
#include "formats/parse/xml.hpp"
#include "formats/sheet/sheet_file.hpp"

namespace batchwork {
namespace {

glm::dvec2 attribute_pair(const Xml& element, std::string_view x, std::string_view y,
                          std::optional<double> absent = {}) {
    return {element.number(x, absent), element.number(y, absent)};
}

/// `pivots` has the last pivot of each animation, in pixels: Adobe Animate writes one on the first frame only.
void read_starling_frame(const Xml& element, std::map<std::string_view, glm::dvec2>& pivots, SheetFile& sheet) {
    SheetFile::Frame& frame = sheet.add_frame(element.at("name"));
    const std::string rotated = case_folded(element.find("rotated").value_or(""));
    frame.cut = {{round_to_pixels(attribute_pair(element, "x", "y")),
                  round_to_pixels(attribute_pair(element, "width", "height"))},
                 rotated == "true" || rotated == "1" ? 1 : 0};
    if (const glm::dvec2 size = attribute_pair(element, "frameWidth", "frameHeight", 0); size.x > 0 && size.y > 0) {
        frame.cut.offset = -round_to_pixels(attribute_pair(element, "frameX", "frameY", 0));
        frame.cut.size = round_to_pixels(size);
    }
    const std::string_view stem = stem_of_frame(element.at("name"));
    if (element.find("pivotX") || element.find("pivotY")) {
        pivots[stem] = attribute_pair(element, "pivotX", "pivotY", 0);
    }
    if (const auto pivot = pivots.find(stem); pivot != pivots.end()) {
        frame.pivot = pivot->second / glm::dvec2{frame.cut.image_size()};
    }
}

void read_generic_frame(const Xml& element, SheetFile& sheet) {
    SheetFile::Frame& frame = sheet.add_frame(element.at("n"));
    frame.cut = {
        {round_to_pixels(attribute_pair(element, "x", "y")), round_to_pixels(attribute_pair(element, "w", "h"))},
        element.find("r") == "y" ? 1 : 0,
        round_to_pixels(attribute_pair(element, "oX", "oY", 0)),
        round_to_pixels(attribute_pair(element, "oW", "oH", 0))};
    if (element.find("pX")) {
        frame.pivot = attribute_pair(element, "pX", "pY");
    }
    if (const std::optional<Xml> outline = element.child("verticesUV")) {
        const std::optional<Xml> list = element.child("triangles");
        const auto corners = parse_numbers(outline->text());
        const auto indices = list ? parse_numbers(list->text()) : std::nullopt;
        const auto triangles = corners && indices ? triangles_of(*corners, *indices) : std::nullopt;
        if (!triangles) {
            outline->fail("<verticesUV> must hold numbers, and <triangles> list its corners in threes");
        }
        frame.cut.triangles = *triangles;
    }
}

}  // namespace

void read_xml_sheet(const Xml& root, SheetFile& sheet) {
    sheet.pages.push_back({sheet.path, std::string{root.find("imagePath").value_or("")}});
    std::map<std::string_view, glm::dvec2> pivots;
    for (const Xml& element : root.children()) {
        if (element.name() == "SubTexture") {
            read_starling_frame(element, pivots, sheet);
        } else if (element.name() == "sprite") {
            read_generic_frame(element, sheet);
        }
    }
}

}  // namespace batchwork
