#include "atlas/strategy/strategies.hpp"

#include <algorithm>
#include <set>

namespace batchwork {

std::vector<Strategy> list_strategies(const ImageList& images, std::span<const Strategy> named) {
    std::vector<Strategy> strategies{{"none", Strategy::Kind::none}, {"single", Strategy::Kind::single}};
    const auto is_listed = [&](const std::string& id) {
        return std::ranges::count(strategies, id, &Strategy::id) != 0;
    };
    for (const Strategy& strategy : named) {
        if (!is_listed(strategy.id)) {
            strategies.push_back(strategy);
        }
    }
    std::set<std::string_view> tags;
    for (const ImageEntry& image : images) {
        if (image && named.empty()) {
            for (const auto& tag : image.options->tags) {
                tags.insert(tag.first);
            }
        }
    }
    for (const std::string_view tag : tags) {
        std::string id = "by" + std::string{tag};
        if (!tag.empty() && tag[0] >= 'a' && tag[0] <= 'z') {
            id[2] = static_cast<char>(tag[0] - 'a' + 'A');
        }
        // The tags "Kind" and "kind" must not get one name.
        strategies.push_back({is_listed(id) ? "by" + std::string{tag} : id, Strategy::Kind::tag, std::string{tag}});
    }
    if (named.empty()) {
        std::ranges::sort(strategies.begin() + 2, strategies.end(), {}, &Strategy::id);
    }
    strategies.push_back({"auto", Strategy::Kind::planned});
    return strategies;
}

}  // namespace batchwork
