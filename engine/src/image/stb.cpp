// stb_image and stb_image_write, compiled static so that a host's own copies do not clash.
#include "image/stb.hpp"

#include <zlib.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace {

/// zlib is faster than stb's own compressor, and its files are smaller.
unsigned char* deflate_for_stb(unsigned char* data, int size, int* out_size, int /*quality*/) {
    uLongf capacity = compressBound(size);
    auto* out = static_cast<unsigned char*>(std::malloc(capacity));
    if (out != nullptr && compress(out, &capacity, data, size) != Z_OK) {
        std::free(out);
        return nullptr;
    }
    *out_size = static_cast<int>(capacity);
    return out;
}

}  // namespace

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_for_stb
#include <stb_image_write.h>

namespace batchwork {

const char* stb_decode(std::string_view bytes, Bitmap& out) {
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &out.size.x, &out.size.y, nullptr, 4),
        stbi_image_free};
    if (!pixels) {
        return stbi_failure_reason() != nullptr ? stbi_failure_reason() : "";
    }
    const auto* colors = reinterpret_cast<const Color*>(pixels.get());
    out.pixels.assign(colors, colors + static_cast<std::size_t>(out.size.x) * out.size.y);
    return nullptr;
}

std::string stb_encode_png(const Bitmap& bitmap) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &bytes, bitmap.size.x, bitmap.size.y, 4, bitmap.pixels.data(), 0) == 0) {
        throw std::bad_alloc{};
    }
    return bytes;
}

}  // namespace batchwork
