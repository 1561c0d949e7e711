#include "panels/explained.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <utility>

namespace batchwork::hud {
namespace {

/// More outlines than this would hide the picture.
constexpr std::size_t most_outlines = 400;

Bitmap with_unused_dimmed(Bitmap picture, const Explanation& explanation, std::span<const PagePlace> places) {
    // Identical images share a place, which is in use if any of them is.
    std::set<std::pair<int, int>> settled;
    for (const PagePlace& place : places) {
        if (explanation.uses(place.image)) {
            settled.emplace(place.at.x, place.at.y);
        }
    }
    for (const PagePlace& place : places) {
        if (!settled.emplace(place.at.x, place.at.y).second) {
            continue;
        }
        for (int y = place.at.y; y < place.at.y + place.size.y; ++y) {
            for (int x = place.at.x; x < place.at.x + place.size.x; ++x) {
                Color& pixel = picture.at(x, y);
                pixel.r = pixel.g = pixel.b = static_cast<std::uint8_t>((pixel.r + 2 * pixel.g + pixel.b) / 4);
                pixel.a /= 4;
            }
        }
    }
    return picture;
}

std::optional<std::size_t> quad_beneath(const Explanation& explanation, std::size_t quad, glm::vec2 pixel) {
    while (quad-- > 0) {
        const std::array<glm::vec2, 4> corners = explanation.corners(quad);
        int turns = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const glm::vec2 side = corners[(i + 1) % corners.size()] - corners[i];
            const glm::vec2 reach = pixel - corners[i];
            turns += side.x * reach.y > side.y * reach.x ? 1 : -1;
        }
        if (std::abs(turns) == 4 && corners[0] != corners[2]) {
            return quad;
        }
    }
    return std::nullopt;
}

}  // namespace

bool Explained::update(Hud& hud) {
    const Recording& frame = hud.subject.recording();
    const bool planned = hud.atlases().prepare(hud.active());
    if (explanation_ && frame_->data() == frame.data() && explanation_->settings() == hud.active() &&
        planned == planned_) {
        return false;
    }
    explanation_.emplace(frame, hud.active(), hud.atlases());
    frame_ = frame;
    planned_ = planned;
    return true;
}

bool Picker::update(Hud& hud, const Explanation& explanation) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool dragged = io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
    if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left) || dragged || io.WantCaptureMouse || io.MouseDownOwned[0] ||
        !ImGui::IsMousePosValid()) {
        return false;
    }
    const glm::vec2 place = vec(io.MousePos);
    const bool again = glm::distance(std::exchange(place_, place), place) <= hud.ui.px(3);
    const glm::vec2 pixel = hud.to_pixel(place);
    const std::optional<std::size_t> beneath = again && quad_ ? quad_beneath(explanation, *quad_, pixel) : std::nullopt;
    quad_ = beneath ? beneath : explanation.quad_at(pixel);
    hud.picked = quad_ ? explanation.frame().image(*quad_) : Image{};
    return true;
}

void outline_quad(Hud& hud, const Explanation& explanation, std::size_t quad, Color color, float thickness) {
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    for (const glm::vec2 corner : explanation.corners(quad)) {
        canvas->PathLineTo(im(hud.to_screen(corner)));
    }
    canvas->PathStroke(packed(color), ImDrawFlags_Closed, hud.ui.px(thickness));
}

void outline_quads(Hud& hud, const Explanation& explanation, std::span<const std::uint32_t> quads, Color color) {
    if (quads.size() <= most_outlines) {
        for (const std::uint32_t quad : quads) {
            outline_quad(hud, explanation, quad, color, 1);
        }
    }
}

const PageSummary& summary_of(const Explanation& explanation, std::uint32_t page) {
    return *std::ranges::lower_bound(explanation.pages(), page, {}, &PageSummary::page);
}

PagePicture::PagePicture(Hud& hud, const Explanation& explanation, std::uint32_t page)
    : page_{page},
      places_{explanation.images_on(page)},
      texture_{hud.loader, with_unused_dimmed(with_straight_alpha(explanation.picture_of(page)), explanation, places_),
               Texture::Shown::at_any_size} {}

const PagePlace* PagePicture::show(Hud& hud, glm::vec2 room) const {
    const glm::vec2 extent = texture_.size();
    const float scale = std::min({room.x / extent.x, room.y / extent.y, hud.ui.px(2)});
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos());
    const glm::vec2 corner = glm::floor(start + (room - scale * extent) / 2.0F);
    ImGui::InvisibleButton("page", im(room));
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(im(corner), im(corner + scale * extent), packed(Color{52, 49, 68}));
    canvas->AddImage(texture_.id(), im(corner), im(corner + scale * extent));

    const glm::vec2 mouse = (vec(ImGui::GetMousePos()) - corner) / scale;
    const PagePlace* hovered = nullptr;
    for (const PagePlace& place : places_) {
        const glm::vec2 from = place.at;
        const glm::vec2 to = place.at + place.size;
        const bool under_mouse = hovered == nullptr && ImGui::IsItemHovered() &&
                                 glm::all(glm::lessThanEqual(from, mouse)) && glm::all(glm::lessThan(mouse, to));
        hovered = under_mouse ? &place : hovered;
        if (under_mouse || place.image == hud.picked) {
            const float gap = hud.ui.px(1);
            canvas->AddRect(im(corner + scale * from - gap), im(corner + scale * to + gap),
                            packed(under_mouse ? ink::plain : ink::good), 0, ImDrawFlags_None, hud.ui.px(2));
        }
    }
    return hovered;
}

}  // namespace batchwork::hud
