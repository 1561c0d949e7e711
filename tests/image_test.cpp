#include <zlib.h>

#include <sstream>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

Bitmap opaque_ramp() {
    Bitmap ramp{{40, 24}, black};
    for (int i = 0; i < 40 * 24; ++i) {
        ramp.pixels[i] = {static_cast<std::uint8_t>(i % 40 * 6), static_cast<std::uint8_t>(i / 40 * 10), 90};
    }
    return ramp;
}

std::map<std::string, std::string> ramp_in_every_format() {
    const Bitmap ramp = opaque_ramp();
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    std::map<std::string, std::string> files{{"PNG", encode_png(ramp)}};
    stbi_write_bmp_to_func(append, &files["BMP"], ramp.size.x, ramp.size.y, 4, ramp.pixels.data());
    stbi_write_tga_to_func(append, &files["TGA"], ramp.size.x, ramp.size.y, 4, ramp.pixels.data());
    stbi_write_jpg_to_func(append, &files["JPEG"], ramp.size.x, ramp.size.y, 4, ramp.pixels.data(), 100);
    return files;
}

TEST(ImageFiles, FourFormatsAreToldApartByContent) {
    const Workspace space;
    for (const auto& [format, bytes] : ramp_in_every_format()) {
        EXPECT_TRUE(
            same_picture(load_image(space.write("misnamed.png", bytes)), opaque_ramp(), format == "JPEG" ? 4 : 0));
        space.write("art/ramp." + format, bytes);
    }
    EXPECT_EQ(Images{}.load_folder(space / "art").size(), 4);
}

TEST(ImageFiles, ACutOffOneIsRefusedNotFilledIn) {
    for (const auto& [format, bytes] : ramp_in_every_format()) {
        for (const std::size_t length : {bytes.size() / 2, bytes.size() - 16}) {
            EXPECT_THAT(error_of([&, &whole = bytes] { decode_image(whole.substr(0, length), "a"); }),
                        HasSubstr("a: the " + format + " is damaged or cut off"));
        }
    }
}

TEST(ImageFiles, AHeaderThatPromisesTooMuchIsRefusedBeforeDecoding) {
    std::map<std::string, std::string> files = ramp_in_every_format();
    EXPECT_THAT(error_of([&] { decode_image(files["BMP"].replace(18, 8, "\xa0\x86\1\0\xa0\x86\1\0", 8)); }),
                HasSubstr("is 100000x100000 pixels"));
    EXPECT_THAT(error_of([&] { decode_image(files["TGA"].replace(12, 4, "\0\x40\0\x40", 4)); }),
                HasSubstr("too short for 16384x16384"));
}

TEST(ImageFiles, OtherFormatsAreRefusedByName) {
    for (const auto& [start, name] : {std::pair{"RIFF1234WEBPVP8L", "WebP"},
                                      {"PVR\3", "PVR"},
                                      {"CCZ!", "PVR"},
                                      {"GIF89a", "GIF"},
                                      {"DDS |", "DDS"}}) {
        EXPECT_THAT(error_of([&, bytes = start] { decode_image(bytes); }),
                    AllOf(HasSubstr(name), HasSubstr("save it as PNG")));
    }
}

TEST(ImageFiles, ThePngSuiteDecodesToItsChecksums) {
    SKIP_WITHOUT_CORPUS();
    std::istringstream rows{read_file(corpus() / "png/expected.tsv")};
    std::pair<int, int> files_and_checksums;
    std::string row;
    for (std::getline(rows, row); std::getline(rows, row); ++files_and_checksums.first) {
        std::istringstream cells{row};
        std::string file;
        glm::ivec2 size{};
        int skipped = 0;
        cells >> file >> size.x >> size.y >> skipped >> skipped >> skipped;
        const Bitmap bitmap = load_image(corpus() / "png" / file);
        EXPECT_EQ(bitmap.size, size) << file;
        if (unsigned long checksum = 0; cells >> std::hex >> checksum) {
            EXPECT_EQ(crc32(0, reinterpret_cast<const Bytef*>(bitmap.pixels.data()), 4 * bitmap.pixels.size()),
                      checksum)
                << file;
            ++files_and_checksums.second;
        }
    }
    EXPECT_EQ(files_and_checksums, std::pair(161, 128));
}

}  // namespace
}  // namespace test
