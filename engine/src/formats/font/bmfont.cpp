#include "formats/font/bmfont.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/limits.hpp"
#include "formats/parse/xml.hpp"

namespace batchwork {
namespace {

/// A line of the text form, or an element of the XML form.
struct FontRecord {
    std::string_view tag;
    std::vector<std::pair<std::string_view, std::string_view>> values;
    std::function<std::string()> place;

    std::string_view text(std::string_view key) const {
        const auto found = std::ranges::find(values, key, [](const auto& value) { return value.first; });
        return found != values.end() ? found->second : "";
    }

    /// Without `absent`, the value must be there.
    double number(std::string_view key, double least, double most, std::optional<double> absent = {}) const {
        const std::string_view written = text(key);
        if (written.empty() && !absent) {
            fail("{}: \"{}\" needs \"{}\"; the file may be cut off", place(), tag, key);
        }
        const std::optional<double> value = written.empty() ? absent : parse_number(written);
        if (!value || *value < least || *value > most) {
            fail("{}: \"{}\" is {}, but must be a number from {} to {}", place(), key, in_quotes(written), least, most);
        }
        return *value;
    }

    int pixels(std::string_view key, int least, std::optional<double> absent = {}) const {
        return static_cast<int>(std::lround(number(key, least, limits::side, absent)));
    }

    std::int64_t id(std::string_view key) const {
        return static_cast<std::int64_t>(number(key, INT32_MIN, UINT32_MAX));
    }
};

/// Reads little-endian numbers from a block of the binary form.
struct FontBlock {
    std::string_view rest;
    std::string place;

    std::string_view bytes(std::size_t count) {
        if (count > rest.size()) {
            fail("{}: needs {} more bytes; the file may be cut off", place, count - rest.size());
        }
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }

    template <class T>
    T take() {
        std::uint32_t bits = 0;
        int shift = 0;
        for (const char byte : bytes(sizeof(T))) {
            bits |= std::uint32_t{static_cast<std::uint8_t>(byte)} << std::exchange(shift, shift + 8);
        }
        return static_cast<T>(bits);
    }

    template <class T>
    glm::ivec2 pair() {
        const int x = take<T>();
        return {x, take<T>()};
    }
};

char32_t code_of_id(std::int64_t id) {
    return id < 0 || id >= missing_code ? missing_code : static_cast<char32_t>(id);
}

class BmFontReader {
public:
    explicit BmFontReader(const std::string& name) : name_{name} {}

    void read_text(std::string_view text) {
        for (std::size_t number = 1; !text.empty(); ++number) {
            std::string_view line = trimmed(take_line(text));
            const auto take_until = [&](std::string_view ends) {
                const std::string_view taken = line.substr(0, line.find_first_of(ends));
                line.remove_prefix(std::min(taken.size() + 1, line.size()));
                return taken;
            };
            FontRecord record{take_until(" \t"), {}, [&] { return fmt::format("{}: line {}", name_, number); }};
            while (!line.empty()) {
                const std::string_view key = trimmed(take_until("="));
                const bool quoted = line.starts_with('"');
                line.remove_prefix(quoted ? 1 : 0);
                record.values.emplace_back(key, take_until(quoted ? "\"" : " \t"));
            }
            read_record(record);
        }
    }

    void read_xml(const Xml& root) {
        const auto read = [&](const Xml& element) {
            read_record({element.name(), element.attributes(), [&] { return element.place(); }});
        };
        for (const Xml& part : root.children()) {
            read(part);
            std::ranges::for_each(part.children(), read);
        }
    }

    void read_binary(std::string_view bytes) {
        FontBlock blocks{bytes.substr(3), name_};
        if (const int version = blocks.take<std::uint8_t>(); version != 3) {
            fail("{}: is binary BMFont of version {}, but only 3 is read; export it again", name_, version);
        }
        while (!blocks.rest.empty()) {
            blocks.place = fmt::format("{}: the block at byte {}", name_, bytes.size() - blocks.rest.size());
            const int type = blocks.take<std::uint8_t>();
            read_block(type, {blocks.bytes(blocks.take<std::uint32_t>()), blocks.place});
        }
    }

    BmFontFile finish() {
        const char* lacking = font_.line_height <= 0     ? "line height"
                              : file_.pages.empty()      ? "pages"
                              : font_.characters.empty() ? "characters"
                                                         : nullptr;
        if (lacking != nullptr) {
            fail("{}: the font has no {}; the file may be cut off", name_, lacking);
        }
        for (BitmapFont::Character& character : font_.characters) {
            character.code = unicode_of(character.code);
        }
        for (BitmapFont::Kerning& pair : font_.kernings) {
            pair = {unicode_of(pair.first), unicode_of(pair.second), pair.amount};
        }
        return std::move(file_);
    }

private:
    void read_record(const FontRecord& record) {
        const auto distance = [&](std::string_view key, std::optional<double> absent = {}) {
            return static_cast<float>(record.number(key, -limits::side, limits::side, absent));
        };
        if (record.tag == "char") {
            font_.characters.push_back(
                {code_of_id(record.id("id")),
                 {{record.pixels("x", 0), record.pixels("y", 0)},
                  {record.pixels("width", 0), record.pixels("height", 0)}},
                 {record.pixels("xoffset", -limits::side, 0), record.pixels("yoffset", -limits::side, 0)},
                 distance("xadvance"),
                 static_cast<std::uint32_t>(record.number("page", 0, UINT16_MAX, 0)),
                 static_cast<int>(record.number("chnl", 0, 255, 15)) & 15});
        } else if (record.tag == "kerning") {
            font_.kernings.push_back(
                {code_of_id(record.id("first")), code_of_id(record.id("second")), distance("amount")});
        } else if (record.tag == "chars") {
            file_.declared_characters = static_cast<std::size_t>(record.number("count", 0, UINT32_MAX, 0));
        } else if (record.tag == "page") {
            file_.pages[static_cast<std::uint32_t>(record.number("id", 0, UINT16_MAX, 0))] = record.text("file");
        } else if (record.tag == "info") {
            font_.outlined = distance("outline", 0) > 0;
            charset_ = record.text("unicode") == "0" ? record.text("charset") : "";
        } else if (record.tag == "common") {
            font_.line_height = record.pixels("lineHeight", 1);
            font_.baseline = record.pixels("base", -limits::side, font_.line_height);
            font_.packed = record.text("packed") == "1";
            auto channel = font_.channels.begin();
            for (const std::string_view key : {"redChnl", "greenChnl", "blueChnl", "alphaChnl"}) {
                *channel++ = static_cast<BitmapFont::Channel>(static_cast<int>(record.number(key, 0, 4, 0)));
            }
        } else if (record.tag == "distanceField") {
            read_field(record);
        }
    }

