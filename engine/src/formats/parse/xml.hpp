#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
struct xml_node_struct;
}  // namespace pugi

namespace batchwork {

class XmlFile;

/// An element of an `XmlFile`. A missing or mistyped attribute throws an `Error` that names the file and the line.
class Xml {
public:
    Xml(const XmlFile& file, pugi::xml_node_struct* node) : file_{&file}, node_{node} {}

    std::string_view name() const;
    /// Returns the text inside the element.
    std::string_view text() const;

    std::optional<Xml> child(std::string_view name) const;
    /// Returns the child elements called `name`, or all of them if `name` is empty.
    std::vector<Xml> children(std::string_view name = {}) const;

    std::optional<std::string_view> find(std::string_view attribute) const;
    std::string_view at(std::string_view attribute) const;
    std::vector<std::pair<std::string_view, std::string_view>> attributes() const;
    /// Reads a number within the range of a float. The attribute is required unless `absent` gives a default.
    double number(std::string_view attribute, std::optional<double> absent = {}) const;
    std::int64_t integer(std::string_view attribute, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> absent = {}) const;

    [[noreturn]] void fail(std::string_view cause) const;
    /// Throws an `Error` that says which type was expected. `wanted` is a phrase such as "a number".
    [[noreturn]] void fail_wrong_type(std::string_view attribute, std::string_view wanted) const;
    /// Returns the element's location, such as "hero.xml: line 12". O(size of the file).
    std::string place() const;

private:
    const XmlFile* file_;
    pugi::xml_node_struct* node_;
};

/// A parsed XML file. The parser never loads a document type, and expands only the standard entities.
class XmlFile {
public:
    /// Parses `text`, which must come from `text_of_file`. `name` identifies it in error messages.
    XmlFile(std::string text, std::string name);
    XmlFile(const XmlFile&) = delete;
    XmlFile& operator=(const XmlFile&) = delete;
    ~XmlFile();

    Xml root() const;

private:
    friend class Xml;

    std::string text_;
    std::string name_;
    std::unique_ptr<pugi::xml_document> document_;
};

/// Returns whether `text`, which must come from `text_of_file`, starts like an XML file.
bool looks_like_xml(std::string_view text);

}  // namespace batchwork
