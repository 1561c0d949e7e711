#include "formats/parse/xml.hpp"

#include <cmath>
#include <pugixml.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace batchwork {

bool looks_like_xml(std::string_view text) {
    return trimmed(text).starts_with('<');
}

XmlFile::XmlFile(std::string text, std::string name)
    : text_{std::move(text)}, name_{std::move(name)}, document_{std::make_unique<pugi::xml_document>()} {
    const pugi::xml_parse_result result = document_->load_buffer(text_.data(), text_.size());
    if (!result) {
        const auto offset = static_cast<std::size_t>(result.offset);
        batchwork::fail("{}: line {}: not valid XML: {}.{}", name_, line_at(text_, offset), result.description(),
                        text_.find('<', offset + 1) == std::string::npos ? " The file may be cut off." : "");
    }
}

XmlFile::~XmlFile() = default;

Xml XmlFile::root() const {
    return {*this, document_->document_element().internal_object()};
}

std::string_view Xml::name() const {
    return pugi::xml_node{node_}.name();
}

std::string_view Xml::text() const {
    return pugi::xml_node{node_}.child_value();
}

std::optional<Xml> Xml::child(std::string_view name) const {
    for (const pugi::xml_node node : pugi::xml_node{node_}) {
        if (node.type() == pugi::node_element && node.name() == name) {
            return Xml{*file_, node.internal_object()};
        }
    }
    return std::nullopt;
}

std::vector<Xml> Xml::children(std::string_view name) const {
    std::vector<Xml> elements;
    for (const pugi::xml_node node : pugi::xml_node{node_}) {
        if (node.type() == pugi::node_element && (name.empty() || node.name() == name)) {
            elements.emplace_back(*file_, node.internal_object());
        }
    }
    return elements;
}

std::optional<std::string_view> Xml::find(std::string_view attribute) const {
    for (const pugi::xml_attribute found : pugi::xml_node{node_}.attributes()) {
        if (found.name() == attribute) {
            return found.value();
        }
    }
    return std::nullopt;
}

std::string_view Xml::at(std::string_view attribute) const {
    const std::optional<std::string_view> value = find(attribute);
    if (!value) {
        fail(fmt::format("<{}> needs \"{}\"", name(), attribute));
    }
    return *value;
}

std::vector<std::pair<std::string_view, std::string_view>> Xml::attributes() const {
    std::vector<std::pair<std::string_view, std::string_view>> all;
    for (const pugi::xml_attribute attribute : pugi::xml_node{node_}.attributes()) {
        all.emplace_back(attribute.name(), attribute.value());
    }
    return all;
}

double Xml::number(std::string_view attribute, std::optional<double> absent) const {
    const std::optional<double> value = absent && !find(attribute) ? absent : parse_number(at(attribute));
    if (!value) {
        fail_wrong_type(attribute, "a number");
    }
    return *value;
}

std::int64_t Xml::integer(std::string_view attribute, std::int64_t least, std::int64_t most,
                          std::optional<std::int64_t> absent) const {
    if (absent && !find(attribute)) {
        return *absent;
    }
    const std::optional<double> value = parse_number(at(attribute));
    if (!value || *value != std::floor(*value) || *value < least || *value > most) {
        fail_wrong_type(attribute, fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(*value);
}

void Xml::fail(std::string_view cause) const {
    batchwork::fail("{}: {}", place(), cause);
}

void Xml::fail_wrong_type(std::string_view attribute, std::string_view wanted) const {
    fail(fmt::format("\"{}\" of <{}> is {}, but must be {}", attribute, name(), in_quotes(at(attribute)), wanted));
}

std::string Xml::place() const {
    return fmt::format("{}: line {}", file_->name_, line_at(file_->text_, pugi::xml_node{node_}.offset_debug()));
}

}  // namespace batchwork
