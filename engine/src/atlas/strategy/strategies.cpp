#include "atlas/strategy/strategies.hpp"

#include <algorithm>

namespace batchwork {

std::vector<Strategy> list_strategies(const TagNames& tags, std::span<const Strategy> named) {
    std::vector<Strategy> strategies{{"none", Strategy::Kind::none}, {"single", Strategy::Kind::single}};
    const auto is_listed = [&](const std::string& id) {
        return std::ranges::count(strategies, id, &Strategy::id) != 0;
    };
    for (const Strategy& strategy : named) {
        if (!is_listed(strategy.id) && strategy.id != "auto") {
            strategies.push_back(strategy);
        }
    }
    for (const std::string& tag : named.empty() ? tags : TagNames{}) {
        std::string id = "by" + tag;
        if (!tag.empty() && tag[0] >= 'a' && tag[0] <= 'z') {
            id[2] = static_cast<char>(tag[0] - 'a' + 'A');
        }
        // The tags "Kind" and "kind" must not get one name.
        strategies.push_back({is_listed(id) ? "by" + tag : id, Strategy::Kind::tag, tag});
    }
    if (named.empty()) {
        std::ranges::sort(strategies.begin() + 2, strategies.end(), {}, &Strategy::id);
    }
    strategies.push_back({"auto", Strategy::Kind::planned});
    return strategies;
}

}  // namespace batchwork
