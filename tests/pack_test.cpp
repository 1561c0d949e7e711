// `batchwork pack`, and the export behind it.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <set>

#include "base/rect.hpp"
#include "support/exported_frames.hpp"
#include "support/parsed.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;
using Pictures = std::map<std::string, Bitmap>;
using FolderBytes = std::map<std::string, std::string>;

std::function<void()> after_each_rename_or_removal;

int after_folder_change(int result) {
    if (const std::function<void()> watch = result == 0 ? after_each_rename_or_removal : nullptr) {
        watch();
    }
    return result;
}

/// The colour of clear pixels means nothing, and trimming drops it.
Bitmap without_unseen_colour(Bitmap picture) {
    std::ranges::replace_if(
        picture.pixels, [](Color pixel) { return pixel.a == 0; }, transparent);
    return picture;
}

Pictures as_seen(Pictures pictures) {
    for (auto& [name, picture] : pictures) {
        picture = without_unseen_colour(picture);
    }
    return pictures;
}

Pictures random_art(unsigned seed, int count) {
    Random random{seed};
    Pictures art;
    for (int i = 0; i < count; ++i) {
        art[(i % 2 == 0 ? "a/" : "b/") + std::to_string(i) + ".png"] =
            random_bitmap(random, {8 + random.below(30), 8 + random.below(30)});
    }
    return art;
}

FolderBytes bytes_in(const fs::path& folder) {
    FolderBytes files;
    for (const fs::directory_entry& file : fs::directory_iterator{folder}) {
        files[utf8_of(file.path().filename())] = file.is_regular_file() ? read_file(file) : "";
    }
    return files;
}

RestoredFrames frames_by_manifest(const fs::path& folder) {
    const Parsed manifest{read_file(folder / "manifest.json")};
    RestoredFrames frames;
    for (const Json& page : manifest.root.items("pages")) {
        if (const std::optional<Json> descriptor = page.find("descriptor")) {
            restore_frames(folder / descriptor->text(), frames);
        }
    }
    return frames;
}

/// Pages of a fixed size are not searched, which keeps these tests quick.
AtlasExport quick_export(const Pictures& art, AtlasFormat format) {
    Document document;
    for (const auto& [name, picture] : art) {
        document.images.add(picture, {.name = name});
    }
    return {document, {.atlas = {.page_size = 64, .exact_size = true}}, {.format = format}};
}

