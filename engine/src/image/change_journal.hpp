#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/containers/change_list.hpp"
#include "base/version.hpp"

namespace batchwork {

/// What about an image has changed. One edit may count as several of these.
enum class ImageChange : std::uint8_t {
    entry,    ///< It was added, removed, or given other pixels or options. Atlas layouts must follow.
    picture,  ///< It samples differently, as a target does once it is drawn into. Cached pictures must follow.
    shape,    ///< Its size, trim, opacity or borders changed, or it was removed. Its quads must follow.
    removal,  ///< It was removed, and its index may since have been given to another image.
};

/// The changes to a set of images. It keeps only the latest of each kind for each image, so it does not grow with time.
class ChangeJournal {
public:
    /// A reader's place in the journal. Zero comes before every change.
    using Cursor = Version;

    /// A cursor that comes after every change so far, and before every later one.
    static Cursor now() { return close_version(); }

    void record(std::uint32_t image, ImageChange kind);

    /// Both are O(1).
    bool any_since(Cursor cursor, ImageChange kind) const { return latest_[static_cast<int>(kind)] > cursor; }
    bool changed_since(Cursor cursor, ImageChange kind, std::uint32_t image) const {
        return image < records_.size() && records_[image][static_cast<int>(kind)] > cursor;
    }

    /// Visits each image that has changed in this way. O(images that have changed in any way).
    template <class Visit>
    void for_each_since(Cursor cursor, ImageChange kind, const Visit& visit) const {
        order_.for_each_since(cursor, [&](std::uint32_t image) {
            if (changed_since(cursor, kind, image)) {
                visit(image);
            }
        });
    }

    /// Whether any image has changed in this way since the cursor. If so, the cursor moves up to now.
    bool advance(Cursor& cursor, ImageChange kind) const {
        const bool changed = any_since(cursor, kind);
        cursor = changed ? now() : cursor;
        return changed;
    }

private:
    using Versions = std::array<Version, 4>;  ///< By kind of change.

    std::vector<Versions> records_;  ///< By image.
    Versions latest_{};
    ChangeList order_;
};

inline void ChangeJournal::record(std::uint32_t image, ImageChange kind) {
    if (image >= records_.size()) {
        records_.resize(image + 1);
    }
    latest_[static_cast<int>(kind)] = records_[image][static_cast<int>(kind)] = current_version();
    order_.record(image);
}

}  // namespace batchwork
