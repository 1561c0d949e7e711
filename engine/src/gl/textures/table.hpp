#pragma once

#include <cstddef>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "gl/buffers/fences.hpp"

namespace batchwork {

/// Records of whole vec4s that shaders read from a floating-point texture, which OpenGL ES 3.0 also has.
/// Use it within a `DrawState`.
class Table {
public:
    explicit Table(const Gl& gl) : gl_{&gl}, texture_{gl} {}

    /// Adds texels of zero up to `texels`. If that outgrows its memory, it makes room for `room`.
    void extend(std::size_t texels, std::size_t room);
    /// Changes the texels from `first` on, which must exist.
    void write(std::size_t first, std::span<const std::byte> bytes);
    void assign(std::span<const std::byte> bytes);
    bool equals(std::span<const std::byte> bytes) const;

    /// Uploads what has changed, and returns how many bytes that was. The table must not be empty.
    std::size_t upload();
    void bind(GLuint unit) const;

private:
    struct Range {
        std::size_t first;
        std::size_t end;
    };

    void allocate();
    void upload(Range range) const;

    const Gl* gl_;
    GlTexture texture_;
    std::vector<glm::vec4> texels_;
    std::vector<Range> changed_;
    std::size_t capacity_ = 0;  ///< Of the texture, in texels.
};

/// A table that may change in every frame. Writing to a texture that the device is still reading makes some drivers
/// wait, so it keeps further copies while the device is behind.
class TableRing {
public:
    /// For the current frame to read. Returns how many bytes it uploaded, which is none if they are as before.
    std::size_t load(const Gl& gl, Fences& fences, std::span<const std::byte> bytes);
    /// The current frame reads what was last loaded.
    void keep(const Fences& fences) { copies_.front().read_in = fences.current(); }
    void bind(GLuint unit) const { copies_.front().table.bind(unit); }

private:
    struct Copy {
        Table table;
        std::uint64_t read_in = 0;  ///< A frame of the `Fences`.
    };

    std::vector<Copy> copies_;  ///< The most recently used first.
};

}  // namespace batchwork
