// Exports the atlas for another engine, or the current frame as a scene file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <batchwork/capture.hpp>
#include <batchwork/error.hpp>
#include <batchwork/export.hpp>

#include "panels/controls.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

constexpr float export_label_width = 60;

/// Exports the atlas of `input`. It reads the files again, because the loaded images belong to the render thread.
std::string export_atlas(const std::filesystem::path& input, Settings settings, const std::vector<std::string>& pins,
                         const ExportOptions& options, const std::filesystem::path& folder) {
    const Document document = open_document(input);
    settings.pinned.clear();
    for (const std::string& name : pins) {
        settings.pinned.push_back(document.images.find(name));
    }
    const AtlasExport atlas{document, settings, options};
    atlas.write(folder);
    const ExportSummary& summary = atlas.summary();
    return fmt::format("Wrote {} on {} to {}. {}", pluralize(summary.images, "image"), pluralize(summary.pages, "page"),
                       utf8_of(std::filesystem::absolute(folder)), fmt::join(summary.warnings, " "));
}

/// Writes a capture to the first folder of `name`, `name`-2, `name`-3 and so on that is missing or empty.
std::string save_capture(const Capture& capture, const std::string& name) {
    std::filesystem::path folder = std::filesystem::absolute(path_from_utf8(name)).lexically_normal();
    const std::string stem = utf8_of(folder.has_filename() ? folder : folder.parent_path());
    for (int number = 2; std::filesystem::exists(folder) && !std::filesystem::is_empty(folder); ++number) {
        folder = path_from_utf8(fmt::format("{}-{}", stem, number));
    }
    const std::vector<OutputFile> files = capture.files(folder);
    write_files(files);
    return fmt::format("Captured {}. To draw it again, give it to batchwork render with {}", utf8_of(files.back().path),
                       fmt::join(capture.options(), " "));
}

class ExportPanel : public Panel {
public:
    void show(Hud& hud) override {
        const std::optional<BackgroundJob::Progress> progress = hud.background_job.progress();
        ImGui::BeginDisabled(progress.has_value());
        show_atlas(hud);
        ImGui::Separator();
        show_capture(hud);
        ImGui::EndDisabled();
        if (progress) {
            ImGui::ProgressBar(static_cast<float>(progress->fraction), {-FLT_MIN, 0}, progress->stage.c_str());
        }
    }

private:
    void show_atlas(Hud& hud) {
        Ui& ui = hud.ui;
        const Document* document = hud.options.document;
        if (document == nullptr || document->path.empty()) {
            return ui.paragraph("To export an atlas, capture a frame and give that to batchwork pack.", palette::dim);
        }
        const Settings& settings = hud.active();
        ui.paragraph(fmt::format("The atlas of all screens: {} on pages of up to {} px, planned for mode {}.",
                                 settings.strategy, settings.atlas.page_size, name_of(settings.batching)));
        label(ui, "Format", export_label_width);
        ui.choose("##format", formats_, format_);
        label(ui, "Folder", export_label_width);
        ui.input("##atlas folder", atlas_folder_);
        label(ui, "", export_label_width);
        if (ui.button("Export the atlas", true) && !atlas_folder_.empty()) {
            std::vector<std::string> pins;
            for (const Image image : settings.pinned) {
                if (document->images.contains(image)) {
                    pins.push_back(document->images.options(image).name);
                }
            }
            hud.background_job.start(
                [settings, pins, input = document->path, format = static_cast<AtlasFormat>(format_),
                 folder = path_from_utf8(atlas_folder_)](const BackgroundJob::ProgressCallback& report) {
                    return export_atlas(input, settings, pins, {.format = format, .progress = report}, folder);
                });
        }
    }

    void show_capture(Hud& hud) {
        Ui& ui = hud.ui;
        ui.paragraph("This frame as a scene file, with its images and pages.");
        label(ui, "Folder", export_label_width);
        ui.input("##capture folder", capture_folder_);
        label(ui, "", export_label_width);
        if (ImGui::Button("Capture the frame") && !capture_folder_.empty()) {
            try {
                hud.background_job.start([capture = Capture{hud.inspected.recording(), hud.active(), hud.renderer},
                                          name = capture_folder_](const BackgroundJob::ProgressCallback&) {
                    return save_capture(capture, name);
                });
            } catch (const Error& error) {
                hud.message = {error.what(), true};
            }
        }
    }

    /// The names are in the order of `AtlasFormat`.
    const std::array<std::string, 4> formats_{"JSON hash (PixiJS, Phaser)", "Phaser multi-atlas", "cocos2d plist",
                                              "libGDX atlas"};
    std::size_t format_ = 0;
    std::string atlas_folder_ = "batchwork-atlas";
    std::string capture_folder_ = "batchwork-capture";
};

}  // namespace

std::unique_ptr<Panel> make_export_panel() {
    return std::make_unique<ExportPanel>();
}

}  // namespace batchwork::hud
