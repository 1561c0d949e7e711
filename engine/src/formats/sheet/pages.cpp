#include "formats/sheet/pages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"

namespace batchwork {

namespace fs = std::filesystem;

fs::path find_page(SourceFiles& sources, const fs::path& descriptor, std::string_view written, bool only,
                   std::vector<std::string>& warnings) {
    std::vector<std::string> names;
    const auto try_also = [&](std::string name) {
        if (!name.empty() && std::ranges::count(names, name) == 0) {
            names.push_back(std::move(name));
        }
    };
    try_also(std::string{written});
    try_also(std::string{written.substr(written.find_last_of("/\\") + 1)});
    if (only) {
        try_also(utf8_of(descriptor.stem()) + ".png");
        try_also(utf8_of(descriptor.stem().stem()) + ".png");  // As for "hero.atlas.txt".
    }
    std::error_code error;
    for (const std::string& name : names) {
        if (fs::path file = sources.locate(descriptor.parent_path(), name); fs::is_regular_file(file, error)) {
            // Each sheet of a pack may name "sheet.png", though that is the image of one of them at most.
            fs::path own = fs::path{descriptor}.replace_extension(".png");
            if (only && file.stem() == "sheet" && descriptor.stem() != "sheet" && fs::is_regular_file(own, error)) {
                warnings.push_back(fmt::format("{}: names the image {}, but has one of its own name; used {}",
                                               utf8_of(descriptor), in_quotes(written), utf8_of(own)));
                return own;
            }
            if (!written.empty() && name != written) {
                warnings.push_back(fmt::format("{}: cannot find the image {}; used {}", utf8_of(descriptor),
                                               in_quotes(written), utf8_of(file)));
            }
            return file;
        }
    }
    std::ranges::transform(names, names.begin(), in_quotes);
    fail("{}: {}; looked for {} from its folder", utf8_of(descriptor),
         written.empty() ? "names no image" : "cannot find the image " + in_quotes(written), fmt::join(names, ", "));
}

std::vector<SourcePage> load_pages(SourceFiles& sources, std::span<const fs::path> files) {
    std::vector<SourcePage> pages;
    for (std::shared_ptr<const Pixels>& pixels : sources.pixels(files)) {
        pages.emplace_back(files[pages.size()], std::move(pixels));
    }
    return pages;
}

std::string describe_out_of_bounds(const SourcePage& page, const Rect& rect) {
    return fmt::format("is {}x{} at {},{}, outside {}, which is {}x{}; export the two together again", rect.size.x,
                       rect.size.y, rect.at.x, rect.at.y, utf8_of(page.file), page.size().x, page.size().y);
}

}  // namespace batchwork
