#pragma once

#include "scene/content/content.hpp"
#include "scene/content/sprite_rows.hpp"

namespace batchwork {

/// What `Instances` handles share.
class InstanceRows {
public:
    InstanceRows(const Images& shared_images, Image image) : images{shared_images}, first_image_{image} {}

    void resize(std::size_t count);
    /// The part of a column that a user asks for, with its lines marked. Throws if it is not all there.
    template <class T>
    std::span<T> open(std::vector<T>& column, std::vector<detail::Mark>& marks, std::size_t first, std::size_t count) {
        return std::span{column}.subspan(first, mark(marks, first, count));
    }
    void restyle(const Style& style);
    const Quads& settled();

    Images images;
    SpriteRows rows;
    std::vector<Image> shown;
    std::vector<detail::Mark> swapped;  ///< By line: those whose images may have changed.
    bool any_swapped = false;
    bool has_node = false;

private:
    std::size_t mark(std::vector<detail::Mark>& marks, std::size_t first, std::size_t count) const;

    Image first_image_;
    Style style_;
    Stamp settled_at_ = 0;
};

/// Throws if the instances are of other images, or if a node shows them already.
std::unique_ptr<Content> content_showing(const Instances& instances, const Images& images);

}  // namespace batchwork
