#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/rect.hpp"
#include "base/version.hpp"

namespace batchwork {

/// Lists numbered items by when each last changed, so that a reader finds what has changed without looking at the rest.
/// It holds one link for each item, however often that changes.
class ChangeList {
public:
    /// Makes room for items below `count`, so that adding them copies nothing.
    void reserve(std::size_t count) { links_.reserve(count); }
    /// Adds items that have never changed, up to `count`.
    void resize(std::size_t count) { links_.resize(std::max(links_.size(), count)); }

    /// O(1).
    void record(std::uint32_t item) {
        resize(item + 1);
        Link& link = links_[item];
        link.version = current_version();
        if (item == newest_) {
            return;
        }
        if (link.newer != no_index) {
            links_[link.newer].older = link.older;
        }
        if (link.older != no_index) {
            links_[link.older].newer = link.newer;
        }
        if (newest_ != no_index) {
            links_[newest_].newer = item;
        }
        link.older = newest_;
        link.newer = no_index;
        newest_ = item;
    }

    bool any_since(Version version) const { return newest_ != no_index && links_[newest_].version > version; }

    /// Visits each item that has changed since that version once, the newest first.
    template <class Visit>
    void for_each_since(Version version, const Visit& visit) const {
        for (std::uint32_t item = newest_; item != no_index && links_[item].version > version;
             item = links_[item].older) {
            visit(item);
        }
    }

private:
    struct Link {
        Version version = 0;
        std::uint32_t older = no_index;
        std::uint32_t newer = no_index;
    };

    std::vector<Link> links_;
    std::uint32_t newest_ = no_index;
};

}  // namespace batchwork
