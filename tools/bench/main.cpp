#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "report.hpp"
#include "support/command_line.hpp"

namespace bench {
namespace {

/// Mesa reads these when it starts, which is why each measure has a process of its own.
constexpr std::string_view draw_nothing = "GALLIUM_NOOP=1 GALLIUM_THREAD=0";

std::vector<Result> run_in_child(const Trial& trial, std::size_t number) {
    const std::string command = fmt::format("{} /proc/{}/exe --trial {}",
                                            trial.measure == Measure::submit ? draw_nothing : "", getpid(), number);
    std::FILE* child = popen(command.c_str(), "r");
    std::vector<Result> results;
    for (std::array<char, 512> line{}; child != nullptr && std::fgets(line.data(), line.size(), child) != nullptr;) {
        results.push_back(from_line(line.data()));
    }
    if (child == nullptr || pclose(child) != 0 || results.empty()) {
        throw Error{fmt::format("{}, {}: the measurement failed", trial.workload, name_of(trial.measure))};
    }
    return results;
}

std::string device_name() {
    const support::HeadlessContext context;
    return Renderer{support::HeadlessContext::loader()}.device();
}

struct Benchmark {
    std::vector<Trial> trials;
    std::string json;
    std::vector<std::string> only;
    std::string measure;
    std::optional<int> trial;

    int run() const {
        if (trial) {
            for (const Result& result : trials[*trial].run(trials[*trial].measure)) {
                fmt::print("{}", to_line(result));
            }
            return 0;
        }
        for (const std::string& name : only) {
            if (std::ranges::count(trials, name, &Trial::workload) == 0) {
                throw Error{fmt::format("there is no workload \"{}\"; a run without --only shows them all", name)};
            }
        }
        const std::string device = device_name();
        fmt::print("{}\n\n{}", device, table_heading());
        std::vector<Outcome> outcomes;
        for (const Trial& next : trials) {
            if ((only.empty() || std::ranges::count(only, next.workload) != 0) &&
                (measure.empty() || measure == name_of(next.measure))) {
                std::fflush(stdout);
                fmt::print("{}",
                           table_row(outcomes.emplace_back(Outcome{&next, run_in_child(next, &next - trials.data())})));
            }
        }
        if (!json.empty()) {
            write_files(std::array{OutputFile{path_from_utf8(json), to_json(device, outcomes)}});
        }
        return 0;
    }
};

}  // namespace

}  // namespace bench

int main(int argc, char** argv) {
    bench::Benchmark benchmark;
    bench::add_crowd_trials(benchmark.trials);
    bench::add_unit_trials(benchmark.trials);
    bench::add_bullet_trials(benchmark.trials);
    bench::add_scroller_trials(benchmark.trials);
    bench::add_sprite_trials(benchmark.trials);
    bench::add_widget_trials(benchmark.trials);
    bench::add_tile_trials(benchmark.trials);
    bench::add_hitch_trials(benchmark.trials);
    bench::add_loading_trials(benchmark.trials);
    support::Command program{"batchwork-bench", "Times Batchwork against SDL2 and against a hand-written floor."};
    program.option("--json", benchmark.json, "Also write the results here");
    program.option("--only", benchmark.only, "Run only this workload; may be repeated");
    program.choice("--measure", benchmark.measure, {"submit", "frame", "load"}, "Run only this measure");
    program.option("--trial", benchmark.trial, 0, static_cast<int>(benchmark.trials.size()) - 1,
                   "Run one row in this process, as for a profiler, and print its raw figures");
    program.action([&] { return benchmark.run(); });
    return program.run(argc, argv);
}
