#include <fmt/format.h>

#include "support/painter.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

Bitmap painted(const Images& images, Image image) {
    Scene scene{images};
    scene.add_sprite(scene.root(), image);
    return paint(scene, {.size = images.size(image)}).picture;
}

TEST(SheetRoundTrip, AllThatPackWritesReadsBack) {
    const Workspace space;
    Random random{7};
    for (int i = 0; i < 40; ++i) {
        space.write(fmt::format("art/{0}/金 & {1}.png", i % 3, i),
                    random_bitmap(random, {8 + random.below(40), 8 + random.below(20)}));
    }
    space.write("art/clear.png", Bitmap{{5, 7}, transparent});
    space.write("art/twin.png", read_file(space / "art/0/金 & 0.png"));
    const Images loose = open_document(space / "art").images;
    for (const std::string format : {"json", "phaser", "plist", "libgdx"}) {
        ASSERT_EQ(space.run(fmt::format("batchwork pack art -o {0} --format {0} --page-size 64", format)).status, 0);
        const Document packed = open_document(space / format);
        EXPECT_THAT(packed.warnings, testing::IsEmpty());
        EXPECT_EQ(packed.images.all().size(), 42) << format;
        for (const Image original : loose.all()) {
            const std::string& name = loose.options(original).name;
            ASSERT_TRUE(packed.images.find(name)) << format << " " << name;
            EXPECT_TRUE(same_picture(painted(packed.images, packed.images.find(name)), painted(loose, original)))
                << format << " " << name;
        }
    }
}

}  // namespace
}  // namespace test
