#include "image/decoding.hpp"

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/rect.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "image/bitmap.hpp"
#include "image/stb.hpp"

namespace batchwork {
namespace {

using namespace std::string_view_literals;

struct PictureFormat {
    std::string_view name;
    std::string_view mark;
    std::size_t mark_at = 0;
    /// The format's highest compression ratio, or 0 if the format is not supported.
    std::size_t pixels_per_byte = 0;
};

constexpr PictureFormat tga_format{"TGA", "", 0, 64};
constexpr std::array<PictureFormat, 20> marked_formats{{{"PNG", "\x89PNG", 0, 8256},
                                                        {"JPEG", "\xff\xd8\xff", 0, 4096},
                                                        {"WebP", "WEBPVP8", 8},
                                                        {"PVR", "PVR\3"},
                                                        {"PVR", "PVR!", 44},
                                                        {"PVR (.ccz)", "CCZ!"},
                                                        {"PVR (.ccz)", "CCZp"},
                                                        {"gzip (.pvr.gz)", "\x1f\x8b"},
                                                        {"GIF", "GIF8"},
                                                        {"DDS", "DDS |"},
                                                        {"KTX", "\xabKTX"},
                                                        {"ASTC", "\x13\xab\xa1\x5c"},
                                                        {"PKM", "PKM 10"},
                                                        {"Photoshop", "8BPS"},
                                                        {"TIFF", "II*\0"sv},
                                                        {"TIFF", "MM\0*"sv},
                                                        {"AVIF", "ftypavi", 4},
                                                        {"QOI", "qoif"},
                                                        {"BMP", "BM", 0, 8},
                                                        {"Aseprite", "\xe0\xa5", 4}}};

const PictureFormat* marked_format(std::string_view bytes) {
    const auto* const found = std::ranges::find_if(marked_formats, [&](const PictureFormat& format) {
        // "BM" starts other files too, but a bitmap goes on with zeros in the size of its header.
        return bytes.substr(std::min(format.mark_at, bytes.size())).starts_with(format.mark) &&
               (format.mark != "BM" || (bytes.size() > 18 && bytes[14] >= 12 && bytes.substr(15, 3) == "\0\0\0"sv));
    });
    return found != marked_formats.end() ? found : nullptr;
}

const PictureFormat& format_of(std::string_view bytes) {
    const PictureFormat* marked = marked_format(bytes);
    return marked != nullptr ? *marked : tga_format;
}

/// Reads the size directly, because stb_image would report a huge image only as corrupt.
void check_png_size(std::string_view bytes, std::string_view name) {
    const std::size_t header = bytes.find("IHDR");
    if (header == std::string_view::npos || bytes.size() < header + 12) {
        fail("{}: the PNG is cut off before its size", name);
    }
    const auto number_at = [&](std::size_t start) {
        std::int64_t number = 0;
        for (const char byte : bytes.substr(start, 4)) {
            number = number << 8 | static_cast<std::uint8_t>(byte);
        }
        return number;
    };
    check_image_size(name, number_at(header + 4), number_at(header + 8));
}

[[noreturn]] void fail_to_decode(std::string_view name, const PictureFormat& format, std::string_view cause) {
    fail("{}: the {} is damaged or cut off{}{}", name, format.name, cause.empty() ? "" : fmt::format(" ({})", cause),
         format.name == "PNG" ? "" : ", or of a kind that is not read; save it as PNG");
}

}  // namespace

bool has_image_signature(std::string_view bytes) {
    return marked_format(bytes) != nullptr;
}

ImageExtension image_extension(const std::filesystem::path& file) {
    constexpr std::array read{".png"sv, ".jpg"sv, ".jpeg"sv, ".tga"sv, ".bmp"sv};
    constexpr std::array refused{".gif"sv,  ".webp"sv, ".pvr"sv, ".ccz"sv,  ".dds"sv,  ".ktx"sv, ".ktx2"sv,
                                 ".astc"sv, ".pkm"sv,  ".tif"sv, ".tiff"sv, ".avif"sv, ".qoi"sv};
    const std::string extension = case_folded(utf8_of(file.extension()));
    return std::ranges::count(read, extension) != 0      ? ImageExtension::read
           : std::ranges::count(refused, extension) != 0 ? ImageExtension::refused
                                                         : ImageExtension::none;
}

glm::ivec2 encoded_size(std::string_view bytes, std::string_view name) {
    const PictureFormat& format = format_of(bytes);
    if (format.pixels_per_byte == 0) {
        fail("{}: is in the {} format, which is not read; save it as PNG", name, format.name);
    }
    if (format.name == "PNG") {
        check_png_size(bytes, name);
    }
    glm::ivec2 size{};
    if (!stb_measure(bytes, size)) {
        if (&format == &tga_format) {
            fail("{}: {}", name, bytes.empty() ? "is empty" : "is not a PNG, JPEG, TGA or BMP image; save it as PNG");
        }
        fail_to_decode(name, format, "");
    }
    // A BMP whose rows run from the top has a negative height.
    check_image_size(name, size.x, std::abs(std::int64_t{size.y}));
    size.y = std::abs(size.y);
    if (area_of(size) / format.pixels_per_byte > bytes.size()) {
        fail_to_decode(name, format, fmt::format("too short for {}x{} pixels", size.x, size.y));
    }
    return size;
}

Bitmap decode_image(std::string_view bytes, std::string_view name) {
    encoded_size(bytes, name);
    Bitmap bitmap;
    if (const char* cause = stb_decode(bytes, bitmap)) {
        fail_to_decode(name, format_of(bytes), cause);
    }
    return bitmap;
}

Bitmap load_image(const std::filesystem::path& file) {
    return decode_image(read_file(file), utf8_of(file));
}

}  // namespace batchwork
