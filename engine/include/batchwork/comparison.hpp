#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "batchwork/atlases.hpp"
#include "batchwork/document.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"

namespace batchwork {

struct ScreenCost {
    std::string id;
    FrameCounts counts;
    std::size_t resident_bytes = 0;
};

struct StrategyCost {
    std::string id;
    LayoutStats layout;
    std::size_t draw_calls = 0;  ///< Over all screens.
    std::vector<ScreenCost> screens;
};

/// Every screen of a document under every strategy.
struct Comparison {
    Settings settings;
    std::vector<StrategyCost> strategies;
};

/// Needs no OpenGL. `atlases` are those of the document's images, taught by it. Waits for their planning.
Comparison compare(const Document& document, Atlases& atlases, const Settings& settings);

std::string to_json(const Comparison& comparison);
std::string to_table(const Comparison& comparison);

/// Such as "1.5 MiB".
std::string format_bytes(std::size_t bytes);

}  // namespace batchwork
