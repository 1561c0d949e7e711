#include "gl/textures/table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/fail.hpp"
#include "gl/host_state.hpp"

namespace batchwork {
namespace {

constexpr std::size_t texel_bytes = sizeof(glm::vec4);
/// In texels. shaders/quad.glsl knows it too.
constexpr std::size_t row_length = 1024;
/// Uploading this many unchanged texels costs less than another call.
constexpr std::size_t widest_uploaded_gap = 64;
constexpr std::size_t most_table_copies = 8;

}  // namespace

void Table::extend(std::size_t texels, std::size_t room) {
    texels_.reserve(texels > texels_.capacity() ? room : 0);
    if (texels > texels_.size()) {
        changed_.push_back({texels_.size(), texels});
        texels_.resize(texels);
    }
}

void Table::write(std::size_t first, std::span<const std::byte> bytes) {
    if (std::memcmp(&texels_[first], bytes.data(), bytes.size()) != 0) {
        std::memcpy(&texels_[first].x, bytes.data(), bytes.size());
        const Range range{first, first + bytes.size() / texel_bytes};
        if (changed_.empty() || range.first < changed_.back().first || range.end > changed_.back().end) {
            changed_.push_back(range);
        }
    }
}

void Table::assign(std::span<const std::byte> bytes) {
    texels_.resize(bytes.size() / texel_bytes);
    std::memcpy(&texels_.front().x, bytes.data(), bytes.size());
    changed_.assign(1, {0, texels_.size()});
}

bool Table::equals(std::span<const std::byte> bytes) const {
    return bytes.size() == texels_.size() * texel_bytes && std::memcmp(bytes.data(), texels_.data(), bytes.size()) == 0;
}

std::size_t Table::upload() {
    if (changed_.empty()) {
        return 0;
    }
    const TransferState transfer{*gl_, TransferState::Direction::upload};
    bind(unit::transforms);
    if (texels_.size() > capacity_) {
        allocate();
    }
    std::ranges::sort(changed_, {}, &Range::first);
    std::size_t texels = 0;
    for (auto next = changed_.begin(); next != changed_.end();) {
        Range merged = *next;
        for (; next != changed_.end() && next->first <= merged.end + widest_uploaded_gap; ++next) {
            merged.end = std::max(merged.end, next->end);
        }
        upload(merged);
        texels += merged.end - merged.first;
    }
    changed_.clear();
    return texels * texel_bytes;
}

void Table::upload(Range range) const {
    for (std::size_t first = range.first; first < range.end;) {
        const std::size_t column = first % row_length;
        const std::size_t width = std::min(row_length - column, range.end - first);
        const std::size_t rows = width == row_length ? (range.end - first) / row_length : 1;
        gl_->TexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(column), static_cast<GLint>(first / row_length),
                           static_cast<GLsizei>(width), static_cast<GLsizei>(rows), GL_RGBA, GL_FLOAT, &texels_[first]);
        first += width * rows;
    }
}

/// The texture must be bound.
void Table::allocate() {
    const std::size_t most = row_length * get_integer(*gl_, GL_MAX_TEXTURE_SIZE);
    if (texels_.size() > most) {
        fail("the scene has more groups, images or materials than this device's textures can list");
    }
    capacity_ = 0;
    changed_.assign(1, {0, texels_.size()});
    const std::size_t capacity = std::min(std::bit_ceil(texels_.capacity()), most);
    const auto width = static_cast<GLsizei>(std::min(capacity, row_length));
    const auto height = static_cast<GLsizei>(capacity / width);
    gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl_->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, nullptr);
    glm::ivec2 granted{};
    gl_->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &granted.x);
    gl_->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &granted.y);
    if (granted != glm::ivec2{width, height}) {
        fail("the device has no room for a table of {} bytes", texels_.size() * texel_bytes);
    }
    capacity_ = capacity;
}

void Table::bind(GLuint unit) const {
    gl_->ActiveTexture(GL_TEXTURE0 + unit);
    gl_->BindTexture(GL_TEXTURE_2D, texture_);
}

std::size_t TableRing::load(const Gl& gl, Fences& fences, std::span<const std::byte> bytes) {
    if (copies_.empty() || !copies_.front().table.equals(bytes)) {
        auto chosen = std::ranges::find_if(copies_, [&](const Copy& copy) { return fences.finished(copy.read_in); });
        if (chosen == copies_.end() && copies_.size() < most_table_copies) {
            chosen = copies_.insert(copies_.end(), {Table{gl}});
        }
        chosen = std::min(chosen, copies_.end() - 1);  // With every copy in use, the oldest is written after all.
        std::rotate(copies_.begin(), chosen, chosen + 1);
        copies_.front().table.assign(bytes);
    }
    keep(fences);
    return copies_.front().table.upload();
}

}  // namespace batchwork
