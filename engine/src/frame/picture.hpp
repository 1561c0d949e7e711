#pragma once

#include <memory>

#include "batchwork/images.hpp"

namespace batchwork {

struct RecordedFrame;

/// An image whose pixels are what another frame draws.
struct Picture {
    Image image;
    std::shared_ptr<const RecordedFrame> source;

    bool operator==(const Picture&) const = default;
};

}  // namespace batchwork
