#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atlas/pack/packer.hpp"
#include "atlas/strategy/layout_evaluator.hpp"

namespace batchwork {

/// What the search moves about: one cell, and the images that share it.
struct Unit {
    /// Roughly how many draws it costs to have the two on different pages, beyond a screen's needing both pages.
    struct Link {
        std::uint32_t unit;
        double weight;
    };

    std::vector<std::uint32_t> images;
    glm::ivec2 size{};
    std::uint32_t page_group = 0;
    std::vector<std::uint32_t> screens{};  ///< Rising.
    std::vector<Link> links{};
};

/// A cheap model of what is drawn together. It steers the search; the `LayoutEvaluator` has the last word.
struct Affinities {
    struct Screen {
        std::vector<std::uint32_t> units;  ///< In the order first drawn.
        double weight = 1;
        double stake = 0;  ///< Its weighted draws if no two units shared a page.
    };

    std::vector<Unit> units;
    std::vector<Screen> screens;  ///< As the evaluator numbers them.
    PackRules rules;
    std::size_t page_area = 0;

    /// Covers the images that are on no page of `base`, and that some screen draws.
    Affinities(const Layout& base, LayoutEvaluator& evaluator);

    /// Whether these units fit one page. Adds what that took to `work`.
    bool fit(std::span<const std::uint32_t> members, std::size_t& work) const;
};

/// For each unit, its group. A group fits one page.
using Grouping = std::vector<std::uint32_t>;

/// The textures that the images would have, were each group a new page of `base`.
std::vector<std::uint32_t> textures_for(const Layout& base, const Affinities& affinities, const Grouping& grouping);

}  // namespace batchwork
