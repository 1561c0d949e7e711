#include "systems/quad_batch.hpp"

namespace bench {

void QuadBatch::grow() {
    const std::size_t written = vertices_.size();
    vertices_.resize(2 * written + 4);
    next_ = vertices_.data() + written;
}

}  // namespace bench
