#pragma once

#include <cstdint>
#include <vector>

namespace batchwork {

/// A value for each index, where most scenes leave every value at its default. It takes memory only up to the highest
/// index that was given a value.
template <class T>
class SparseColumn {
public:
    const T& operator[](std::uint32_t index) const { return index < values_.size() ? values_[index] : absent_; }

    /// Grows the column if need be.
    T& edit(std::uint32_t index) {
        if (index >= values_.size()) [[unlikely]] {
            values_.resize(index + 1);
        }
        return values_[index];
    }

    void reset(std::uint32_t index) {
        if (index < values_.size()) {
            values_[index] = T{};
        }
    }

private:
    std::vector<T> values_;
    T absent_{};
};

}  // namespace batchwork
