#include "formats/parse/json.hpp"

#include <rapidjson/document.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

using rapidjson::Value;

/// The limit on warnings, each of which costs a search of the file.
constexpr std::size_t most_warned_keys = 20;

std::string_view text_of(const Value& value) {
    return {value.GetString(), value.GetStringLength()};
}

std::string summary_of(const Value& value) {
    switch (value.GetType()) {
        case rapidjson::kObjectType:
            return "an object";
        case rapidjson::kArrayType:
            return fmt::format("a list of {}", value.Size());
        case rapidjson::kStringType:
            return fmt::format("\"{}\"", valid_utf8(text_of(value).substr(0, 80)));
        case rapidjson::kNumberType:
            return fmt::format("{}", value.GetDouble());
        default:
            return value.IsNull() ? "null" : value.IsTrue() ? "true" : "false";
    }
}

/// Locations are found by searching, so that reading a valid file does not have to record them.
std::string path_to(const Value& root, const Value* target) {
    struct Step {
        const Value* value;
        rapidjson::SizeType visited;
    };
    std::vector<Step> way{{&root, 0}};
    while (way.back().value != target) {
        const auto [value, visited] = way.back();
        if (visited == (value->IsObject() ? value->MemberCount() : value->IsArray() ? value->Size() : 0)) {
            way.pop_back();
        } else {
            ++way.back().visited;
            way.push_back({value->IsObject() ? &value->MemberBegin()[visited].value : &(*value)[visited], 0});
        }
    }
    way.pop_back();
    constexpr std::size_t steps_at_each_end = 10;
    std::string path;
    for (std::size_t i = 0; i < way.size(); ++i) {
        const auto [value, visited] = way[i];
        if (i >= steps_at_each_end && i + steps_at_each_end < way.size()) {
            path += i == steps_at_each_end ? "..." : "";
        } else if (value->IsObject()) {
            path += fmt::format("{}{}", i == 0 ? "" : ".", text_of(value->MemberBegin()[visited - 1].name));
        } else {
            path += fmt::format("[{}]", visited - 1);
        }
    }
    return path;
}

}  // namespace

JsonFile::JsonFile(std::string_view bytes, std::string name, std::vector<std::string>& warnings)
    : name_{std::move(name)}, warnings_{warnings}, document_{std::make_unique<rapidjson::Document>()} {
    // Not kParseFullPrecisionFlag: in RapidJSON 1.1.0 it has undefined behaviour for numbers such as 0e99.
    // Without it, only the last bits of a number with over 15 digits or a large exponent may differ.
    constexpr unsigned flags =
        rapidjson::kParseIterativeFlag | rapidjson::kParseValidateEncodingFlag | rapidjson::kParseTrailingCommasFlag;
    rapidjson::MemoryStream memory{bytes.data(), bytes.size()};
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> stream{memory};
    document_->ParseStream<flags, rapidjson::AutoUTF<unsigned>>(stream);
    if (document_->HasParseError()) {
        const rapidjson::ParseErrorCode code = document_->GetParseError();
        const std::size_t offset = document_->GetErrorOffset();
        const bool cut_off = offset >= bytes.size() && code != rapidjson::kParseErrorDocumentEmpty;
        batchwork::fail("{}: line {}: not valid JSON: {}{}", name_,
                        1 + std::ranges::count(bytes.substr(0, offset - 1), '\n'), rapidjson::GetParseError_En(code),
                        code == rapidjson::kParseErrorStringInvalidEncoding ? " Save the file as UTF-8."
                        : cut_off                                           ? " The file may be cut off."
                                                                            : "");
    }
}

JsonFile::~JsonFile() = default;

Json JsonFile::root() const {
    return {*this, *document_};
}

bool Json::is_object() const {
    return value_->IsObject();
}

bool Json::is_array() const {
    return value_->IsArray();
}

bool Json::is_text() const {
    return value_->IsString();
}

bool Json::is_number() const {
    return value_->IsNumber();
}

bool Json::is_flag() const {
    return value_->IsBool();
}

std::optional<Json> Json::find(std::string_view key) const {
    if (!is_object()) {
        fail_wrong_type("an object");
    }
    const Value* found = nullptr;
    for (auto member = value_->MemberBegin(); member != value_->MemberEnd(); ++member) {
        if (text_of(member->name) == key && std::exchange(found, &member->value) != nullptr) {
            fail(fmt::format("has \"{}\" twice; remove one", key));
        }
    }
    return found == nullptr || found->IsNull() ? std::nullopt : std::optional{Json{*file_, *found}};
}

