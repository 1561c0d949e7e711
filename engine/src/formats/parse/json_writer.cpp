#include "formats/parse/json_writer.hpp"

#include <fmt/format.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include "base/text.hpp"

namespace batchwork {

struct JsonWriter::State {
    rapidjson::StringBuffer buffer;
    rapidjson::PrettyWriter<rapidjson::StringBuffer> writer{buffer};

    void number(const std::string& text) { writer.RawValue(text.data(), text.size(), rapidjson::kNumberType); }
};

JsonWriter::JsonWriter() : state_{std::make_unique<State>()} {
    state_->writer.SetIndent(' ', 2).SetFormatOptions(rapidjson::kFormatSingleLineArray);
}

JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    return *this;
}

void JsonWriter::value(std::string_view text) {
    const std::string valid = valid_utf8(text);
    state_->writer.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
}

void JsonWriter::value(bool flag) {
    state_->writer.Bool(flag);
}

void JsonWriter::value(float number) {
    state_->number(fmt::format("{}", number));
}

void JsonWriter::value(double number) {
    state_->number(fmt::format("{}", number));
}

void JsonWriter::integer(std::int64_t number) {
    state_->writer.Int64(number);
}

void JsonWriter::begin_object() {
    state_->writer.StartObject();
}

void JsonWriter::end_object() {
    state_->writer.EndObject();
}

void JsonWriter::begin_array() {
    state_->writer.StartArray();
}

void JsonWriter::end_array() {
    state_->writer.EndArray();
}

std::string JsonWriter::text() const {
    return std::string{state_->buffer.GetString(), state_->buffer.GetSize()} + "\n";
}

}  // namespace batchwork
