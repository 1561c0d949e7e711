// stb_image and stb_image_write, compiled static so that a host's own copies do not clash.
#include "image/stb.hpp"

#include <zlib.h>

#include <algorithm>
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
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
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
namespace {

/// Supplies bytes to stb_image, which on its own would read the missing end of a truncated JPEG, TGA or BMP as zeros.
struct StbInput {
    std::string_view rest;
    const char* buffer = nullptr;  ///< The buffer of stb_image, which it fills first and as far as it can.
    bool ran_out = false;

    static int read(void* self, char* out, int wanted) {
        StbInput& feed = *static_cast<StbInput*>(self);
        feed.buffer = feed.buffer != nullptr ? feed.buffer : out;
        const auto count = static_cast<int>(feed.rest.copy(out, wanted));
        feed.rest.remove_prefix(count);
        feed.ran_out = feed.ran_out || count < (out == feed.buffer ? 1 : wanted);
        return count;
    }
    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<StbInput*>(self)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }
    static int at_end(void* self) { return static_cast<StbInput*>(self)->rest.empty() ? 1 : 0; }
};

}  // namespace

bool stb_measure(std::string_view bytes, glm::ivec2& size) {
    return stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                                 &size.x, &size.y, nullptr) != 0;
}

const char* stb_decode(std::string_view bytes, Bitmap& out) {
    const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
    StbInput feed{bytes};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_callbacks(&callbacks, &feed, &out.size.x, &out.size.y, nullptr, 4), stbi_image_free};
    if (feed.ran_out) {
        return "it ends early";
    }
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
