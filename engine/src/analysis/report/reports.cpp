// Results as text and as JSON.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/explain/phrases.hpp"
#include "batchwork/comparison.hpp"
#include "formats/parse/json_writer.hpp"

namespace batchwork {

using namespace analysis;

namespace {

using Row = std::vector<std::string>;

/// The first column is aligned left and the others right.
std::string aligned(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    const auto width_of = [](const std::string& cell) {
        // fmt pads by the columns that text takes on a terminal, which is two for Chinese.
        return 2 * cell.size() - (fmt::formatted_size("{:{}}", cell, 2 * cell.size()) - cell.size());
    };
    for (const Row& row : rows) {
        std::ranges::transform(row, widths, widths.begin(),
                               [&](const auto& cell, std::size_t width) { return std::max(width, width_of(cell)); });
    }
    std::string text;
    for (const Row& row : rows) {
        text += fmt::format("{:<{}}", row[0], widths[0]);
        for (std::size_t i = 1; i < row.size(); ++i) {
            text += fmt::format("  {:>{}}", row[i], widths[i]);
        }
        text += '\n';
    }
    return text;
}

/// A row for each screen and a column for each strategy.
std::string by_screen(const Comparison& comparison, const std::string& title, std::string (*cell)(const ScreenCost&)) {
    std::vector<Row> rows{{title}};
    for (const ScreenCost& screen : comparison.strategies.front().screens) {
        rows.push_back({screen.id});
    }
    for (const StrategyCost& strategy : comparison.strategies) {
        rows[0].push_back(strategy.id);
        for (std::size_t i = 0; i < strategy.screens.size(); ++i) {
            rows[i + 1].push_back(cell(strategy.screens[i]));
        }
    }
    return aligned(rows);
}

std::string advice_list(const Comparison& comparison) {
    const StrategyCost& chosen = comparison.chosen();
    std::string text = fmt::format("Under {}: {}, with a lower bound of {}.\n", chosen.id,
                                   counted(chosen.draw_calls, "draw call"), chosen.lower_bound);
    text += comparison.advice.empty() ? "Advice: none of the changes tried saves a draw.\n"
                                      : "Advice, each piece on its own:\n";
    for (std::size_t i = 0; i < comparison.advice.size(); ++i) {
        const Advice& advice = comparison.advice[i];
        text +=
            fmt::format("{:>3}. {}{}\n", i + 1, advice.text(), advice.option.empty() ? "" : " [" + advice.option + "]");
    }
    return text;
}

void write_advice(JsonWriter& json, const Advice& advice, const StrategyCost& chosen) {
    json.field("kind", name_of(advice.kind));
    json.field("text", advice.text());
    json.field("change", advice.change);
    json.field("caveat", advice.caveat);
    json.field("option", advice.option);
    json.field("saving", advice.saving());
    json.field("drawCalls", advice.after);
    json.key("screens").begin_array();
    for (std::size_t i = 0; i < chosen.screens.size(); ++i) {
        if (advice.after_by_frame[i] != chosen.screens[i].counts.draw_calls) {
            json.object([&] {
                json.field("id", chosen.screens[i].id);
                json.field("drawCalls", advice.after_by_frame[i]);
            });
        }
    }
    json.end_array();
    json.field("changesPicture", advice.changes_picture());
    json.key("changed").objects(advice.changed, [&](const ViewArea& area) {
        json.field("at", area.at);
        json.field("size", area.size);
    });
}

}  // namespace

std::string to_json(const FrameStats& stats) {
    JsonWriter json;
    json.object([&] {
        json.field("drawCalls", stats.draw_calls);
        json.field("quads", stats.quads);
        json.field("uploadedBytes", stats.uploaded_bytes);
        json.field("refreshDraws", stats.refresh_draws);
        json.field("textureBinds", stats.texture_binds);
        json.field("shaderChanges", stats.shader_changes);
        json.field("blendChanges", stats.blend_changes);
        json.field("tableBytes", stats.table_bytes);
        json.field("textureBytes", stats.texture_bytes);
        json.key("batches").objects(stats.batches, [&](const BatchStats& batch) {
            json.field("quads", batch.quads);
            json.field("reason", name_of(batch.reason));
        });
    });
    return json.text();
}

std::string to_json(const Comparison& comparison) {
    JsonWriter json;
    json.object([&] {
        json.field("batching", name_of(comparison.settings.batching));
        json.field("strategy", comparison.settings.strategy);
        json.key("strategies").objects(comparison.strategies, [&](const StrategyCost& strategy) {
            json.field("id", strategy.id);
            json.field("pages", strategy.layout.pages);
            json.field("permille", strategy.layout.permille);
            json.field("bytes", strategy.layout.bytes);
            json.field("updateBytes", strategy.layout.update_bytes);
            json.field("drawCalls", strategy.draw_calls);
            json.field("lowerBound", strategy.lower_bound);
            json.key("screens").objects(strategy.screens, [&](const ScreenCost& screen) {
                json.field("id", screen.id);
                json.field("drawCalls", screen.counts.draw_calls);
                json.field("quads", screen.counts.quads);
                json.field("residentBytes", screen.resident_bytes);
                json.field("lowerBound", screen.lower_bound);
            });
        });
        json.key("advice").objects(comparison.advice,
                                   [&](const Advice& advice) { write_advice(json, advice, comparison.chosen()); });
    });
    return json.text();
}

std::string to_table(const Comparison& comparison) {
    const Settings& settings = comparison.settings;
    std::vector<Row> rows{{"Strategy", "Draw calls", "Pages", "Fill", "Memory", "Update", "Lower bound"}};
    for (const StrategyCost& strategy : comparison.strategies) {
        const LayoutStats& layout = strategy.layout;
        rows.push_back({strategy.id, fmt::to_string(strategy.draw_calls), fmt::to_string(layout.pages),
                        fmt::format("{:.1f}%", layout.permille / 10.0), format_bytes(layout.bytes),
                        format_bytes(layout.update_bytes), fmt::to_string(strategy.lower_bound)});
    }
    return fmt::format(
        "Batching {}, pages of {} px, {} {} a draw\n\n{}\n{}\n{}\n{}\n{}", name_of(settings.batching),
        settings.atlas.page_size, settings.textures, settings.textures == 1 ? "texture" : "textures", aligned(rows),
        by_screen(comparison, "Draw calls",
                  [](const ScreenCost& screen) { return fmt::to_string(screen.counts.draw_calls); }),
        by_screen(comparison, "Lower bound",
                  [](const ScreenCost& screen) { return fmt::to_string(screen.lower_bound); }),
        by_screen(comparison, "Resident", [](const ScreenCost& screen) { return format_bytes(screen.resident_bytes); }),
        advice_list(comparison));
}

}  // namespace batchwork
