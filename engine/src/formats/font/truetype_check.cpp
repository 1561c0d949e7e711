#include "formats/font/truetype_check.hpp"

#include <cstdint>

#include "base/fail.hpp"

namespace batchwork {
namespace {

/// Bytes of a font, read as big-endian numbers. Reading past their end throws.
struct FontTable {
    std::string_view bytes;
    std::string_view tag;
    std::string_view file;

    [[noreturn]] void refuse() const { fail("{}: the font is damaged or cut off, in its table \"{}\"", file, tag); }

    void require(bool holds) const {
        if (!holds) {
            refuse();
        }
    }

    FontTable from(std::uint64_t at, std::uint64_t least = 0) const {
        require(at + least <= bytes.size());
        return {bytes.substr(at), tag, file};
    }

    std::uint64_t u16(std::uint64_t at) const {
        require(at + 2 <= bytes.size());
        return static_cast<std::uint8_t>(bytes[at]) << 8 | static_cast<std::uint8_t>(bytes[at + 1]);
    }

    std::uint64_t u32(std::uint64_t at) const { return u16(at) << 16 | u16(at + 2); }
};

void check_character_maps(const FontTable& cmap) {
    for (std::uint64_t i = 0; i < cmap.u16(2); ++i) {
        const FontTable map = cmap.from(cmap.u32(8 + 8 * i));
        if (map.u16(0) == 12 || map.u16(0) == 13) {
            map.from(16, 12 * map.u32(12));
        }
    }
}

void check_kerning_classes(const FontTable& gpos) {
    constexpr std::uint64_t pair_adjustment = 2;
    constexpr std::uint64_t by_classes = 2;
    std::uint64_t most_subtables = 1 << 16;
    const FontTable lookups = gpos.from(gpos.u16(8));
    for (std::uint64_t i = 0; i < lookups.u16(0); ++i) {
        const FontTable lookup = lookups.from(lookups.u16(2 + 2 * i));
        for (std::uint64_t j = 0; lookup.u16(0) == pair_adjustment && j < lookup.u16(4); ++j) {
            gpos.require(--most_subtables != 0);
            const FontTable pairs = lookup.from(lookup.u16(6 + 2 * j));
            if (pairs.u16(0) == by_classes && pairs.u16(4) != 0) {
                pairs.from(16, 2 * pairs.u16(12) * pairs.u16(14));
            }
        }
    }
}

struct Outlines {
    FontTable glyf;
    FontTable loca;
    bool long_offsets = false;
    std::uint64_t glyphs = 0;

    std::uint64_t offset(std::uint64_t glyph) const {
        return long_offsets ? loca.u32(4 * glyph) : 2 * loca.u16(2 * glyph);
    }

    /// Follows a composite glyph as stb_truetype does. `parts` is the remaining budget of components, which a cycle
    /// exhausts.
    void check(std::uint64_t glyph, int& parts) const {
        glyf.require(--parts >= 0);
        if (glyph >= glyphs || offset(glyph) == offset(glyph + 1) || glyf.u16(offset(glyph)) < 0x8000) {
            return;
        }
        enum Flag { words = 1, offsets = 2, scale = 8, more = 32, two_scales = 64, matrix = 128 };
        for (std::uint64_t at = offset(glyph) + 10, flags = more; (flags & more) != 0;) {
            flags = glyf.u16(at);
            check(glyf.u16(at + 2), parts);
            at += (flags & offsets) == 0 ? 4 : (flags & words) != 0 ? 8 : 6;
            at += (flags & scale) != 0 ? 2 : (flags & two_scales) != 0 ? 4 : (flags & matrix) != 0 ? 8 : 0;
        }
    }
};

}  // namespace

TrueTypeParts check_truetype(std::string_view bytes, std::string_view name) {
    const FontTable file{bytes, "directory", name};
    const std::uint64_t start = bytes.starts_with("ttcf") ? file.u32(12) : 0;
    const auto table = [&](std::string_view tag) {
        for (std::uint64_t i = 0; i < file.u16(start + 4); ++i) {
            if (const FontTable record = file.from(start + 12 + 16 * i, 16); record.bytes.starts_with(tag)) {
                FontTable found = FontTable{bytes, tag, name}.from(record.u32(8), record.u32(12));
                found.bytes = found.bytes.substr(0, record.u32(12));
                found.require(record.u32(8) != 0);
                return found;
            }
        }
        return FontTable{{}, tag, name};
    };
    const auto is_there = [](const FontTable& found) { return found.bytes.data() != nullptr; };

    const FontTable head = table("head");
    head.require(head.u16(18) >= 16 && head.u16(50) <= 1);  // Units to the em, and the kind of offsets.
    table("hhea").require(table("hhea").u16(34) != 0);
    table("hmtx").from(0, 4);
    table("kern");
    check_character_maps(table("cmap"));
    if (const FontTable gpos = table("GPOS"); is_there(gpos) && gpos.u32(0) == 0x10000) {
        check_kerning_classes(gpos);
    }
    const Outlines outlines{table("glyf"), table("loca"), head.u16(50) == 1, table("maxp").u16(4)};
    if (!is_there(outlines.glyf)) {
        if (!is_there(table("CFF "))) {
            fail("{}: the font has neither TrueType nor CFF outlines; bitmap, emoji and CFF2 fonts are not read", name);
        }
        return {start, table("CFF ").bytes};
    }
    for (std::uint64_t glyph = 0; glyph < outlines.glyphs; ++glyph) {
        int most_parts = 256;
        outlines.check(glyph, most_parts);
    }
    return {start, {}};
}

}  // namespace batchwork
