#include <fmt/core.h>

#include <batchwork/batchwork.hpp>

#include "cli/commands.hpp"
#include "support/setting_options.hpp"

namespace cli {
namespace {

using namespace batchwork;

struct Compare {
    std::string input;
    bool json = false;
    support::SettingOptions options;

    explicit Compare(support::Command& command) : options{command, Batching::reorder} {
        command.required("INPUT", input, "A scene file, a ledger or a folder of images");
        command.flag("--json", json, "Print JSON, not a table");
    }

    int run() const {
        const Document document = support::open_input(input);
        Atlases atlases{document.images};
        document.teach(atlases);
        const Comparison comparison = compare(document, atlases, options.settings_for(document));
        fmt::print("{}", json ? to_json(comparison) : to_table(comparison));
        return 0;
    }
};

}  // namespace

void add_compare(support::Command& program) {
    support::Command command = program.subcommand("compare", "Count every screen's draw calls under every strategy");
    command.action([compare = std::make_shared<Compare>(command)] { return compare->run(); });
}

}  // namespace cli
