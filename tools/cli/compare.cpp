#include <fmt/format.h>

#include <array>
#include <batchwork/batchwork.hpp>
#include <climits>
#include <cstdio>

#include "cli/commands.hpp"
#include "support/setting_options.hpp"

namespace cli {
namespace {

using namespace batchwork;

struct Compare {
    std::string input;
    bool json = false;
    std::string html;
    std::optional<int> max_draws;
    support::SettingOptions options;

    explicit Compare(support::Command& command) : options{command, Batching::reorder} {
        command.required("INPUT", input, "A scene file, a ledger, a map, a sprite sheet or a folder of images");
        command.flag("--json", json, "Print JSON, not a table");
        command.option("--html", html, "Also write a report to this file, with the screens, pages and advice");
        command.option("--max-draws", max_draws, 0, INT_MAX,
                       "Exit with 1 if a screen takes more draw calls than this under --strategy");
    }

    int run() const {
        const Document document = support::open_input(input);
        Atlases atlases{document.images};
        document.teach(atlases);
        const Comparison comparison =
            compare(document, atlases, options.settings_for(document), options.advice_limits());
        if (!html.empty()) {
            write_files(std::array{OutputFile{path_from_utf8(html), to_html(comparison, document, atlases)}},
                        document.files);
        }
        fmt::print("{}", json ? to_json(comparison) : to_table(comparison));
        std::fflush(stdout);  // In a build's log, the verdict comes last.
        const std::vector<std::string> faults =
            over_budget(comparison, document, atlases, max_draws ? *max_draws : SIZE_MAX);
        for (const std::string& fault : faults) {
            fmt::print(stderr, "{}: {}", utf8_of(document.path), fault);
        }
        return faults.empty() ? 0 : support::exit_over_budget;
    }
};

}  // namespace

void add_compare(support::Command& program) {
    support::Command command = program.subcommand("compare", "Count every screen's draw calls under every strategy");
    command.action([compare = std::make_shared<Compare>(command)] { return compare->run(); });
}

}  // namespace cli
