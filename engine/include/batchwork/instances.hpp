#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <iterator>
#include <memory>
#include <ranges>
#include <span>
#include <utility>

#include "batchwork/api.hpp"
#include "batchwork/color.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

class InstanceState;

/// A part of one column of `Instances`, used like a `std::span`. Frames follow what is written to it for as long as it
/// lives, or for good once it has been turned into a `std::span` or asked for its `data`. A reference or an iterator
/// may outlive it until the next frame. It is valid until the next `resize`.
template <class T>
class InstanceSpan {
public:
    using element_type = T;
    using value_type = T;
    using iterator = T*;

    InstanceSpan() : has_escaped_{std::make_shared<bool>()} {}

    T* begin() const { return values_.data(); }
    T* end() const { return values_.data() + values_.size(); }
    std::reverse_iterator<T*> rbegin() const { return std::reverse_iterator{end()}; }
    std::reverse_iterator<T*> rend() const { return std::reverse_iterator{begin()}; }
    T& operator[](std::size_t index) const { return values_[index]; }
    T& front() const { return values_.front(); }
    T& back() const { return values_.back(); }
    std::size_t size() const { return values_.size(); }
    std::size_t size_bytes() const { return values_.size_bytes(); }
    bool empty() const { return values_.empty(); }

    InstanceSpan subspan(std::size_t first, std::size_t count = std::dynamic_extent) const {
        return {values_.subspan(first, count), has_escaped_};
    }
    InstanceSpan first(std::size_t count) const { return subspan(0, count); }
    InstanceSpan last(std::size_t count) const { return subspan(size() - count); }

    T* data() const {
        *has_escaped_ = true;
        return values_.data();
    }
    operator std::span<T>() const { return {data(), size()}; }

private:
    friend struct Access;
    InstanceSpan(std::span<T> values, std::shared_ptr<bool> has_escaped)
        : values_{values}, has_escaped_{std::move(has_escaped)} {}

    std::span<T> values_;
    std::shared_ptr<bool> has_escaped_;  ///< Its column shares this, and so knows how many spans live.
};

/// Sprites in bulk, for one node to show: particles, bullets, grass. They share that node's anchor, blend and
/// material, and are drawn in order. A copy is another handle to the same instances.
///
/// Only the parts that spans were asked for are uploaded again. A span may be kept from frame to frame, which costs
/// comparing its values in each.
class BATCHWORK_API Instances {
public:
    /// New instances show `image`, at the origin.
    Instances(const Images& images, Image image, std::size_t count = 0);

    std::size_t size() const;
    void resize(std::size_t count);

    InstanceSpan<glm::vec2> positions(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    InstanceSpan<float> rotations(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    InstanceSpan<glm::vec2> scales(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    InstanceSpan<Color> colors(std::size_t first = 0, std::size_t count = std::dynamic_extent);
    /// An instance with no image, or a removed one, is not drawn.
    InstanceSpan<Image> images(std::size_t first = 0, std::size_t count = std::dynamic_extent);

private:
    friend struct Access;
    std::shared_ptr<InstanceState> impl_;
};

}  // namespace batchwork

/// An iterator stays valid when its span has ended.
template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<batchwork::InstanceSpan<T>> = true;
