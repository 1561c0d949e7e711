#include "gl/textures/table.hpp"

#include <cstring>
#include <utility>

#include "base/fail.hpp"

namespace batchwork {

std::size_t Table::update(std::span<const std::byte> bytes) {
    constexpr std::size_t texel_bytes = 16;
    if (bytes.size() == uploaded_.size() && std::memcmp(bytes.data(), uploaded_.data(), bytes.size()) == 0) {
        return 0;
    }
    const bool grows = bytes.size() > uploaded_.size();
    if (grows && std::cmp_greater(bytes.size() / texel_bytes, get_integer(*gl_, GL_MAX_TEXTURE_BUFFER_SIZE))) {
        fail("the scene has more groups, images or materials than this device's buffer textures hold");
    }
    uploaded_.assign(bytes.begin(), bytes.end());
    // New storage each time, so that the CPU does not wait for draws that still read the old.
    gl_->BindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    gl_->BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
    attached_ = false;
    if (grows) {  // Only then, since asking makes some drivers wait.
        GLint granted = 0;
        gl_->GetBufferParameteriv(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &granted);
        if (std::cmp_less(granted, bytes.size())) {
            uploaded_.clear();
            fail("the device has no room for a table of {} bytes", bytes.size());
        }
    }
    return bytes.size();
}

void Table::bind(GLuint unit) {
    gl_->ActiveTexture(GL_TEXTURE0 + unit);
    gl_->BindTexture(GL_TEXTURE_BUFFER, texture_);
    if (!std::exchange(attached_, true)) {
        gl_->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_);
    }
}

}  // namespace batchwork
