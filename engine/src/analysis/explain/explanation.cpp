#include "batchwork/explanation.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "analysis/explain/footprints.hpp"
#include "analysis/explain/lower_bound.hpp"
#include "analysis/explain/phrases.hpp"
#include "atlas/layout/compose.hpp"
#include "base/fail.hpp"

namespace batchwork {

namespace analysis {

/// How many quads before a draw are searched for the one that holds it back.
constexpr std::ptrdiff_t blocker_search = 1 << 14;

/// A value that is made once, by whichever thread first asks for it.
template <class T>
class Lazy {
public:
    const T& get(const auto& make) {
        std::call_once(once_, [&] { make(value_); });
        return value_;
    }

private:
    std::once_flag once_;
    T value_{};
};

struct PlannedDraws {
    FrameCounts counts;
    std::vector<std::uint32_t> material_of;
    std::vector<PixelBox> boxes;
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> pages;
    std::vector<std::uint32_t> draw_of_quad;
    std::vector<Draw> draws;
    std::vector<Batch> batches;
    std::vector<DrawPlan::Retained> retained;
};

void plan_draws(const Pass& frame, const Setup& setup, PlannedDraws& out) {
    DrawPlanner planner;
    pixel_boxes(frame, out.boxes);
    const DrawPlan& plan = setup.plan(planner, frame, out.boxes);
    out.counts = plan.counts;
    out.batches = plan.batches;
    out.retained = plan.retained;
    MaterialKeys materials;
    out.material_of = number_materials(frame, setup.binding().map(), plan.rules, materials);
    out.order = quad_numbers(frame, plan.spans);
    out.pages.reserve(out.order.size());  // The draws point into it.
    out.draw_of_quad.assign(out.boxes.size(), no_index);
    std::vector<std::uint32_t> last_draw_of_page(setup.layout->pages.size(), no_index);
    for (const Batch& batch : plan.batches) {
        const auto draw = static_cast<std::uint32_t>(out.draws.size());
        const std::span<const std::uint32_t> quads = std::span{out.order}.subspan(batch.first, batch.count);
        const std::size_t first_page = out.pages.size();
        for (const std::uint32_t quad : quads) {
            out.draw_of_quad[quad] = draw;
            if (const std::uint32_t image = image_of(frame, quad); image != no_index) {
                const std::uint32_t page = setup.layout->placements[image].page;
                if (std::exchange(last_draw_of_page[page], draw) != draw) {
                    out.pages.push_back(page);
                }
            }
        }
        const std::span pages = std::span{out.pages}.subspan(first_page);
        std::ranges::sort(pages);
        out.draws.push_back({quads, pages, batch.texture_count, batch.blend, batch.reason,
                             draw == 0 ? std::nullopt : std::optional{out.draws.back().quads.back()}});
    }
}

}  // namespace analysis

using namespace analysis;

struct Explanation::State {
    Recording recording;
    Setup setup;
    Lazy<PlannedDraws> lazy_draws;
    Lazy<std::size_t> lazy_bound;
    Lazy<double> lazy_overdraw;
    Lazy<std::vector<PageSummary>> lazy_pages;

    State(const Recording& frame, const Settings& settings, Atlases& atlases)
        : recording{frame.under(settings.batching)}, setup{settings, atlases} {}

    const Pass& frame() const { return Access::pass(recording); }
    const Layout& layout() const { return *setup.layout; }
    const PlannedDraws& planned() {
        return lazy_draws.get([&](PlannedDraws& out) { plan_draws(frame(), setup, out); });
    }

    std::uint32_t checked(std::size_t quad) const {
        if (quad >= recording.quads()) {
            fail("there is no quad {}; the frame has {}", quad, recording.quads());
        }
        return quad;
    }

    std::string page_of(std::uint32_t quad) const {
        return page_name(layout(), layout().placements[image_of(frame(), quad)].page);
    }

    std::string shader_of(const Batch& batch) const {
        return batch.shader == 0 ? "no material"
                                 : fmt::format("the shader \"{}\"", frame().materials->shaders[batch.shader]->name);
    }

    std::string buffer_of(const Batch& batch) {
        constexpr std::array kinds{"a static group", "a tile layer", "instances"};
        return batch.retained == no_index
                   ? "the shared buffer"
                   : fmt::format("the buffer of {}",
                                 kinds[static_cast<std::size_t>(
                                     frame().retained[planned().retained[batch.retained].group].kind)]);
    }

