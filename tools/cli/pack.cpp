#include <fmt/format.h>

#include <algorithm>
#include <batchwork/batchwork.hpp>

#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "support/setting_options.hpp"

namespace cli {
namespace {

using namespace batchwork;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

struct Pack {
    const std::vector<std::string> formats{"json", "phaser", "plist", "libgdx"};  ///< As `AtlasFormat` has them.
    std::vector<std::string> inputs;
    std::string output;
    std::string format;
    std::string kept;
    bool rotation = false;
    support::SettingOptions options;

    explicit Pack(support::Command& command) : options{command, Batching::reorder} {
        command.required("INPUT", inputs, "Scene files, ledgers, maps, sprite sheets or folders of images");
        command.required("-o,--output", output, "The folder to write the pages, descriptors and manifest.json to");
        command.choice("--format", format, formats, "The descriptors' format (default: that of --target, or json)");
        command.option("--keep", kept, "Extend the plan in this manifest.json; untouched pages stay as they are");
        command.flag("--rotation", rotation,
                     "Turn images in the json and phaser formats too, which Phaser cannot draw");
    }

    /// What the command line leaves open is as the kept plan has it.
    Settings keep_plan(Document& document) const {
        std::filesystem::path file = path_from_utf8(kept);
        if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
            file /= "manifest.json";
        }
        document.plan = load_plan(file);
        const Settings planned = settings_of(document.plan, {.atlas = document.atlas});
        document.atlas = planned.atlas;
        Settings settings = options.settings_for(document);
        settings.strategy = options.names_strategy() ? settings.strategy : planned.strategy;
        if (settings != settings_of(document.plan, settings)) {
            throw Error{fmt::format(
                "{}: was made with --strategy {} --page-size {} --gutter {} --mipmaps {}; to change "
                "any of those, leave out --keep",
                utf8_of(file), planned.strategy, planned.atlas.page_size, planned.atlas.gutter, planned.atlas.mipmaps)};
        }
        return settings;
    }

    int run() const {
        if (output.empty()) {
            throw Error{"--output is empty; name a folder"};
        }
        ProgressLine progress{"reading"};
        std::vector<std::filesystem::path> paths(inputs.size());
        std::ranges::transform(inputs, paths.begin(), path_from_utf8);
        Document document = open_documents(paths);
        support::print_warnings(document.warnings);
        const Settings settings = kept.empty() ? options.settings_for(document) : keep_plan(document);

        const auto chosen = std::ranges::find(formats, format.empty() ? options.format() : format);
        const AtlasExport atlas{
            document,
            settings,
            {.format = static_cast<AtlasFormat>(chosen - formats.begin()),
             .reader_turns_frames = rotation || options.target_turns_frames(),
             .progress = [&](std::string_view stage, double fraction) { progress.set(stage, fraction); }}};
        progress.set("writing", 0);
        atlas.write(path_from_utf8(output));

        const ExportSummary& summary = atlas.summary();
        support::print_warnings(summary.warnings);
        fmt::print("{}: {} on {}, {}.{}% full; {} over {}\n", output, counted(summary.images, "image"),
                   counted(summary.pages, "page"), summary.permille / 10, summary.permille % 10,
                   counted(summary.draw_calls, "draw call"), counted(document.screens.size(), "screen"));
        return 0;
    }
};

}  // namespace

void add_pack(support::Command& program) {
    support::Command command = program.subcommand("pack", "Write atlas pages and descriptors for other engines");
    command.action([pack = std::make_shared<Pack>(command)] { return pack->run(); });
}

}  // namespace cli
