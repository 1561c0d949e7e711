#pragma once

#include <concepts>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <string_view>

namespace batchwork {

/// Writes JSON in the order given, indented, with numbers that read back exactly.
class JsonWriter {
public:
    JsonWriter();
    ~JsonWriter();

    JsonWriter& key(std::string_view name);

    void value(std::string_view text);
    void value(const char* text) { value(std::string_view{text}); }
    void value(bool flag);
    void value(float number);
    void value(double number);
    void value(std::integral auto number) { integer(static_cast<std::int64_t>(number)); }
    template <class T>
    void value(glm::vec<2, T> pair) {
        array(std::initializer_list<T>{pair.x, pair.y}, [&](T part) { value(part); });
    }

    void field(std::string_view name, const auto& content) { key(name).value(content); }

    void object(const auto& write_fields) {
        begin_object();
        write_fields();
        end_object();
    }
    void array(const auto& items, const auto& write_item) {
        begin_array();
        for (const auto& item : items) {
            write_item(item);
        }
        end_array();
    }
    /// Writes an array with one object for each item.
    void objects(const auto& items, const auto& write_fields) {
        array(items, [&](const auto& item) { object([&] { write_fields(item); }); });
    }

    void begin_object();
    void end_object();
    void begin_array();
    void end_array();

    /// Returns the text written so far, followed by a newline.
    std::string text() const;

private:
    void integer(std::int64_t number);

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace batchwork
