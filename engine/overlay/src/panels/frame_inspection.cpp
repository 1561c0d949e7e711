#include "panels/frame_inspection.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <utility>

namespace batchwork::hud {
namespace {

/// More outlines than this would hide the picture.
constexpr std::size_t max_outlines = 400;

Bitmap with_unused_dimmed(Bitmap picture, const Explanation& explanation, std::span<const PagePlace> places) {
    // Identical images share a region, which is in use if any of them is.
    std::set<std::pair<int, int>> handled;
    for (const PagePlace& place : places) {
        if (explanation.uses(place.image)) {
            handled.emplace(place.at.x, place.at.y);
        }
    }
    for (const PagePlace& place : places) {
        if (!handled.emplace(place.at.x, place.at.y).second) {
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

/// Returns the topmost quad that is drawn before `quad` and contains `pixel`.
std::optional<std::size_t> quad_beneath(const Explanation& explanation, std::size_t quad, glm::vec2 pixel) {
    while (quad-- > 0) {
        const std::array<glm::vec2, 4> corners = explanation.corners(quad);
        int winding = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const glm::vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
            const glm::vec2 to_pixel = pixel - corners[i];
            winding += edge.x * to_pixel.y > edge.y * to_pixel.x ? 1 : -1;
        }
        if (std::abs(winding) == 4 && corners[0] != corners[2]) {
            return quad;
        }
    }
    return std::nullopt;
}

}  // namespace

bool ExplanationCache::update(Hud& hud) {
    const Recording& frame = hud.inspected.recording();
    const bool planned = hud.atlases().prepare(hud.active());
    if (explanation_ && *frame_ == frame && explanation_->settings() == hud.active() && planned == planned_) {
        return false;
    }
    explanation_.emplace(frame, hud.active(), hud.atlases());
    frame_ = frame;
    planned_ = planned;
    return true;
}

bool QuadPicker::update(Hud& hud, const Explanation& explanation) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool dragged = io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
    if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left) || dragged || io.WantCaptureMouse || io.MouseDownOwned[0] ||
        !ImGui::IsMousePosValid()) {
        return false;
    }
    const glm::vec2 place = to_glm(io.MousePos);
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
        canvas->PathLineTo(to_imgui(hud.to_screen(corner)));
    }
    canvas->PathStroke(packed(color), ImDrawFlags_Closed, hud.ui.px(thickness));
}

void outline_quads(Hud& hud, const Explanation& explanation, std::span<const std::uint32_t> quads, Color color) {
    if (quads.size() <= max_outlines) {
        for (const std::uint32_t quad : quads) {
            outline_quad(hud, explanation, quad, color, 1);
        }
    }
}

const PageSummary& summary_of(const Explanation& explanation, std::uint32_t page) {
    return *std::ranges::lower_bound(explanation.pages(), page, {}, &PageSummary::page);
}

PagePreview::PagePreview(Hud& hud, const Explanation& explanation, std::uint32_t page)
    : page_{page},
      places_{explanation.images_on(page)},
      texture_{hud.loader, with_unused_dimmed(with_straight_alpha(explanation.picture_of(page)), explanation, places_),
               Texture::Scaling::any} {}

const PagePlace* PagePreview::show(Hud& hud, glm::vec2 room) const {
    const glm::vec2 extent = texture_.size();
    const float scale = std::min({room.x / extent.x, room.y / extent.y, hud.ui.px(2)});
    const glm::vec2 start = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 corner = glm::floor(start + (room - scale * extent) / 2.0F);
    ImGui::InvisibleButton("page", to_imgui(room));
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(to_imgui(corner), to_imgui(corner + scale * extent), packed(Color{52, 49, 68}));
    canvas->AddImage(texture_.id(), to_imgui(corner), to_imgui(corner + scale * extent));

    const glm::vec2 mouse = (to_glm(ImGui::GetMousePos()) - corner) / scale;
    const PagePlace* hovered = nullptr;
    for (const PagePlace& place : places_) {
        const glm::vec2 from = place.at;
        const glm::vec2 to = place.at + place.size;
        const bool under_mouse = hovered == nullptr && ImGui::IsItemHovered() &&
                                 glm::all(glm::lessThanEqual(from, mouse)) && glm::all(glm::lessThan(mouse, to));
        hovered = under_mouse ? &place : hovered;
        if (under_mouse || place.image == hud.picked) {
            const float gap = hud.ui.px(1);
            canvas->AddRect(to_imgui(corner + scale * from - gap), to_imgui(corner + scale * to + gap),
                            packed(under_mouse ? palette::plain : palette::good), 0, ImDrawFlags_None, hud.ui.px(2));
        }
    }
    return hovered;
}

}  // namespace batchwork::hud