class PackCommand : public testing::Test {
protected:
    void write_art(const std::string& folder, const Pictures& art) const {
        for (const auto& [name, picture] : art) {
            workspace.write(std::string{folder}.append("/").append(name), picture);
        }
    }
    Outcome pack(const std::string& arguments, int status = 0) const {
        Outcome outcome = workspace.run("batchwork pack " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments << "\n" << outcome.err;
        return outcome;
    }
    bool restores(std::string_view folder, const Pictures& art) const {
        return as_seen(frames_by_manifest(workspace / folder).pictures) == as_seen(art);
    }

    Workspace workspace;
};

TEST_F(PackCommand, EveryFrameRestoresToItsSourceInEveryFormat) {
    Pictures art = random_art(1, 20);
    Random random{2};
    art["twin.png"] = art["a/0.png"];
    art["clear.png"] = Bitmap{{5, 7}, transparent};
    art["dot.png"] = Bitmap{{1, 1}, red};
    art["as wide as a page.png"] = Bitmap{{64, 3}, blue};
    art["wider than a page.png"] = random_bitmap(random, {90, 20});
    art["<key>&amp;\"'{0}]]> 金貨.png"] = Bitmap{{3, 9}, green};
    write_art("art", art);
    for (const auto& [options, turns] : {std::pair{"--format json", false},
                                         {"--target pixi", true},
                                         {"--target phaser", false},
                                         {"--format phaser --rotation --gutter 0", true},
                                         {"--target cocos2d --gutter 3", true},
                                         {"--format libgdx --power-of-two", true},
                                         {"--format libgdx --mipmaps 1", false},
                                         {"--format libgdx --strategy none", false}}) {
        pack(std::string{"art -o out --page-size 64 "} + options);
        EXPECT_TRUE(restores("out", art)) << options;
        EXPECT_EQ(frames_by_manifest(workspace / "out").turned != 0, turns) << options;
    }
}

TEST_F(PackCommand, TheFirstDescriptorLinksAllTheOthers) {
    for (const int count : {12, 400}) {
        const Pictures art = random_art(1, count);
        quick_export(art, AtlasFormat::json).write(workspace / "out");
        RestoredFrames frames;
        restore_frames(workspace / "out/atlas-0.json", frames, true);
        EXPECT_TRUE(as_seen(frames.pictures) == as_seen(art));
        EXPECT_THAT(read_file(workspace / "out/atlas-1.json"), HasSubstr("\"atlas-0.json\""));
    }
}

TEST_F(PackCommand, PivotsAndNineSlicesAreCarriedOver) {
    Document document;
    const ImageOptions panel{.name = "panel", .pivot = glm::vec2{0.25F, 1}, .borders = {1, 2, 3, 4}};
    document.images.add({{10, 12}, red}, panel);
    for (const auto& [format, file] : {std::pair{AtlasFormat::json, "atlas-0.json"},
                                       {AtlasFormat::phaser, "atlas.json"},
                                       {AtlasFormat::plist, "atlas-0.plist"},
                                       {AtlasFormat::libgdx, "atlas-0.atlas"}}) {
        AtlasExport{document, {}, {.format = format}}.write(workspace / "out");
        const Images read = open_document(workspace / "out" / file).images;
        const ImageOptions& options = read.options(read.find("panel"));
        EXPECT_TRUE(format == AtlasFormat::libgdx || options.pivot == panel.pivot) << file;
        EXPECT_TRUE(format == AtlasFormat::plist || options.borders == panel.borders) << file;
    }
}

TEST_F(PackCommand, ANameThatAFormatCannotHoldIsRefusedAndJsonKeepsIt) {
    for (const auto& [name, format] : {std::pair{"a\n  xy: 9, 9", AtlasFormat::libgdx},
                                       {"size: 1", AtlasFormat::libgdx},
                                       {" a", AtlasFormat::libgdx},
                                       {"a\x01", AtlasFormat::plist}}) {
        const Pictures art{{name, {{2, 2}, red}}};
        EXPECT_THAT(error_of([&, its_format = format] { quick_export(art, its_format); }),
                    AllOf(HasSubstr(name), HasSubstr("rename")));
        quick_export(art, AtlasFormat::json).write(workspace / "out");
        EXPECT_TRUE(restores("out", art));
    }
}

TEST_F(PackCommand, TheManifestNamesThePagesAndDrawsOfEachScreen) {
    pack("'" + utf8_of(ledger_path) + "' -o out --strategy byKind");
    const Parsed manifest{read_file(workspace / "out/manifest.json")};
    const Document ledger = open_document(ledger_path);
    const std::vector<Json> pages = manifest.root.items("pages");
    std::int64_t draws = 0;
    for (const Screen& screen : ledger.screens) {
        const Json entry = manifest.root.items("screens").at(&screen - ledger.screens.data());
        EXPECT_EQ(entry.at("id").text(), screen.id);
        EXPECT_EQ(entry.at("drawCalls").integer(), std::ssize(entry.items("pages")));
        draws += entry.at("drawCalls").integer();
        RestoredFrames loaded;
        for (const Json& page : entry.items("pages")) {
            restore_frames(workspace / "out" / pages.at(page.integer()).at("descriptor").text(), loaded);
        }
        const Recording frame{screen.scene, screen.view};
        for (std::size_t quad = 0; quad < frame.quads(); ++quad) {
            EXPECT_TRUE(loaded.pictures.contains(ledger.images.options(frame.image(quad)).name));
        }
    }
    EXPECT_EQ(draws, 15);
}

TEST_F(PackCommand, RepeatsByteForByteEvenInsideItsOwnInput) {
    write_art("art", random_art(1, 10));
    pack("art -o elsewhere --page-size 64");
    for (const char* folder : {"art/out", "art/out", "art/a", "art/a"}) {
        pack(std::string{"art --page-size 64 -o "} + folder);
        FolderBytes written = bytes_in(workspace / folder);
        std::erase_if(written, [](const auto& file) { return std::isdigit(file.first[0]); });
        EXPECT_TRUE(written == bytes_in(workspace / "elsewhere")) << folder;
    }
}

TEST_F(PackCommand, NeverOverwritesItsInputsOrAnotherProgramsManifest) {
    workspace.write("art/atlas-0.png", Bitmap{{4, 4}, red});
    workspace.write("site/manifest.json", R"({"name": "A web app"})");
    workspace.write("theirs/atlas-0.png", Bitmap{{2, 2}, blue});
    workspace.write("torn/manifest.json", R"({"name": )");
    workspace.write("out/atlas.json", "{}");
    pack("art -o out");
    for (const auto& [arguments, folder, message] :
         {std::tuple{"art -o art", "art", "is one of the inputs"},
          {"art -o out/../art/.", "art", "is one of the inputs"},
          {"out -o out", "out", "is one of the inputs"},
          {"out/atlas-0.json -o out --format plist", "out", "is one of the inputs"},
          {"art -o site/manifest.json", "site", "name a folder"},
          {"out/manifest.json -o out", "out", "--keep"},
          {"art -o site", "site", "was not written by pack"},
          {"art -o theirs", "theirs", "no manifest says"},
          {"art -o out --format phaser", "out", "no manifest says"},
          {"art -o torn", "torn", "was not written by pack"}}) {
        const FolderBytes before = bytes_in(workspace / folder);
        EXPECT_THAT(pack(arguments, 2).err, HasSubstr(message));
        EXPECT_TRUE(bytes_in(workspace / folder) == before) << arguments;
    }
}

TEST_F(PackCommand, RemovesTheStaleFilesOfAnEarlierExportAndNothingElse) {
    quick_export(random_art(1, 20), AtlasFormat::json).write(workspace / "out");
    std::string manifest = read_file(workspace / "out/manifest.json");
    manifest.insert(1, R"("replacing": ["notes.txt", "../atlas-1.png", "atlas-1/../../atlas-1.png"],)");
    workspace.write("out/manifest.json", manifest);
    for (const char* mine : {"out/notes.txt", "out/atlas-99.png", "atlas-1.png"}) {
        workspace.write(mine, "mine");
    }
    quick_export(random_art(1, 1), AtlasFormat::plist).write(workspace / "out");
    using testing::Key;
    EXPECT_THAT(bytes_in(workspace / "out"),
                testing::ElementsAre(Key("atlas-0.plist"), Key("atlas-0.png"), Key("atlas-99.png"),
                                     Key("manifest.json"), Key("notes.txt")));
    EXPECT_TRUE(fs::exists(workspace / "atlas-1.png"));
}

TEST_F(PackCommand, StoppedAtAnyMomentItLeavesAWholeExportThatTheNextRunReplaces) {
    const Pictures earlier = as_seen(random_art(1, 12));
    const Pictures later = as_seen(random_art(2, 7));
    const Pictures latest = random_art(3, 2);
    for (const auto& [format, entry] : {std::pair{AtlasFormat::json, "atlas-0.json"},
                                        {AtlasFormat::phaser, "atlas.json"},
                                        {AtlasFormat::plist, ""}}) {
        const Workspace folders;
        quick_export(earlier, format).write(folders / "out");
        std::vector<fs::path> moments;
        after_each_rename_or_removal = [&] {
            fs::copy(folders / "out", moments.emplace_back(folders / std::to_string(moments.size())));
        };
        quick_export(later, format).write(folders / "out");
        after_each_rename_or_removal = nullptr;
        ASSERT_GT(moments.size(), 8U);

        const AtlasExport next = quick_export(latest, format);
        for (const fs::path& moment : moments) {
            const auto is_whole = [&](const RestoredFrames& frames) {
                return as_seen(frames.pictures) == earlier || as_seen(frames.pictures) == later;
            };
            EXPECT_TRUE(is_whole(frames_by_manifest(moment))) << moment;
            if (RestoredFrames linked; *entry != 0) {
                restore_frames(moment / entry, linked, true);
                EXPECT_TRUE(is_whole(linked)) << moment;
            }
            for (const fs::directory_entry& file : fs::directory_iterator{moment}) {
                RestoredFrames alone;
                if (utf8_of(file.path().filename()).starts_with("atlas") && file.path().extension() != ".png") {
                    restore_frames(file, alone);
                }
                for (const auto& [name, picture] : as_seen(alone.pictures)) {
                    EXPECT_TRUE(picture == earlier.at(name) || (later.contains(name) && picture == later.at(name)))
                        << file;
                }
                fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours{1});
            }
            next.write(moment);
            EXPECT_EQ(bytes_in(moment).size(), next.files().size()) << moment;
        }
    }
}

