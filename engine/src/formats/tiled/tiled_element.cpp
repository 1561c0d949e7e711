#include "formats/tiled/tiled_element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace batchwork {

bool TiledElement::has(std::string_view key) const {
    return xml() != nullptr ? xml()->find(key).has_value() : json()->find(key).has_value();
}

std::string TiledElement::text(std::string_view key, std::string_view absent) const {
    return !has(key) ? std::string{absent} : valid_utf8(xml() != nullptr ? xml()->at(key) : json()->at(key).text());
}

double TiledElement::number(std::string_view key, double absent) const {
    return !has(key) ? absent : xml() != nullptr ? xml()->number(key) : json()->at(key).number();
}

glm::vec2 TiledElement::pair(std::string_view x, std::string_view y, glm::vec2 absent) const {
    const auto read = [&](std::string_view key, float otherwise) {
        const double value = number(key, otherwise);
        if (std::abs(value) > 1e9) {
            fail_wrong_type(key, "within 1e9 of 0");
        }
        return value;
    };
    return {read(x, absent.x), read(y, absent.y)};
}

std::int64_t TiledElement::integer(std::string_view key, std::int64_t least, std::int64_t most,
                                   std::optional<std::int64_t> absent) const {
    return absent && !has(key) ? *absent
           : xml() != nullptr  ? xml()->integer(key, least, most)
                               : json()->at(key).integer(least, most);
}

bool TiledElement::flag(std::string_view key, bool absent) const {
    if (!has(key)) {
        return absent;
    }
    if (xml() != nullptr) {
        return choice(key, {"0", "1", "false", "true"}) % 2 == 1;
    }
    return json()->at(key).is_number() ? integer(key, 0, 1) == 1 : json()->at(key).flag();
}

std::optional<Color> TiledElement::color(std::string_view key) const {
    const std::string written = text(key);
    const std::optional<Color> parsed = parse_tiled_color(written);
    if (!parsed && !written.empty()) {
        fail_wrong_type(key, R"(a colour as "#rrggbb" or "#aarrggbb")");
    }
    return parsed;
}

std::size_t TiledElement::choice(std::string_view key, std::initializer_list<std::string_view> names) const {
    const std::string written = case_folded(text(key));
    const auto* const found = written.empty() ? names.begin() : std::ranges::find(names, written);
    if (found == names.end()) {
        fail_wrong_type(key, "one of " + joined(names));
    }
    return found - names.begin();
}

std::optional<TiledElement> TiledElement::child(std::string_view name) const {
    return xml() != nullptr ? std::optional<TiledElement>{xml()->child(name)}
                            : std::optional<TiledElement>{json()->find(name)};
}

std::vector<TiledElement> TiledElement::children(std::string_view xml_name, std::string_view json_key) const {
    const auto wrapped = [](const auto& all) { return std::vector<TiledElement>(all.begin(), all.end()); };
    return xml() != nullptr ? wrapped(xml()->children(xml_name)) : wrapped(json()->items(json_key));
}

void TiledElement::fail(std::string_view cause) const {
    batchwork::fail("{}: {}", xml() != nullptr ? xml()->place() : json()->place(), cause);
}

void TiledElement::fail_wrong_type(std::string_view key, std::string_view wanted) const {
    if (xml() != nullptr) {
        xml()->fail_wrong_type(key, wanted);
    }
    json()->at(key).fail_wrong_type(wanted);
}

TiledText::TiledText(std::string_view bytes, const std::string& name, std::vector<std::string>& warnings) {
    if (std::string text = text_of_file(bytes); looks_like_xml(text)) {
        xml_.emplace(std::move(text), name);
    } else {
        json_.emplace(bytes, name, warnings);
    }
}

TiledText::Kind TiledText::kind() const {
    if (xml_) {
        const std::string_view name = xml_->root().name();
        return name == "map"        ? Kind::map
               : name == "tileset"  ? Kind::tileset
               : name == "template" ? Kind::object_template
                                    : Kind::other;
    }
    const auto has = [&](std::string_view key) { return json_->root().is_object() && json_->root().find(key); };
    if (has("tilewidth")) {
        return has("layers") ? Kind::map : has("image") || has("tiles") ? Kind::tileset : Kind::other;
    }
    return has("object") ? Kind::object_template : has("source") ? Kind::tileset : Kind::other;
}

std::optional<Color> parse_tiled_color(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    const char* end = text.data() + text.size();
    std::uint32_t bits = 0;
    if ((text.size() != 6 && text.size() != 8) ||
        std::from_chars(text.data(), text.data() + text.size(), bits, 16).ptr != end) {
        return std::nullopt;
    }
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Color{byte(16), byte(8), byte(0), text.size() == 8 ? byte(24) : std::uint8_t{255}};
}

}  // namespace batchwork
