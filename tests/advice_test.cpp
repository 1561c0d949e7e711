#include <future>
#include <set>

#include "support/busy_scene.hpp"
#include "support/painter.hpp"
#include "support/random_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

std::vector<Advice> settled_advice(const Scene& scene, const View& view, const Settings& settings, Atlases& atlases) {
    const Recording frame{scene, view};
    atlases.prepare(settings);
    atlases.settle();
    if (!Advisor{frame, &scene, settings, atlases}.complete()) {
        atlases.settle();
    }
    const Advisor advisor{frame, &scene, settings, atlases};
    EXPECT_TRUE(advisor.complete());
    return advisor.advise();
}

/// A random scene under random settings. The same seed gives the same advice.
struct Consultation : RandomScene {
    Atlases atlases{images};
    Settings settings;
    std::vector<Advice> advice;

    explicit Consultation(unsigned seed) : RandomScene{seed, {.nodes = 60}} {
        const Node group = scene.add_group(scene.root(), {.z = -1, .id = "group"});
        for (int i = 0; i < 6; ++i) {
            scene.add_sprite(group, random.pick(palette), {.position = random.within({0, 0}, view.size)});
        }
        atlases.learn("only", Recording{scene, view});
        settings.strategy = random.pick(atlases.strategies()).id;
        settings.batching = random.pick(batching_modes);
        settings.atlas.page_size = random.pick(std::array{40, 64, 512});
        settings.textures = random.chance(0.7F) ? 1 : 2;
        settings.capacity = random.chance(0.8F) ? settings.capacity : 3;
        settings.pinned.assign(random.below(2), palette[1]);
        advice = settled_advice(scene, view, settings, atlases);
    }

    std::size_t draws() {
        atlases.prepare(settings);
        atlases.settle();
        return atlases.count(Recording{scene, view}, settings).draw_calls;
    }
};

bool lies_in(const std::vector<ViewArea>& areas, int x, int y) {
    return std::ranges::any_of(areas, [&](const ViewArea& area) {
        return x >= area.at.x && y >= area.at.y && x < area.at.x + area.size.x && y < area.at.y + area.size.y;
    });
}

TEST(Advice, EachPieceSavesExactlyWhatItPromisesAndChangesThePictureOnlyWhereItSays) {
    std::set<Advice::Kind> kinds;
    for (unsigned seed = 0; seed < 40; ++seed) {
        for (std::size_t piece = 0, pieces = Consultation{seed}.advice.size(); piece < pieces; ++piece) {
            Consultation fresh{seed};
            const Advice& advice = fresh.advice.at(piece);
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ": " << advice.text());
            kinds.insert(advice.kind);
            const Bitmap before = advice.frame ? paint(fresh.scene, fresh.view).picture : Bitmap{};
            ASSERT_EQ(fresh.draws(), advice.before);
            advice.apply(fresh.settings, fresh.atlases, &fresh.scene);
            ASSERT_EQ(fresh.draws(), advice.after);
            ASSERT_LT(advice.after, advice.before);

            const Bitmap after = advice.frame ? paint(fresh.scene, fresh.view).picture : Bitmap{};
            for (int y = 0; y < after.size.y; ++y) {
                for (int x = 0; x < after.size.x; ++x) {
                    ASSERT_TRUE(after.at(x, y) == before.at(x, y) || lies_in(advice.changed, x, y)) << x << ", " << y;
                }
            }
        }
    }
    EXPECT_EQ(kinds.size(), 8) << "each kind of advice must have been tried";
}

TEST(Advice, IsExactWithShapesTextClipsMaterialsBuffersAndCaches) {
    std::set<Advice::Kind> kinds;
    for (unsigned seed = 0; seed < 40; ++seed) {
        for (std::size_t piece = 0, pieces = 1; piece < pieces; ++piece) {
            BusyScene busy{seed};
            Atlases atlases{busy.images};
            for (const Image image : busy.images.all()) {
                busy.images.set_options(image, {std::to_string(image.index), busy.images.options(image).tags});
            }
            Settings settings{seed % 3 == 0 ? "none" : "byKind", batching_modes[1 + seed / 3 % 3]};
            const std::vector<Advice> advice = settled_advice(busy.scene, busy.view, settings, atlases);
            if (pieces = advice.size(); pieces != 0) {
                kinds.insert(advice[piece].kind);
                advice[piece].apply(settings, atlases, &busy.scene);
                ASSERT_EQ(atlases.count(Recording{busy.scene, busy.view}, settings).draw_calls, advice[piece].after)
                    << "seed " << seed << ": " << advice[piece].text();
            }
        }
    }
    EXPECT_THAT(kinds, testing::IsSupersetOf({Advice::Kind::batching, Advice::Kind::share_page, Advice::Kind::layer,
                                              Advice::Kind::blend}));
}

TEST(Advice, OverSeveralScreensEachTakesWhatWasPromised) {
    for (const auto& [path, strategy] :
         {std::pair{ledger_path, "none"}, {ledger_path, "byKind"}, {inn_path, "byKind"}}) {
        Document document = open_document(path);
        Atlases atlases{document.images};
        document.teach(atlases);
        const Settings settings{strategy, Batching::reorder, document.atlas};
        const Comparison comparison = compare(document, atlases, settings);
        EXPECT_NE(std::ranges::count(comparison.advice, Advice::Kind::share_page, &Advice::kind), 0);
        EXPECT_TRUE(std::ranges::is_sorted(comparison.advice, {}, [](const Advice& advice) {
            return std::pair{advice.changes_picture(), advice.after};
        }));
        for (const Advice& advice : comparison.advice) {
            Settings changed = settings;
            advice.apply(changed, atlases, advice.frame ? &document.screens[*advice.frame].scene : nullptr);
            atlases.prepare(changed);
            atlases.settle();
            std::vector<std::size_t> draws;
            draws.reserve(document.screens.size());
            for (const Screen& screen : document.screens) {
                draws.push_back(atlases.count(Recording{screen.scene, screen.view}, changed).draw_calls);
            }
            EXPECT_EQ(draws, advice.after_by_frame) << advice.text();
            atlases.keep({});
            if (advice.frame) {
                break;  // Scenes are made anew only with the document, and the rest would stack on this edit.
            }
        }
    }
}