TEST_F(PackCommand, KeepLeavesUntouchedPagesByteIdentical) {
    Pictures art = random_art(1, 8);
    write_art("art", art);
    pack("art -o out --strategy byFolder --page-size 256 --gutter 4");
    const FolderBytes before = bytes_in(workspace / "out");
    pack("art -o out --keep out/manifest.json");
    EXPECT_TRUE(bytes_in(workspace / "out") == before);

    art["b/new.png"] = Bitmap{{30, 30}, red};
    art["a first/new.png"] = Bitmap{{9, 9}, blue};
    write_art("art", art);
    pack("art -o out --keep out");
    const FolderBytes after = bytes_in(workspace / "out");
    EXPECT_TRUE(after.at("atlas-0.png") == before.at("atlas-0.png"));
    EXPECT_THAT(after.at("atlas-1.json"), HasSubstr("b/new.png"));
    EXPECT_THAT(after.at("atlas-2.json"), HasSubstr("a first/new.png"));
    EXPECT_TRUE(restores("out", art));
    EXPECT_THAT(pack("art -o out --keep out --gutter 2", 2).err, HasSubstr("--gutter 4"));
}

TEST_F(PackCommand, LeavesOutThePicturesOfCachedGroupsAndListsWhatIsInThem) {
    workspace.write(
        "scene.json",
        R"({"images": [{"id": "a", "size": [4, 4]}], "shaders": [{"id": "s", "source": "vec4 shade(vec2 uv) { return vec4(1); }"}],
    "screens": [{"nodes": [{"cache": true, "material": {"shader": "s"}, "children": [{"image": "a"}]}, {"cache": true, "rect": [9, 9]}]}]})");
    EXPECT_THAT(pack("scene.json -o out --batching full --strategy none").out, HasSubstr("1 image on 1 page"));
    const std::string manifest = read_file(workspace / "out/manifest.json");
    EXPECT_THAT(manifest, testing::Not(HasSubstr("cached")));
    EXPECT_EQ(Parsed{manifest}.root.items("screens").at(0).items("pages").size(), 1);
}

