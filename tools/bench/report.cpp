#include "report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace bench {
namespace {

constexpr std::string_view columns = "{:<17}{:<8}{:>10}{:>9}{:>20}{:>10}{:>13}{:>7}{:>11}  {}\n";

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

/// It names the other system only where that is not the row's peer.
std::string target_text(const Trial& trial) {
    const Target& target = trial.target;
    return target.speed_up == 0 ? ""
                                : fmt::format("{:.2g}x{}", target.speed_up,
                                              target.over == trial.peer ? "" : " " + std::string{target.over});
}

/// Whether the target was missed, our own note, and the times of the systems that have no column.
std::string remarks(const Outcome& outcome) {
    const Trial& trial = *outcome.trial;
    const Result& ours = outcome.results.front();
    const Result* rival = result_of(outcome, trial.target.over);
    std::vector<std::string> parts;
    if (rival != nullptr && rival->ms / ours.ms < trial.target.speed_up) {
        parts.emplace_back("MISSED");
    }
    if (!ours.note.empty()) {
        parts.push_back(ours.note);
    }
    for (const Result& other : std::span{outcome.results}.subspan(1)) {
        if (other.system != "floor" && other.system != trial.peer) {
            parts.push_back(other.system + " " + milliseconds(other.ms));
        }
    }
    return fmt::format("{}", fmt::join(parts, "; "));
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
    return fmt::format(fmt::runtime(columns), trial.workload, name_of(trial.measure), milliseconds(ours.ms),
                       floor != nullptr ? milliseconds(floor->ms) : "",
                       peer != nullptr ? peer->system + " " + milliseconds(peer->ms) : "",
                       peer != nullptr ? fmt::format("{:.2f}x", peer->ms / ours.ms) : "", target_text(trial),
                       text_of(ours.counts.draw_calls, ""),
                       ours.counts.uploaded_bytes ? format_bytes(*ours.counts.uploaded_bytes) : "", remarks(outcome));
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
