// cocos2d's property lists, formats 0 to 3.
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/parse/xml.hpp"
#include "formats/sheet/sheet_file.hpp"

namespace batchwork {
namespace {

/// A <dict>, whose children are keys and values in turn.
class PlistDict {
public:
    explicit PlistDict(const Xml& element) : element_{element} {
        if (element.name() != "dict") {
            element.fail(fmt::format("is <{}>, but must be <dict>", element.name()));
        }
        const std::vector<Xml> children = element.children();
        for (std::size_t i = 0; i < children.size(); i += 2) {
            if (children[i].name() != "key" || i + 1 == children.size()) {
                children[i].fail("a <dict> must hold a <key> and its value in turn");
            }
            entries.emplace_back(children[i].text(), children[i + 1]);
        }
    }

    std::optional<Xml> find(std::string_view key) const {
        for (const auto& [its_key, value] : entries) {
            if (its_key == key) {
                return value;
            }
        }
        return std::nullopt;
    }

    bool flag(std::string_view key) const {
        const std::optional<Xml> value = find(key);
        return value && (value->name() == "true" || value->text() == "true" || value->text() == "1");
    }

    /// Reads a number, or the numbers in a string such as "{{1,2},{3,4}}". A `count` of 0 accepts any number of them.
    std::vector<double> numbers(std::string_view key, std::size_t count) const {
        const std::optional<Xml> value = find(key);
        if (!value) {
            element_.fail(fmt::format("the frame needs \"{}\"", key));
        }
        std::optional<std::vector<double>> parsed = parse_numbers(value->text());
        if (!parsed || (count != 0 && parsed->size() != count)) {
            value->fail(fmt::format("\"{}\" is {}, but must be {}", key, in_quotes(value->text()),
                                    count == 0   ? "numbers"
                                    : count == 1 ? "a number"
                                                 : fmt::format("{} numbers", count)));
        }
        return std::move(*parsed);
    }

    double number(std::string_view key) const { return numbers(key, 1)[0]; }
    double number_or_zero(std::string_view key) const { return find(key) ? number(key) : 0; }

    glm::dvec2 pair_or(std::string_view key, glm::dvec2 absent) const {
        if (!find(key)) {
            return absent;
        }
        const std::vector<double> both = numbers(key, 2);
        return {both[0], both[1]};
    }

    std::vector<std::pair<std::string_view, Xml>> entries;

private:
    Xml element_;
};

/// The keys tell the formats apart, more reliably than the metadata, which may be missing.
Cut read_plist_cut(const PlistDict& frame) {
    glm::dvec2 at{};
    glm::dvec2 size{};
    glm::dvec2 offset{};
    glm::dvec2 original{};
    if (frame.find("x")) {
        at = {frame.number("x"), frame.number("y")};
        size = {frame.number("width"), frame.number("height")};
        offset = {frame.number_or_zero("offsetX"), frame.number_or_zero("offsetY")};
        original = {std::abs(frame.number_or_zero("originalWidth")), std::abs(frame.number_or_zero("originalHeight"))};
    } else {
        const bool third = frame.find("textureRect").has_value();
        const std::vector<double> rect = frame.numbers(third ? "textureRect" : "frame", 4);
        at = {rect[0], rect[1]};
        size = frame.pair_or("spriteSize", {rect[2], rect[3]});
        offset = frame.pair_or(third ? "spriteOffset" : "offset", {});
        original = frame.pair_or(third ? "spriteSourceSize" : "sourceSize", {});
    }
    if (original.x == 0 || original.y == 0) {
        original = size + 2.0 * glm::dvec2{std::abs(offset.x), std::abs(offset.y)};
    }
    const bool rotated = frame.flag("rotated") || frame.flag("textureRotated");
    // The offset is between centres, y up. Exporters drop a half pixel towards the left and the bottom.
    const glm::dvec2 spare = (original - size) / 2.0;
    return {{round_to_pixels(at), rotated_if(rotated, round_to_pixels(size))},
            rotated ? 1 : 0,
            round_to_pixels({std::floor(spare.x + offset.x), std::ceil(spare.y - offset.y)}),
            round_to_pixels(original)};
}

void read_plist_frame(std::string_view name, const Xml& element, SheetFile& sheet) {
    const PlistDict entry{element};
    SheetFile::Frame& frame = sheet.add_frame(name);
    frame.cut = read_plist_cut(entry);
    if (entry.find("anchor")) {
        const glm::dvec2 anchor = entry.pair_or("anchor", {});
        frame.pivot = {anchor.x, 1 - anchor.y};
    }
    if (entry.find("verticesUV")) {
        const auto triangles = triangles_of(entry.numbers("verticesUV", 0), entry.numbers("triangles", 0));
        if (!triangles) {
            entry.find("triangles")->fail(R"("triangles" must list corners of "verticesUV" in threes)");
        }
        frame.cut.triangles = *triangles;
    }
    if (const std::optional<Xml> aliases = entry.find("aliases")) {
        SheetFile::Frame copy = frame;
        for (const Xml& alias : aliases->children("string")) {
            SheetFile::Frame& added = sheet.add_frame(alias.text());
            copy.name = added.name;
            added = copy;
        }
    }
}

}  // namespace

bool read_plist_sheet(const Xml& root, SheetFile& sheet) {
    const std::optional<Xml> top = root.name() == "plist" ? root.child("dict") : std::nullopt;
    if (!top) {
        return false;
    }
    const PlistDict all{*top};
    const std::optional<Xml> frames = all.find("frames");
    if (!frames || frames->name() != "dict") {
        return false;
    }
    SheetFile::Page& page = sheet.pages.emplace_back(SheetFile::Page{sheet.path, ""});
    if (const std::optional<Xml> element = all.find("metadata")) {
        const PlistDict metadata{*element};
        page.premultiplied = metadata.flag("premultiplyAlpha");
        if (const std::optional<Xml> image = metadata.find("textureFileName")) {
            page.image = image->text();
        }
    }
    for (const auto& [name, element] : PlistDict{*frames}.entries) {
        read_plist_frame(name, element, sheet);
    }
    return true;
}

}  // namespace batchwork
