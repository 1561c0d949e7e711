// The atlas of libGDX and Spine, with the old keys or the new.
#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "formats/sheet/sheet_file.hpp"

namespace batchwork {
namespace {

/// The key of a "key: values" line. A name may hold a colon too, as "C:\art\page.png" does.
std::string_view gdx_key(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon == std::string_view::npos || line.find_first_of("\\/") == colon + 1 ? ""
                                                                                     : trimmed(line.substr(0, colon));
}

class GdxReader {
public:
    explicit GdxReader(SheetFile& sheet) : sheet_{sheet} {}

    void read(std::string_view text) {
        bool page_is_next = true;
        for (; !text.empty(); ++line_) {
            const std::string_view line = trimmed(take_line(text));
            if (const std::string_view key = gdx_key(line); !key.empty()) {
                key_ = key;
                value_ = trimmed(line.substr(line.find(':') + 1));
                if (region_) {
                    read_region_key(*region_);
                } else if (!page_is_next) {
                    read_page_key(sheet_.pages.back());
                }
                continue;
            }
            finish_region();
            if (!line.empty() && page_is_next) {
                sheet_.pages.push_back(
                    {.descriptor = sheet_.path, .image = std::string{line}, .filter = Filter::nearest});
            } else if (!line.empty()) {
                region_ = {line, line_};
            }
            page_is_next = line.empty();
        }
        finish_region();
        name_by_index();
    }

private:
    struct Region {
        std::string_view name;
        std::size_t line = 0;
        std::optional<glm::ivec2> at{};
        std::optional<glm::ivec2> size{};
        std::optional<glm::ivec2> original{};
        glm::ivec2 offset{};  ///< From the left and the bottom.
        glm::ivec4 borders{};
        int turns = 0;
        int index = -1;
    };

    [[noreturn]] void fail_wrong_type(std::string_view wanted) const {
        fail("{}: line {}: \"{}\" is {}, but must be {}", utf8_of(sheet_.path), line_, key_, in_quotes(value_), wanted);
    }

    std::vector<double> numbers(std::size_t count) const {
        std::optional<std::vector<double>> parsed = parse_numbers(value_);
        if (!parsed || parsed->size() != count) {
            fail_wrong_type(count == 1 ? "a number" : fmt::format("{} numbers", count));
        }
        return std::move(*parsed);
    }

    glm::ivec2 pair() const {
        const std::vector<double> both = numbers(2);
        return round_to_pixels({both[0], both[1]});
    }

    std::pair<glm::ivec2, glm::ivec2> pairs() const {
        const std::vector<double> all = numbers(4);
        return {round_to_pixels({all[0], all[1]}), round_to_pixels({all[2], all[3]})};
    }

    void read_page_key(SheetFile::Page& page) {
        if (key_ == "pma") {
            page.premultiplied = value_ == "true";
        } else if (key_ == "filter") {
            page.filter = value_.ends_with("Nearest") ? Filter::nearest : Filter::linear;
        } else if (key_ == "scale" && numbers(1)[0] > 0) {
            sheet_.scale = numbers(1)[0];
        }
    }

    void read_region_key(Region& region) const {
        if (key_ == "bounds") {
            std::tie(region.at, region.size) = pairs();
        } else if (key_ == "offsets") {
            std::tie(region.offset, region.original) = pairs();
        } else if (key_ == "xy") {
            region.at = pair();
        } else if (key_ == "size") {
            region.size = pair();
        } else if (key_ == "orig") {
            region.original = pair();
        } else if (key_ == "offset") {
            region.offset = pair();
        } else if (key_ == "split") {
            const auto [across, down] = pairs();
            region.borders = {across.x, down.x, across.y, down.y};
        } else if (key_ == "index") {
            region.index = round_to_pixels(glm::dvec2{numbers(1)[0]}).x;
        } else if (key_ == "rotate") {
            // The file's degrees are counter-clockwise.
            constexpr std::array<std::string_view, 6> by_turns{"0", "270", "180", "90", "false", "true"};
            const auto found = std::ranges::find(by_turns, value_) - by_turns.begin();
            if (found == std::ssize(by_turns)) {
                fail_wrong_type("true, false, 0, 90, 180 or 270");
            }
            region.turns = value_ == "true" ? 3 : static_cast<int>(found) % 4;
        }
    }

    void finish_region() {
        if (!region_) {
            return;
        }
        const Region region = *std::exchange(region_, std::nullopt);
        if (!region.at || !region.size) {
            fail(R"({}: line {}: the region {} needs "bounds", or "xy" and "size"; the file may be cut off)",
                 utf8_of(sheet_.path), region.line, in_quotes(region.name));
        }
        const glm::ivec2 original =
            region.original && *region.original != glm::ivec2{0} ? *region.original : *region.size;
        indices_[region.name].emplace_back(region.index, sheet_.frames.size());
        SheetFile::Frame& frame = sheet_.add_frame(region.name);
        frame.cut = {{*region.at, rotated_if(region.turns % 2 == 1, *region.size)},
                     region.turns,
                     {region.offset.x, original.y - region.size->y - region.offset.y},
                     original};
        frame.borders = region.borders;
    }

    /// Regions that share a name are an animation.
    void name_by_index() {
        for (auto& [name, regions] : indices_) {
            if (regions.size() == 1) {
                continue;
            }
            std::ranges::sort(regions);
            SheetFile::Sequence sequence{valid_utf8(name)};
            for (const auto& [index, frame] : regions) {
                if (index >= 0) {
                    sheet_.frames[frame].name += fmt::format("#{}", index);
                    sequence.frames.push_back(frame);
                }
            }
            if (!sequence.frames.empty()) {
                sheet_.sequences.push_back(std::move(sequence));
            }
        }
    }

    SheetFile& sheet_;
    std::size_t line_ = 1;
    std::string_view key_;
    std::string_view value_;
    std::optional<Region> region_;
    std::map<std::string_view, std::vector<std::pair<int, std::size_t>>> indices_;  ///< By name: index and frame.
};

}  // namespace

bool looks_like_gdx_sheet(std::string_view text) {
    text = trimmed(text);
    const std::string_view image = trimmed(take_line(text));
    const std::string_view key = gdx_key(trimmed(take_line(text)));
    const std::array<std::string_view, 6> page_keys{"size", "format", "filter", "repeat", "pma", "scale"};
    const std::array<std::string_view, 4> region_keys{"bounds", "xy", "rotate", "index"};
    return gdx_key(image).empty() && image.find('.') != std::string_view::npos &&
           (key.empty() ? std::ranges::count(region_keys, gdx_key(trimmed(take_line(text))))
                        : std::ranges::count(page_keys, key)) != 0;
}

void read_gdx_sheet(std::string_view text, SheetFile& sheet) {
    GdxReader{sheet}.read(text);
}

}  // namespace batchwork