TEST(Advice, KeepsASheetsFramesTogetherWhenItMovesOtherImages) {
    const Workspace space;
    Bitmap sheet{{16, 8}, red};
    sheet.at(9, 1) = blue;
    space.write("sheet.png", sheet);
    space.write("sheet.json", R"({"meta": {"image": "sheet.png"}, "frames": {
        "left": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}, "right": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}}})");
    const Document document = open_document(space.write("scene.json", R"({"sheets": [{"file": "sheet.json"}],
        "images": [{"id": "a", "size": [5, 5]}, {"id": "b", "size": [6, 6]}], "screens": [{"id": "one", "nodes": [
        {"image": "a"}, {"image": "b"}, {"image": "a"}, {"image": "left"}, {"image": "right"}, {"image": "left"}]}]})"));
    const Recording frame{document.screens[0].scene, document.screens[0].view};
    Atlases atlases{document.images};
    std::vector<std::size_t> draws;
    for (const Advice& advice : Advisor{frame, nullptr, {"none", Batching::reorder}, atlases}.advise()) {
        if (advice.kind == Advice::Kind::share_page) {
            Settings settings{"none", Batching::reorder};
            advice.apply(settings, atlases, nullptr);
            EXPECT_EQ(draws.emplace_back(atlases.count(frame, settings).draw_calls), advice.after) << advice.text();
        }
    }
    EXPECT_THAT(draws, testing::ElementsAre(1, 2, 3));
}

/// Ten slots in a row, each with a coin on it, and each overlapping the next if `pitch` is below 20.
struct CoinRow {
    Images images;
    Image slot = images.add({{20, 20}, {0, 0, 255, 128}}, {"slot", {{"kind", "ui"}}});
    Image coin = images.add({{16, 8}, {255, 0, 0, 128}}, {"coin", {{"kind", "icon"}}});
    Scene scene{images};
    Atlases atlases{images};
    Settings settings{"none", Batching::adjacent};

    explicit CoinRow(int pitch) {
        for (int i = 0; i < 10; ++i) {
            scene.add_sprite(scene.add_sprite(scene.root(), slot, {.position = {pitch * i, 0}}), coin,
                             {.position = {4, 4}});
        }
    }

    std::vector<std::string> sentences(Advice::Kind kind) {
        std::vector<std::string> texts;
        for (const Advice& advice : settled_advice(scene, {}, settings, atlases)) {
            if (advice.kind == kind) {
                texts.push_back(advice.text());
            }
        }
        return texts;
    }
};

TEST(Advice, NamesTheImagesToPutTogetherOnlyIfTheyFitAndMayShareAPage) {
    CoinRow row{30};
    EXPECT_THAT(row.sentences(Advice::Kind::share_page),
                testing::ElementsAre(R"(Put "slot" and "coin" on one page: 19 fewer draws (20 to 1).)"));
    row.settings.atlas.page_size = 24;
    EXPECT_THAT(row.sentences(Advice::Kind::share_page), testing::IsEmpty());
    row.settings.atlas = {.apart = {"kind=ui"}};
    EXPECT_THAT(row.sentences(Advice::Kind::share_page), testing::IsEmpty());
}

TEST(Advice, SaysWhetherALiftChangesThePicture) {
    const std::string lift =
        R"(Lift the 10 sprites of "coin" to a new layer just above layer 0: 18 fewer draws (20 to 2). )";
    EXPECT_THAT(CoinRow{30}.sentences(Advice::Kind::layer),
                testing::ElementsAre(lift + "This frame's picture stays the same."));
    EXPECT_THAT(CoinRow{18}.sentences(Advice::Kind::layer),
                testing::ElementsAre(lift + "The picture may change in 9 places, between (18, 4) and (164, 12)."));
}

TEST(Advice, ComesFromTheSnapshotWhileTheApplicationGoesOn) {
    Consultation consultation{3};
    ASSERT_FALSE(consultation.advice.empty());
    const Advisor advisor{Recording{consultation.scene, consultation.view}, &consultation.scene, consultation.settings,
                          consultation.atlases};
    auto worker = std::async(std::launch::async, [&] { return advisor.advise(); });
    for (int i = 0; i < 50; ++i) {
        consultation.edit();
        consultation.images.replace(consultation.palette[i % 14], {{3 + i % 9, 5}, red});
        consultation.draws();
    }
    for (const std::vector<Advice>& found : {worker.get(), advisor.advise()}) {
        EXPECT_TRUE(std::ranges::equal(found, consultation.advice, {}, &Advice::text, &Advice::text));
    }
}

TEST(Advice, IsEmptyForOneDrawOrNoneAndRefusesAStaleRecording) {
    CoinRow row{30};
    EXPECT_TRUE(settled_advice(row.scene, {}, {}, row.atlases).empty());
    EXPECT_TRUE(settled_advice(Scene{row.images}, {}, row.settings, row.atlases).empty());
    const Recording frame{row.scene, {}};
    row.images.remove(row.coin);
    EXPECT_THAT(error_of([&] { Advisor{frame, nullptr, {}, row.atlases}.advise(); }), HasSubstr("record it again"));
}

}  // namespace
}  // namespace test