TEST_F(PackCommand, SeveralInputsShareOneSetOfPages) {
    const Pictures art{{"coin.png", {{4, 4}, red}}, {"hero.png", {{6, 6}, blue}}};
    workspace.write("ui/coin.png", art.at("coin.png"));
    write_art("world", art);
    EXPECT_THAT(pack("ui world -o out").out, HasSubstr("2 images on 1 page"));
    EXPECT_TRUE(restores("out", art));
    EXPECT_THAT(pack("ui world -o out --strategy byFolder").out, HasSubstr("on 2 pages"));
    workspace.write("ui/coin.png", Bitmap{{4, 4}, green});
    EXPECT_THAT(pack("ui world -o out", 2).err, AllOf(HasSubstr("world"), HasSubstr("coin.png")));
}

TEST_F(PackCommand, ARecordedLedgerBringsItsOwnPictures) {
    const auto ledger = [&](const std::string& png) {
        workspace.write("ledger.json", R"({"icons": [{"id": "a", "pivot": [0.5, 1], "png": ")" + png +
                                           R"("}], "frames": [{"id": "s", "sprites": ["a"]}]})");
        return "ledger.json -o out";
    };
    const Pictures art{{"a", random_art(1, 1).begin()->second}};
    workspace.write("a.png", art.at("a"));
    const std::string png = workspace.run("base64 < a.png | tr -d '\\n'").out;
    pack(ledger(png));
    EXPECT_TRUE(restores("out", art));
    EXPECT_THAT(read_file(workspace / "out/atlas-0.json"), HasSubstr("anchor"));
    for (const std::string& damaged : {png.substr(0, 80), png.substr(0, 81), "%" + png, std::string{}}) {
        EXPECT_THAT(pack(ledger(damaged), 2).err, HasSubstr("ledger.json: icons[0].png"));
    }
}

