#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bench {
namespace {

constexpr std::string_view columns = "{:<15}{:<8}{:>10}{:>9}{:>19}{:>10}{:>9}{:>7}{:>11}  {}\n";

const Result* result_of(const Outcome& outcome, std::string_view system) {
    const auto found = std::ranges::find(outcome.results, system, &Result::system);
    return found != outcome.results.end() ? &*found : nullptr;
}

std::string text_of(const auto& figure, const char* absent) {
    return figure ? fmt::format("{}", *figure) : absent;
}

std::string milliseconds(double ms) {
    return fmt::format("{:.{}f}", ms, ms < 1 ? 4 : ms < 100 ? 2 : 0);
}

std::string json_string(std::string text) {
    std::erase_if(text, [](char letter) { return letter == '"' || letter == '\\'; });
    return '"' + text + '"';
}

}  // namespace

std::string_view name_of(Measure measure) {
    return std::array{"submit", "frame", "load"}[static_cast<std::size_t>(measure)];
}

std::string table_heading() {
    return fmt::format(fmt::runtime(columns), "Workload", "Measure", "ms", "Floor", "Peer", "Speed-up", "Target",
                       "Draws", "Uploaded", "");
}

std::string table_row(const Outcome& outcome) {
    const Trial& trial = *outcome.trial;
    const Result& ours = outcome.results.front();
    const Result* floor = result_of(outcome, "floor");
    const Result* peer = result_of(outcome, trial.peer);
    const bool missed = peer != nullptr && peer->ms / ours.ms < trial.speed_up;
    return fmt::format(fmt::runtime(columns), trial.workload, name_of(trial.measure), milliseconds(ours.ms),
                       floor != nullptr ? milliseconds(floor->ms) : "",
                       peer != nullptr ? peer->system + " " + milliseconds(peer->ms) : "",
                       peer != nullptr ? fmt::format("{:.2f}x", peer->ms / ours.ms) : "",
                       trial.speed_up != 0 ? fmt::format("{:.3g}x", trial.speed_up) : "",
                       text_of(ours.counts.draw_calls, ""),
                       ours.counts.uploaded_bytes ? format_bytes(*ours.counts.uploaded_bytes) : "",
                       (missed ? "MISSED " : "") + ours.note);
}

std::string to_json(const std::string& device, std::span<const Outcome> outcomes) {
    std::string rows;
    for (const Outcome& outcome : outcomes) {
        for (const Result& result : outcome.results) {
            rows += fmt::format(
                R"({}  {{"workload": "{}", "measure": "{}", "system": "{}", "ms": {}, "p99Ms": {}, "drawCalls": {}, "uploadedBytes": {}, "note": {}}})",
                rows.empty() ? "\n" : ",\n", outcome.trial->workload, name_of(outcome.trial->measure), result.system,
                result.ms, text_of(result.p99_ms, "null"), text_of(result.counts.draw_calls, "null"),
                text_of(result.counts.uploaded_bytes, "null"), json_string(result.note));
        }
    }
    return fmt::format("{{\"renderer\": {}, \"results\": [{}]}}\n", json_string(device), rows);
}

}  // namespace bench
