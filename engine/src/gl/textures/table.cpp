#include "gl/textures/table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/fail.hpp"
#include "gl/host_state.hpp"

namespace batchwork {
namespace {

constexpr std::size_t texel_bytes = 16;
/// In texels. shaders/quad.glsl knows it too.
constexpr std::size_t row_length = 1024;

}  // namespace

std::size_t Table::update(std::span<const std::byte> bytes) {
    if (bytes.size() == uploaded_.size() && std::memcmp(bytes.data(), uploaded_.data(), bytes.size()) == 0) {
        return 0;
    }
    uploaded_.clear();
    const TransferState transfer{*gl_, TransferState::Direction::upload};
    bind(unit::transforms);
    const std::size_t texels = bytes.size() / texel_bytes;
    if (texels > capacity_) {
        allocate(texels);
    }
    const auto upload = [&](std::size_t row, std::size_t width, std::size_t rows) {
        if (width != 0 && rows != 0) {
            gl_->TexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(row), static_cast<GLsizei>(width),
                               static_cast<GLsizei>(rows), GL_RGBA, GL_FLOAT, &bytes[row * row_length * texel_bytes]);
        }
    };
    upload(0, row_length, texels / row_length);
    upload(texels / row_length, texels % row_length, 1);
    uploaded_.assign(bytes.begin(), bytes.end());
    return bytes.size();
}

/// The texture must be bound.
void Table::allocate(std::size_t texels) {
    const std::size_t most = row_length * get_integer(*gl_, GL_MAX_TEXTURE_SIZE);
    if (texels > most) {
        fail("the scene has more groups, images or materials than this device's textures can list");
    }
    capacity_ = 0;
    const std::size_t capacity = std::min(std::bit_ceil(texels), most);
    const auto width = static_cast<GLsizei>(std::min(capacity, row_length));
    const auto height = static_cast<GLsizei>(capacity / width);
    gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl_->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, nullptr);
    glm::ivec2 granted{};
    gl_->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &granted.x);
    gl_->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &granted.y);
    if (granted != glm::ivec2{width, height}) {
        fail("the device has no room for a table of {} bytes", texels * texel_bytes);
    }
    capacity_ = capacity;
}

void Table::bind(GLuint unit) const {
    gl_->ActiveTexture(GL_TEXTURE0 + unit);
    gl_->BindTexture(GL_TEXTURE_2D, texture_);
}

}  // namespace batchwork