    /// The quad that keeps the draw's first one from joining an earlier draw of its material, and that draw.
    std::optional<std::pair<std::uint32_t, std::uint32_t>> blocker(const Draw& draw) {
        const PlannedDraws& plan = planned();
        const std::uint32_t first = draw.quads.front();
        std::optional<std::uint32_t> under;
        const std::ptrdiff_t start = draw.quads.data() - plan.order.data();
        for (std::ptrdiff_t at = start - 1; at >= std::max<std::ptrdiff_t>(0, start - blocker_search); --at) {
            const std::uint32_t quad = plan.order[at];
            if (plan.material_of[quad] == plan.material_of[first]) {
                return under ? std::optional{std::pair{*under, plan.draw_of_quad[quad]}} : std::nullopt;
            }
            if (!under && plan.boxes[quad].overlaps(plan.boxes[first])) {
                under = quad;
            }
        }
        return std::nullopt;
    }
};

Explanation::Explanation(const Recording& frame, const Settings& settings, Atlases& atlases) {
    check_recording(frame, atlases);
    state_ = std::make_shared<State>(frame, settings, atlases);
}

const Recording& Explanation::frame() const {
    return state_->recording;
}

const Settings& Explanation::settings() const {
    return state_->setup.settings;
}

const FrameCounts& Explanation::counts() const {
    return state_->planned().counts;
}

std::span<const Draw> Explanation::draws() const {
    return state_->planned().draws;
}

std::optional<std::size_t> Explanation::draw_of(std::size_t quad) const {
    const std::uint32_t draw = state_->planned().draw_of_quad[state_->checked(quad)];
    return draw == no_index ? std::nullopt : std::optional<std::size_t>{draw};
}

std::size_t Explanation::lower_bound() const {
    return state_->lazy_bound.get([&](std::size_t& bound) {
        DrawPlanner planner;
        BoundFinder finder{state_->frame()};
        const DrawPlan& plan = state_->setup.plan(planner, state_->frame(), finder.boxes());
        bound = finder.bound(plan, state_->setup.binding().map());
    });
}

double Explanation::overdraw() const {
    return state_->lazy_overdraw.get([&](double& overdraw) {
        const glm::ivec2 view = frame().view().size;
        for (const std::uint32_t quad : state_->planned().order) {
            overdraw += area_within(footprint_of(state_->frame(), quad), state_->frame().transform_of(quad).clip);
        }
        overdraw /= std::max<std::size_t>(1, area_of(view));
    });
}

std::array<glm::vec2, 4> Explanation::corners(std::size_t quad) const {
    return footprint_of(state_->frame(), state_->checked(quad)).corners();
}

std::optional<std::size_t> Explanation::quad_at(glm::ivec2 pixel) const {
    const glm::ivec2 view = frame().view().size;
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= view.x || pixel.y >= view.y) {
        return std::nullopt;
    }
    const PlannedDraws& plan = state_->planned();
    const auto packed = static_cast<std::uint32_t>(pixel.x | pixel.y << 16);
    for (auto quad = static_cast<std::uint32_t>(plan.boxes.size()); quad-- > 0;) {
        if (plan.draw_of_quad[quad] != no_index && plan.boxes[quad].overlaps({packed, packed}) &&
            shows_at(state_->frame(), quad, state_->layout().images, glm::vec2{pixel} + 0.5F)) {
            return quad;
        }
    }
    return std::nullopt;
}

std::string Explanation::name_of_quad(std::size_t quad, const Scene* scene) const {
    const std::uint32_t image = image_of(state_->frame(), state_->checked(quad));
    const std::string shown = image == no_index ? "a shape" : image_name(state_->layout().images, image);
    std::string quoted = image == no_index ? shown : fmt::format("\"{}\"", shown);
    const Node own = frame().node(quad);
    for (Node node = own; scene != nullptr && scene->contains(node); node = scene->parent(node)) {
        if (const std::string id = scene->options(node).id; !id.empty()) {
            return node == own ? fmt::format("\"{}\" ({})", id, shown) : fmt::format("{} in \"{}\"", quoted, id);
        }
    }
    return quoted;
}

