#pragma once

#include <vector>

#include "frame/frame.hpp"

namespace batchwork {

/// Remembers a pass well enough to tell whether a later one draws the same, without holding its quads.
class PassSignature {
public:
    /// `offscreen` are the passes whose pictures it shows.
    void remember(const Pass& pass, const PassList& offscreen);
    void forget();
    /// It does not look at the pixels of images.
    bool matches(const Pass& pass, const PassList& offscreen) const;

private:
    std::vector<SpanIdentity> spans_;
    std::vector<GroupTransform> transforms_;
    std::vector<std::weak_ptr<const Pass>> offscreen_;
    Version taken_at_ = 0;
};

}  // namespace batchwork