    void read_field(const FontRecord& record) {
        const std::string_view type = record.text("fieldType");
        if (type == "sdf" || type == "psdf") {
            font_.field = BitmapFont::Field::single;
        } else if (type == "msdf" || type == "mtsdf") {
            font_.field = BitmapFont::Field::multiple;
        } else if (type != "none") {
            fail("{}: the distance field is of type {}, but must be sdf, psdf, msdf or mtsdf", record.place(),
                 in_quotes(type));
        }
        font_.field_range = type == "none" ? 0 : static_cast<float>(record.number("distanceRange", 1, limits::side));
    }

    void read_block(int type, FontBlock block) {
        enum BlockType { info = 1, common, pages, characters, kernings };
        if (type == info) {
            const std::string_view fields = block.bytes(14);
            const bool unicode = (fields[2] & 0x40) != 0;
            charset_ = unicode ? "" : fields[3] == 0 ? "ANSI" : std::to_string(static_cast<std::uint8_t>(fields[3]));
            font_.outlined = fields[13] != 0;
        } else if (type == common) {
            font_.line_height = block.take<std::uint16_t>();
            font_.baseline = block.take<std::uint16_t>();
            font_.packed = (block.bytes(7).back() & 1) != 0;
            for (const int channel : {3, 0, 1, 2}) {
                font_.channels[channel] = static_cast<BitmapFont::Channel>(block.take<std::uint8_t>());
            }
        }
        while (type == pages && !block.rest.empty() && file_.pages.size() <= UINT8_MAX) {
            const std::string_view file = block.bytes(std::min(block.rest.find('\0'), block.rest.size()) + 1);
            file_.pages.emplace(file_.pages.size(), file.substr(0, file.size() - 1));
        }
        while (type == characters && !block.rest.empty()) {
            font_.characters.push_back({code_of_id(block.take<std::uint32_t>()),
                                        {block.pair<std::uint16_t>(), block.pair<std::uint16_t>()},
                                        block.pair<std::int16_t>(),
                                        static_cast<float>(block.take<std::int16_t>()),
                                        block.take<std::uint8_t>(),
                                        block.take<std::uint8_t>() & 15});
        }
        while (type == kernings && !block.rest.empty()) {
            font_.kernings.push_back({code_of_id(block.take<std::uint32_t>()), code_of_id(block.take<std::uint32_t>()),
                                      static_cast<float>(block.take<std::int16_t>())});
        }
    }

    /// Many exporters say `unicode=0` of code points, so only the character sets that BMFont itself names count.
    char32_t unicode_of(char32_t id) const {
        constexpr std::u32string_view windows_1252 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
        constexpr std::string_view others =
            " ARABIC BALTIC CHINESEBIG5 EASTEUROPE GB2312 GREEK HANGUL HEBREW JOHAB MAC OEM RUSSIAN SHIFTJIS THAI "
            "TURKISH VIETNAMESE ";
        if (id < 0x80 || id > 0xff || charset_.empty()) {
            return id;
        }
        if (parse_number(charset_) > 2 || others.find(' ' + charset_ + ' ') != std::string_view::npos) {
            fail("{}: its characters are numbered in the character set {}; export it with Unicode", name_,
                 in_quotes(charset_));
        }
        return charset_ == "ANSI" && id < 0xa0 ? windows_1252[id - 0x80] : id;
    }

    const std::string& name_;
    BmFontFile file_;
    BitmapFont& font_ = file_.font;
    std::string charset_;  ///< Empty for Unicode.
};

}  // namespace

bool looks_like_bmfont(std::string_view bytes) {
    constexpr std::size_t enough = 4096;
    const std::string text = text_of_file(bytes.substr(0, enough));
    const bool has_height = text.find("lineHeight=") != std::string::npos;
    return bytes.starts_with("BMF") || trimmed(text).starts_with("info face=") ||
           (has_height &&
            (looks_like_xml(text) ? text.find("<common") != std::string::npos
                                  : trimmed(text).starts_with("info") || trimmed(text).starts_with("common")));
}

BmFontFile parse_bmfont(std::string_view bytes, const std::string& name) {
    BmFontReader reader{name};
    if (bytes.starts_with("BMF")) {
        reader.read_binary(bytes);
    } else if (std::string text = text_of_file(bytes); looks_like_xml(text)) {
        reader.read_xml(XmlFile{std::move(text), name}.root());
    } else {
        reader.read_text(text);
    }
    return reader.finish();
}

}  // namespace batchwork