std::string Explanation::why(std::size_t draw, const Scene* scene) const {
    if (draw >= draws().size()) {
        fail("there is no draw {}; the frame has {}", draw, draws().size());
    }
    const Draw& begun = draws()[draw];
    const std::string first = name_of_quad(begun.quads.front(), scene);
    if (!begun.previous_quad) {
        return fmt::format("The frame begins with {}.", first);
    }
    const std::string previous = name_of_quad(*begun.previous_quad, scene);
    const Batch& batch = state_->planned().batches[draw];
    const Batch& before = state_->planned().batches[draw - 1];
    std::string text;
    switch (begun.reason) {
        case Reason::texture: {
            // Shapes have no page, so the one that holds the slot may be further back.
            const std::span<const std::uint32_t> quads = draws()[draw - 1].quads;
            const auto textured = std::find_if(quads.rbegin(), quads.rend(), [&](std::uint32_t quad) {
                return image_of(state_->frame(), quad) != no_index;
            });
            text = fmt::format("{} is on {}, but {} before it is on {}", first, state_->page_of(begun.quads.front()),
                               name_of_quad(*textured, scene), state_->page_of(*textured));
            text += settings().textures == 1 ? "." : fmt::format(", and all {} slots are taken.", settings().textures);
            break;
        }
        case Reason::shader:
            text = fmt::format("{} has {}, but {} before it has {}.", first, state_->shader_of(batch), previous,
                               state_->shader_of(before));
            break;
        case Reason::values:
            text = fmt::format("{} gives {} other values than {} before it does.", first, state_->shader_of(batch),
                               previous);
            break;
        case Reason::buffer:
            return batch.retained == before.retained
                       ? fmt::format("In {}, a part that is out of view lies between {} and {}.",
                                     state_->buffer_of(batch), previous, first)
                       : fmt::format("{} is drawn from {}, but {} before it from {}.", first, state_->buffer_of(batch),
                                     previous, state_->buffer_of(before));
        case Reason::callback:
            return fmt::format("A callback runs between {} and {}, and nothing is sorted across it.", previous, first);
        case Reason::blend:
            text = fmt::format("{} has the blend {}, but {} before it has {}.", first, name_of(begun.blend), previous,
                               name_of(draws()[draw - 1].blend));
            break;
        case Reason::capacity:
            return fmt::format("The vertex buffer is full after {}, at {}; {} begins the next.", previous,
                               counted(draws()[draw - 1].quads.size(), "quad"), first);
        default:
            return fmt::format("{} could share a draw with {}, but merging is off.", first, previous);
    }
    if (const auto blocker = state_->blocker(begun)) {
        text += fmt::format(" It cannot join draw {}, because it lies on {}.", blocker->second + 1,
                            name_of_quad(blocker->first, scene));
    }
    return text;
}

std::span<const PageSummary> Explanation::pages() const {
    return state_->lazy_pages.get([&](std::vector<PageSummary>& pages) {
        const Layout& layout = state_->layout();
        for (std::uint32_t page = 0; page < layout.pages.size(); ++page) {
            pages.push_back({page, layout.pages[page].size, page_name(layout, page)});
        }
        for (const Placement& place : layout.placements) {
            if (place.page != no_index) {
                ++pages[place.page].images;
            }
        }
        for (const Image image : state_->frame().images) {
            ++pages[layout.placements[image.index].page].images_used;
        }
        std::erase_if(pages, [](const PageSummary& page) { return page.images == 0; });
    });
}

std::optional<PagePlace> Explanation::place_of(Image image) const {
    const Layout& layout = state_->layout();
    if (!contains(layout.images, image)) {
        return std::nullopt;
    }
    const Rect rect = layout.rect_of(image.index);
    const Placement& place = layout.placements[image.index];
    return PagePlace{image, place.page, rect.at, rect.size, place.rotated};
}

std::vector<PagePlace> Explanation::images_on(std::uint32_t page) const {
    const Layout& layout = state_->layout();
    std::vector<PagePlace> places;
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        if (layout.images[image] && layout.placements[image].page == page) {
            places.push_back(*place_of({image, layout.images[image].generation}));
        }
    }
    return places;
}

Bitmap Explanation::picture_of(std::uint32_t page) const {
    std::vector<std::uint32_t> images;
    for (const PagePlace& place : images_on(page)) {
        images.push_back(place.image.index);
    }
    if (images.empty()) {
        fail("the strategy \"{}\" has no page {}", settings().strategy, page);
    }
    return compose_page(state_->layout(), images, {});
}

bool Explanation::uses(Image image) const {
    const std::vector<Image>& shown = state_->frame().images;
    const auto found = std::ranges::lower_bound(shown, image.index, {}, &Image::index);
    return found != shown.end() && *found == image;
}

}  // namespace batchwork