TEST_F(PackCommand, ProgressGoesThroughEachStageAndRises) {
    Document document;
    for (const auto& [name, picture] : random_art(1, 6)) {
        document.images.add(picture, {.name = name});
    }
    std::map<std::string, std::vector<double>> heard;
    const AtlasExport atlas{document, {}, {.progress = [&](std::string_view stage, double fraction) {
                                heard[std::string{stage}].push_back(fraction);
                            }}};
    EXPECT_TRUE(heard.contains("planning"));
    for (const char* stage : {"packing", "encoding"}) {
        ASSERT_GT(heard[stage].size(), 1U);
        EXPECT_TRUE(std::ranges::is_sorted(heard[stage]));
        EXPECT_NEAR(heard[stage].back(), 1, 1e-9);
    }
}

TEST_F(PackCommand, FillsPagesOfRealSpritesBetterThanOtherPackers) {
    SKIP_WITHOUT_CORPUS();
    for (const auto& [set, least] : {std::pair{"kenney-platformer-characters", 0.962},
                                     {"kenney-space-shooter", 0.976},
                                     {"kenney-tappy-and-ui", 0.982}}) {
        const fs::path folder = corpus() / "loose" / set;
        pack("'" + utf8_of(folder) + "' -o out");
        const Parsed sheet{read_file(workspace / "out/atlas-0.json")};
        std::set<std::pair<std::int64_t, std::int64_t>> corners;
        double used = 0;
        for (const auto& [name, frame] : sheet.root.at("frames").members()) {
            const Json rect = frame.at("frame");
            if (corners.emplace(rect.at("x").integer(), rect.at("y").integer()).second) {
                used += (rect.at("w").number() + 2) * (rect.at("h").number() + 2);
            }
        }
        EXPECT_GE(used / area_of(load_image(workspace / "out/atlas-0.png").size), least) << set;
        RestoredFrames frames;
        restore_frames(workspace / "out/atlas-0.json", frames);
        EXPECT_EQ(frames.pictures.size(), open_document(folder).images.all().size());
        for (const auto& [name, picture] : as_seen(frames.pictures)) {
            EXPECT_TRUE(picture == without_unseen_colour(load_image(folder / name))) << name;
        }
    }
}

}  // namespace
}  // namespace test

// These take the place of the C library's, which std::filesystem calls, so that a test sees each step.
extern "C" int rename(const char* from, const char* to) noexcept {
    return test::after_folder_change(renameat(AT_FDCWD, from, AT_FDCWD, to));
}

extern "C" int remove(const char* path) noexcept {
    return test::after_folder_change(unlink(path) == 0 ? 0 : errno == EISDIR || errno == EPERM ? rmdir(path) : -1);
}
