#include "formats/tiled/tiled_cells.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "formats/parse/base64.hpp"

namespace batchwork {
namespace {

using Gids = std::vector<std::uint32_t>;

/// Each returns how many bytes it wrote, or nothing if the data is damaged. With too little room, it fills `out`.
std::optional<std::size_t> inflate_into(std::string& packed, std::span<std::byte> out) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = packed.size();
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = out.size();
    const bool ended = inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ended || stream.avail_out == 0 ? std::optional{out.size() - stream.avail_out} : std::nullopt;
}

std::optional<std::size_t> unzstd_into(const std::string& packed, std::span<std::byte> out) {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
    return ZSTD_isError(size) == 0                                  ? std::optional{size}
           : ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? std::optional{out.size()}
                                                                    : std::nullopt;
}

Gids from_base64(std::string_view text, const TiledElement& data, const TiledElement& holder, std::size_t count) {
    std::optional<std::string> packed = decode_base64(text);
    if (!packed) {
        holder.fail("the cells are not valid base64");
    }
    // The buffer has room for one more, which reveals data that is too long.
    Gids gids(count + 1);
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span{gids});
    std::optional<std::size_t> size = std::min(packed->size(), bytes.size());
    if (const std::size_t method = data.choice("compression", {"none", "zlib", "gzip", "zstd"}); method == 0) {
        std::ranges::copy(std::as_bytes(std::span{*packed}).first(*size), bytes.begin());
    } else {
        size = method == 3 ? unzstd_into(*packed, bytes) : inflate_into(*packed, bytes);
    }
    if (!size || *size % sizeof(std::uint32_t) != 0) {
        holder.fail("the cells are damaged or cut off; save the map again from Tiled");
    }
    gids.resize(*size / sizeof(std::uint32_t));
    for (std::uint32_t& gid : gids) {
        const auto* little = reinterpret_cast<const unsigned char*>(&gid);
        gid = little[0] | little[1] << 8 | little[2] << 16 | std::uint32_t{little[3]} << 24;
    }
    return gids;
}

Gids from_csv(std::string_view text, const TiledElement& holder, std::size_t count) {
    const auto is_separator = [](char c) { return c == ',' || c == '\n' || c == '\r' || c == ' ' || c == '\t'; };
    const char* const end = text.data() + text.size();
    Gids gids;
    gids.reserve(std::min(count, text.size()));
    for (const char* next = text.data();
         (next = std::find_if_not(next, end, is_separator)) != end && gids.size() <= count;) {
        const auto [stop, error] = std::from_chars(next, end, gids.emplace_back());
        if (error != std::errc{} || (stop != end && !is_separator(*stop))) {
            holder.fail(fmt::format("cell {} is {}, but must be a whole number from 0 to {}", gids.size() - 1,
                                    in_quotes({next, std::find_if(next, end, is_separator)}), UINT32_MAX));
        }
        next = stop;
    }
    return gids;
}

Gids decoded_cells(const TiledElement& data, const TiledElement& holder, std::size_t count) {
    Gids gids;
    if (const Json* json = holder.json()) {
        if (json->at("data").is_text()) {
            return from_base64(json->at("data").text(), data, holder, count);
        }
        std::ranges::transform(json->items("data"), std::back_inserter(gids),
                               [](const Json& gid) { return gid.integer(0, UINT32_MAX); });
        return gids;
    }
    if (const std::size_t encoding = data.choice("encoding", {"xml", "csv", "base64"}); encoding != 0) {
        return encoding == 1 ? from_csv(holder.xml()->text(), holder, count)
                             : from_base64(holder.xml()->text(), data, holder, count);
    }
    std::ranges::transform(holder.xml()->children("tile"), std::back_inserter(gids),
                           [](const Xml& tile) { return tile.integer("gid", 0, UINT32_MAX, 0); });
    return gids;
}

}  // namespace

Gids read_tiled_cells(const TiledElement& data, const TiledElement& holder, std::size_t count) {
    Gids gids = decoded_cells(data, holder, count);
    if (gids.size() != count) {
        holder.fail(fmt::format("has {} cells, but its width and height make {}",
                                gids.size() > count ? "more" : std::to_string(gids.size()), count));
    }
    return gids;
}

}  // namespace batchwork
