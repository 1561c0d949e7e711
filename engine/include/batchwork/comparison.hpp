#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "batchwork/advice.hpp"
#include "batchwork/api.hpp"
#include "batchwork/atlases.hpp"
#include "batchwork/document.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"

namespace batchwork {

struct ScreenCost {
    std::string id;
    FrameCounts counts;
    std::size_t resident_bytes = 0;
    std::size_t lower_bound = 0;  ///< See `Explanation::lower_bound`.
};

struct StrategyCost {
    std::string id;
    LayoutStats layout;
    std::size_t draw_calls = 0;   ///< Over all screens.
    std::size_t lower_bound = 0;  ///< Likewise.
    std::vector<ScreenCost> screens;
};

/// Every screen of a document under every strategy.
struct BATCHWORK_API Comparison {
    Settings settings;
    std::vector<StrategyCost> strategies;
    std::vector<Advice> advice;  ///< For the strategy of `settings`. Its frames are the screens.

    /// The strategy of `settings`.
    const StrategyCost& chosen() const;
};

/// Needs no OpenGL. `atlases` are those of the document's images, taught by it. Waits for their planning.
/// The advice stays within `most`.
BATCHWORK_API Comparison compare(const Document& document, Atlases& atlases, const Settings& settings,
                                 const AdviceLimits& most = {});

BATCHWORK_API std::string to_json(const Comparison& comparison);
BATCHWORK_API std::string to_table(const Comparison& comparison);

// These take the document and the atlases that were compared.

/// One page that needs no other file: the screens draw by draw, the pages, charts and advice.
BATCHWORK_API std::string to_html(const Comparison& comparison, const Document& document, Atlases& atlases);

/// For each screen that takes more than `max_draws` under the chosen strategy, lines that name it and the cause.
BATCHWORK_API std::vector<std::string> over_budget(const Comparison& comparison, const Document& document,
                                                   Atlases& atlases, std::size_t max_draws);

}  // namespace batchwork
