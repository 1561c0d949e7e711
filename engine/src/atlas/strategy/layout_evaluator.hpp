#pragma once

#include <compare>
#include <vector>

#include "atlas/strategy/auto_plan.hpp"
#include "batch/draw_planner.hpp"

namespace batchwork {

/// What a layout costs, with the most important part first.
struct Cost {
    std::size_t bytes_over_cap = 0;
    double draws = 0;           ///< Weighted by how often each screen shows.
    double resident_bytes = 0;  ///< Likewise.
    std::size_t bytes = 0;

    auto operator<=>(const Cost&) const = default;
};

/// Counts the learned screens' draws with the real sorter and batcher.
class LayoutEvaluator {
public:
    struct Screen {
        Pass pass;  ///< Without the quads of images that have been removed since.
        std::vector<PixelBox> boxes;
        std::vector<std::uint32_t> flags;  ///< By quad.
        std::vector<Image> images;
        double weight = 1;
    };

    explicit LayoutEvaluator(const PlanRequest& request);

    const std::vector<Screen>& screens() const { return screens_; }
    const Settings& settings() const { return request_.settings; }

    std::size_t draws(const Screen& screen, const TextureMap& textures);
    Cost cost(const Layout& layout);

private:
    const PlanRequest& request_;
    std::vector<Screen> screens_;
    DrawPlanner planner_;
};

}  // namespace batchwork