Json Json::at(std::string_view key) const {
    if (const std::optional<Json> member = find(key)) {
        return *member;
    }
    for (const auto& member : members()) {
        if (member.first != key && case_folded(member.first) == case_folded(key)) {
            fail(fmt::format("has \"{}\", which must be spelled \"{}\"", member.first, key));
        }
    }
    fail(fmt::format("needs \"{}\"", key));
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    if (!is_object()) {
        fail_wrong_type("an object");
    }
    std::vector<std::pair<std::string_view, Json>> members;
    for (auto member = value_->MemberBegin(); member != value_->MemberEnd(); ++member) {
        members.emplace_back(text_of(member->name), Json{*file_, member->value});
    }
    return members;
}

std::vector<Json> Json::items() const {
    if (!is_array()) {
        fail_wrong_type("a list");
    }
    std::vector<Json> items;
    items.reserve(value_->Size());
    for (const Value& item : value_->GetArray()) {
        items.emplace_back(*file_, item);
    }
    return items;
}

std::vector<Json> Json::items(std::string_view key) const {
    const std::optional<Json> member = find(key);
    return member ? member->items() : std::vector<Json>{};
}

std::string_view Json::text() const {
    if (!is_text()) {
        fail_wrong_type("text in quotes");
    }
    return text_of(*value_);
}

bool Json::flag() const {
    if (!is_flag()) {
        fail_wrong_type("true or false");
    }
    return value_->GetBool();
}

double Json::number() const {
    if (!is_number() || !(std::abs(value_->GetDouble()) <= std::numeric_limits<float>::max())) {
        fail_wrong_type(is_number() ? "a number below 1e38" : "a number");
    }
    return value_->GetDouble();
}

double Json::positive_number() const {
    if (number() <= 0) {
        fail_wrong_type("above 0");
    }
    return number();
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
    if (!is_number() || number() != std::floor(number()) || number() < least || number() > most) {
        fail_wrong_type(fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(number());
}

std::vector<double> Json::numbers(std::size_t count) const {
    if (!is_array() || value_->Size() != count) {
        fail_wrong_type(fmt::format("a list of {} numbers", count));
    }
    std::vector<double> numbers(count);
    std::ranges::transform(items(), numbers.begin(), &Json::number);
    return numbers;
}

glm::dvec2 Json::pair() const {
    const std::vector<double> both = numbers(2);
    return {both[0], both[1]};
}

glm::ivec2 Json::size() const {
    pair();
    return {items()[0].integer(1, limits::side), items()[1].integer(1, limits::side)};
}

Color Json::color() const {
    const std::string_view hex = is_text() ? text() : "";
    const char* end = hex.data() + hex.size();
    std::uint32_t bits = 0;
    if ((hex.size() != 7 && hex.size() != 9) || hex[0] != '#' ||
        std::from_chars(hex.data() + 1, end, bits, 16).ptr != end) {
        fail_wrong_type(R"(a colour as "#rrggbb" or "#rrggbbaa")");
    }
    bits = hex.size() == 7 ? bits << 8 | 0xff : bits;
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
}

std::size_t Json::choice(std::initializer_list<std::string_view> names) const {
    const auto* const found = std::ranges::find(names, is_text() ? case_folded(text()) : "", case_folded);
    if (found == names.end()) {
        fail_wrong_type("one of " + joined(names));
    }
    return found - names.begin();
}

void Json::warn(std::string_view topic, const std::function<std::string()>& message) const {
    std::vector<std::string_view>& warned = file_->warned_keys_;
    if (std::ranges::count(warned, topic) == 0 && warned.size() < most_warned_keys) {
        warned.push_back(topic);
        file_->warnings_.push_back(fmt::format("{}: {}", place(), message()));
    }
}

void Json::expect_keys(std::initializer_list<std::string_view> known) const {
    for (const auto& member : members()) {
        if (const std::string_view key = member.first; std::ranges::count(known, key) == 0) {
            warn(key, [&] { return fmt::format("unknown key \"{}\"{}", key, suggestion(key, known)); });
        }
    }
}

void Json::fail(std::string_view cause) const {
    batchwork::fail("{}: {}", place(), cause);
}

void Json::fail_wrong_type(std::string_view wanted) const {
    fail(fmt::format("is {}, but must be {}", summary_of(*value_), wanted));
}

std::string Json::place() const {
    const std::string path = path_to(*file_->document_, value_);
    return path.empty() ? file_->name_ : file_->name_ + ": " + path;
}

}  // namespace batchwork
