#pragma once

#include <rapidjson/fwd.h>

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/color.hpp"
#include "batchwork/error.hpp"

namespace batchwork {

class JsonFile;

/// A value in a `JsonFile`. Asking for the wrong type throws an `Error` that names the file, the place and the value.
class Json {
public:
    Json(const JsonFile& file, const rapidjson::Value& value) : file_{&file}, value_{&value} {}

    bool is_object() const;
    bool is_array() const;
    bool is_text() const;
    bool is_number() const;
    bool is_flag() const;

    /// Returns a member of an object, or nothing if it is absent or null.
    std::optional<Json> find(std::string_view key) const;
    Json at(std::string_view key) const;
    std::vector<std::pair<std::string_view, Json>> members() const;
    std::vector<Json> items() const;
    /// Returns the items of an array member, or none if the member is absent.
    std::vector<Json> items(std::string_view key) const;

    std::string_view text() const;
    bool flag() const;
    /// Returns the number, which must be within the range of a float.
    double number() const;
    double positive_number() const;
    std::int64_t integer(std::int64_t least = INT32_MIN, std::int64_t most = INT32_MAX) const;
    std::vector<double> numbers(std::size_t count) const;
    glm::dvec2 pair() const;
    /// Reads two integers from 1 to `limits::side`.
    glm::ivec2 size() const;
    /// Reads a colour written as "#rrggbb" or "#rrggbbaa".
    Color color() const;
    /// Returns the index of this string in `names`, ignoring case.
    std::size_t choice(std::initializer_list<std::string_view> names) const;

    /// Sets `out` to `convert(member)` if the member exists.
    template <class T, class Read>
    void read(std::string_view key, T& out, Read convert) const {
        if (const std::optional<Json> member = find(key)) {
            out = T(std::invoke(convert, *member));
        }
    }

    /// Warns about each member that is not in `known`, and suggests the most similar known key.
    void expect_keys(std::initializer_list<std::string_view> known) const;

    /// Adds a warning with this value's location, at most once per file and `topic`. `topic` must outlive the file.
    void warn(std::string_view topic, const std::function<std::string()>& message) const;

    [[noreturn]] void fail(std::string_view cause) const;
    /// Calls `work`, and prefixes any `Error` that it throws with this value's location.
    template <class Work>
    auto with_location(const Work& work) const {
        try {
            return work();
        } catch (const Error& error) {
            fail(error.what());
        }
    }
    /// Throws an `Error` that says which type was expected. `wanted` is a phrase such as "a number".
    [[noreturn]] void fail_wrong_type(std::string_view wanted) const;
    /// Returns this value's location, such as "inn.json: screens[0].nodes[3]". O(size of the file).
    std::string place() const;

private:
    const JsonFile* file_;
    const rapidjson::Value* value_;
};

/// A parsed JSON file. Accepts UTF-8, UTF-16 and UTF-32, with or without a byte order mark, and allows trailing commas.
class JsonFile {
public:
    JsonFile(std::string_view bytes, std::string name, std::vector<std::string>& warnings);
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;
    ~JsonFile();

    Json root() const;

private:
    friend class Json;

    std::string name_;
    std::vector<std::string>& warnings_;
    std::unique_ptr<rapidjson::Document> document_;
    mutable std::vector<std::string_view> warned_keys_;
};

}  // namespace batchwork
