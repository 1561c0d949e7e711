// When memory, the disk or the device has no room.
#include <sys/resource.h>

#include <csignal>

#include "support/gl_test.hpp"
#include "support/random_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

std::string many_times(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(LittleMemory, FilesThatWouldTakeGigabytesAreRefusedForWhatTheyAre) {
    const Workspace space;
    space.write("huge.png", encode_png({{1, 1}, red}).replace(16, 8, "\0\1\x86\xa0\0\1\x86\xa0", 8));
    // In base 64: a zstd frame's header, then blocks in threes. Each is 128 KiB of one byte; 4 GiB in all.
    const std::string bomb = "KLUv/QA4AgAQAAIAEAACABAA" + many_times("AgAQAAIAEAACABAA", 11'000);
    const auto map_with_layer_of = [&](const std::string& side) {
        return R"(<map width="2" height="2" tilewidth="4" tileheight="4"><layer width=")" + side + R"(" height=")" +
               side + R"("><data encoding="base64" compression="zstd">)" + bomb + "</data></layer></map>";
    };
    space.write("2.tmx", map_with_layer_of("2"));
    space.write("32768.tmx", map_with_layer_of("32768"));
    constexpr int deep = 1'000'000;
    space.write("lists.json", R"({"screens": )" + many_times("[", deep) + many_times("]", deep) + "}");
    space.write("nodes.json",
                R"({"screens": [{"nodes": [)" + many_times(R"({"children":[)", deep) + many_times("]}", deep) + "]}]}");
    space.write("groups.tmx", R"(<map width="1" height="1" tilewidth="4" tileheight="4">)" +
                                  many_times("<group>", deep) + many_times("</group>", deep) + "</map>");
    // A sanitizer needs terabytes of addresses.
    const std::string cap = std::string_view{SANITIZERS}.empty() ? "ulimit -v 1000000; " : "";
    for (const auto& [file, cause] : {std::pair{"huge.png", "100000x100000"},
                                      {"2.tmx", "more cells"},
                                      {"32768.tmx", "limit"},
                                      {"lists.json", "must be an object"},
                                      {"nodes.json", "256 deep"},
                                      {"groups.tmx", "256 deep"}}) {
        for (const char* command : {"batchwork compare ", "batchwork render -o out.png "}) {
            const Outcome outcome = space.run(cap + command + file);
            EXPECT_EQ(outcome.status, 2) << command << file;
            EXPECT_THAT(outcome.err, AllOf(HasSubstr(file), HasSubstr(cause)));
        }
    }
}

/// While it lives, files of this process and of those that it starts take only so many bytes.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

class NoRoomOnDisk : public testing::Test {
protected:
    std::map<std::filesystem::path, std::size_t> outputs() const {
        std::map<std::filesystem::path, std::size_t> hashes;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{space / "out"}) {
            hashes[entry] = entry.is_regular_file() ? std::hash<std::string>{}(read_file(entry)) : 0;
        }
        return hashes;
    }

    Workspace space;
    Random random{1};
};

TEST_F(NoRoomOnDisk, EachCommandSaysSoAndLeavesEarlierOutputWhole) {
    for (const std::string command :
         {"batchwork render art -o out/frame.png --stats out/stats.json",
          "batchwork compare art --html out/report.html", "batchwork pack art -o out/atlas"}) {
        space.write("art/a.png", random_bitmap(random, {40, 40}));
        ASSERT_EQ(space.run(command).status, 0);
        const auto before = outputs();
        space.write("art/a.png", random_bitmap(random, {50, 50}));
        const Outcome outcome = space.run("trap '' XFSZ; ulimit -f 2; MESA_SHADER_CACHE_DISABLE=true " + command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr("cannot be written"));
        EXPECT_EQ(outputs(), before) << command;
    }
}

TEST_F(NoRoomOnDisk, AnEarlierCaptureStaysWhole) {
    const auto capture = [&](unsigned seed) {
        const RandomScene made{seed, {}};
        Atlases atlases{made.images};
        return Capture{Recording{made.scene, made.view}, {}, atlases}.files(space / "out");
    };
    write_files(capture(1));
    const auto before = outputs();
    const std::vector<OutputFile> files = capture(2);
    const std::string error = error_of([&] {
        const FullDisk full{files.back().bytes.size() - 1};
        write_files(files);
    });
    EXPECT_THAT(error, HasSubstr("cannot be written"));
    EXPECT_EQ(outputs(), before);
}

/// How many more requests for storage the device grants before it refuses one.
int grants_left = -1;

template <int Site, class... Arguments>
GlFunction refusing(const char* name, void (* /*type*/)(Arguments...)) {
    static const auto call = reinterpret_cast<void (*)(Arguments...)>(counting_loader(name));
    return reinterpret_cast<GlFunction>(+[](Arguments... arguments) {
        if (grants_left-- != 0) {
            call(arguments...);
        }
    });
}

template <GlLoader Next>
GlFunction refusing_loader(const char* name) {
    const std::string_view wanted = name;
    return wanted == "glTexImage3D"            ? refusing<0>(name, PFNGLTEXIMAGE3DPROC{})
           : wanted == "glTexImage2D"          ? refusing<4>(name, PFNGLTEXIMAGE2DPROC{})
           : wanted == "glBufferData"          ? refusing<1>(name, PFNGLBUFFERDATAPROC{})
           : wanted == "glBufferStorage"       ? refusing<2>(name, PFNGLBUFFERSTORAGEPROC{})
           : wanted == "glRenderbufferStorage" ? refusing<3>(name, PFNGLRENDERBUFFERSTORAGEPROC{})
                                               : Next(name);
}

using NoRoomOnTheDevice = GlTest;

TEST_F(NoRoomOnTheDevice, WhicheverTextureOrBufferIsRefusedThereIsAnErrorAndTheNextFrameIsRight) {
    Scene scene{images};
    scene.add_sprite(scene.root(), images.add({{4, 4}, red}));
    scene.add_sprite(scene.add_group(scene.root(), {.position = {4, 0}, .is_static = true}),
                     images.add({{4, 4}, green}));
    scene.add_sprite(scene.add_group(scene.root(), {.position = {0, 4}, .cache = true}), images.add({{4, 4}, blue}));
    const View view{.size = {8, 8}};
    const Bitmap expected = draw(scene, view);
    gl.DebugMessageCallback(nullptr, nullptr);  // Using what was refused is an error to OpenGL too.
    for (const GlLoader loader : {refusing_loader<counting_loader>, refusing_loader<plain_loader>}) {
        for (int granted = 0;; ++granted) {
            Renderer refused{loader};
            grants_left = granted;
            const std::string error = error_of([&] { refused.snapshot(scene, view); });
            if (std::exchange(grants_left, -1) >= 0) {
                EXPECT_GE(granted, 6);
                break;
            }
            EXPECT_THAT(error, HasSubstr("the device")) << granted;
            gl.GetError();
            EXPECT_TRUE(same_picture(refused.snapshot(scene, view), expected)) << granted;
        }
    }
}

}  // namespace
}  // namespace test
