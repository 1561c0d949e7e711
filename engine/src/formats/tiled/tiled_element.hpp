#pragma once

#include <variant>

#include "formats/parse/json.hpp"
#include "formats/parse/xml.hpp"

namespace batchwork {

/// An element of Tiled's XML or an object of its JSON. The two name most things alike, so one reader serves both.
/// A value of the wrong kind throws an `Error` that names the file and the place.
class TiledElement {
public:
    explicit TiledElement(const Xml& xml) : source_{xml} {}
    explicit TiledElement(const Json& json) : source_{json} {}

    /// Exactly one of these two returns null.
    const Xml* xml() const { return std::get_if<Xml>(&source_); }
    const Json* json() const { return std::get_if<Json>(&source_); }

    bool has(std::string_view key) const;
    std::string text(std::string_view key, std::string_view absent = {}) const;
    double number(std::string_view key, double absent) const;
    /// Reads two numbers, each of which must be within the range of a map's coordinates.
    glm::vec2 pair(std::string_view x, std::string_view y, glm::vec2 absent = {0, 0}) const;
    /// Reads an integer from `least` to `most`. It is required unless `absent` gives a default.
    std::int64_t integer(std::string_view key, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> absent = {}) const;
    bool flag(std::string_view key, bool absent) const;
    /// Reads a colour written as "#rrggbb" or "#aarrggbb", with or without the "#".
    std::optional<Color> color(std::string_view key) const;
    /// Returns the index of the value in `names`, or 0 if it is absent or empty.
    std::size_t choice(std::string_view key, std::initializer_list<std::string_view> names) const;

    std::optional<TiledElement> child(std::string_view name) const;
    /// Returns the XML elements called `xml_name`, or the items of the JSON array `json_key`.
    std::vector<TiledElement> children(std::string_view xml_name, std::string_view json_key) const;

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_wrong_type(std::string_view key, std::string_view wanted) const;

private:
    std::variant<Xml, Json> source_;
};

/// A parsed Tiled file. Its content decides whether it is read as XML or JSON.
class TiledText {
public:
    enum class Kind : std::uint8_t { map, tileset, object_template, other };

    TiledText(std::string_view bytes, const std::string& name, std::vector<std::string>& warnings);

    TiledElement root() const { return xml_ ? TiledElement{xml_->root()} : TiledElement{json_->root()}; }
    Kind kind() const;

private:
    std::optional<XmlFile> xml_;
    std::optional<JsonFile> json_;
};

std::optional<Color> parse_tiled_color(std::string_view text);

}  // namespace batchwork
