#include "analysis/explain/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace batchwork::analysis {

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string image_name(const ImageList& images, std::uint32_t image) {
    const std::string& name = images[image].options->name;
    return name.empty() ? fmt::format("image {}", image) : name;
}

std::string image_names(const ImageList& images, std::span<const std::uint32_t> listed) {
    const std::size_t named = listed.size() <= 3 ? listed.size() : 2;
    std::string text;
    for (std::size_t i = 0; i < named; ++i) {
        text += fmt::format("{}\"{}\"",
                            i == 0                   ? ""
                            : i + 1 == listed.size() ? " and "
                                                     : ", ",
                            image_name(images, listed[i]));
    }
    return named < listed.size() ? fmt::format("{} and {} more", text, listed.size() - named) : text;
}

std::string page_name(const Layout& layout, std::uint32_t page) {
    std::string tags = layout.pages[page].page_group;
    if (tags.empty() || layout.strategy.kind == Strategy::Kind::none) {
        return fmt::format("page {}", page);
    }
    tags.pop_back();  // A family has a line for each tag.
    std::ranges::replace(tags, '\n', ' ');
    return fmt::format("page {} ({})", page, tags);
}

}  // namespace batchwork::analysis
