#include <algorithm>
#include <array>
#include <batchwork/batchwork.hpp>
#include <cctype>

#include "cli/commands.hpp"
#include "support/headless_context.hpp"
#include "support/setting_options.hpp"

namespace cli {
namespace {

using namespace batchwork;

struct Render {
    std::string input;
    std::string output;
    std::string screen_id;
    std::string stats_file;
    support::SettingOptions options;

    explicit Render(support::Command& command) : options{command, Batching::full} {
        command.required("INPUT", input, "A scene file, a ledger, a map, a sprite sheet or a folder of images");
        command.required("-o,--output", output, "The PNG to write");
        command.option("--screen", screen_id, "The screen to draw (default: the first)");
        command.option("--stats", stats_file, "Write the frame's counts here, as JSON");
    }

    int run() const {
        std::string extension = utf8_of(path_from_utf8(output).extension());
        std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
        if (std::ranges::count(std::array{".jpg", ".jpeg", ".bmp", ".tga", ".gif", ".webp"}, extension) != 0) {
            throw Error{output + ": render writes only PNG; end the name in .png"};
        }
        Document document = support::open_input(input);
        const Screen& screen = document.screen(screen_id);
        const Settings settings = options.settings_for(document);

        const support::HeadlessContext context;
        Renderer renderer{support::HeadlessContext::loader(), settings};
        document.teach(renderer.atlases(document.images));
        std::vector<OutputFile> files{
            {path_from_utf8(output), encode_png(renderer.snapshot(screen.scene, screen.view))}};
        if (!stats_file.empty()) {
            files.push_back({path_from_utf8(stats_file), to_json(renderer.stats())});
        }
        write_files(files, document.files);
        return 0;
    }
};

}  // namespace

void add_render(support::Command& program) {
    support::Command command = program.subcommand("render", "Draw one frame to a PNG");
    command.action([render = std::make_shared<Render>(command)] { return render->run(); });
}

}  // namespace cli
