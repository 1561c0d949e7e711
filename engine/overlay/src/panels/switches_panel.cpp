#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "panels/controls.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

template <class Owner>
struct Toggle {
    const char* name;
    bool Owner::*member;
    const char* hint;
};

using Technique = Toggle<Switches>;

// Each entry appears as a check box.
constexpr std::array techniques{
    Technique{"Merge neighbours", &Switches::merge, "Neighbours of one material share a draw call"},
    Technique{"Reorder", &Switches::reorder, "Quads are sorted by material wherever they do not overlap"},
    Technique{"Array pages", &Switches::array_pages, "Pages are layers of one texture, so they share a draw call"},
    Technique{"Fold additive", &Switches::fold_additive, "Additive quads are drawn with the normal ones"},
    Technique{"Share values", &Switches::share_values, "Materials of one shader share a draw call"},
    Technique{"Skip unchanged", &Switches::skip_unchanged, "Quads that the GPU still has are not uploaded again"},
    Technique{"Static buffers", &Switches::static_buffers, "Static groups and tiles keep buffers of their own"},
    Technique{"Instancing", &Switches::instancing, "Instances are drawn from a buffer of their own"},
    Technique{"Caches", &Switches::caches, "Cached groups are drawn from their pictures"},
    Technique{"Drop hidden quads", &Switches::occlude, "Quads that later opaque ones cover are not drawn"},
};

constexpr std::array page_toggles{
    Toggle<AtlasOptions>{"Turn images", &AtlasOptions::rotate, "Images may lie on their side"},
    Toggle<AtlasOptions>{"Powers of two", &AtlasOptions::power_of_two, "Pages shrink only to powers of two"},
    Toggle<AtlasOptions>{"Full-size pages", &AtlasOptions::exact_size, "Pages do not shrink to what they hold"},
};

class SwitchesPanel : public Panel {
public:
    void show(Hud& hud) override {
        Ui& ui = hud.ui;
        Settings settings = hud.wanted();
        choose_mode(ui, settings);
        show_toggles(ui, "techniques", techniques, settings.batching);
        slide(ui, "Textures", settings.textures, 1, hud.renderer.max_textures(), "%d in a draw call");
        slide(ui, "Capacity", settings.capacity, 1, limits::quads_per_flush, "%d quads in a flush",
              ImGuiSliderFlags_Logarithmic);
        show_pins(hud, settings);

        ImGui::Separator();
        label(ui, "Page", label_width);
        choose_page_size(hud, settings);
        slide(ui, "Gutter", settings.atlas.gutter, 0, 16, "%d px");
        slide(ui, "Mipmaps", settings.atlas.mipmaps, 0, limits::mipmaps, "%d levels");
        show_toggles(ui, "pages", page_toggles, settings.atlas);
        if (settings != hud.wanted()) {
            hud.change() = settings;
        }
    }

private:
    static constexpr float label_width = 72;

    static void show_toggles(Ui& ui, const char* id, const auto& toggles, auto& owner) {
        if (ImGui::BeginTable(id, 2, ImGuiTableFlags_SizingStretchSame)) {
            for (const auto& toggle : toggles) {
                ImGui::TableNextColumn();
                ImGui::Checkbox(toggle.name, &(owner.*toggle.member));
                ui.hint(toggle.hint);
            }
            ImGui::EndTable();
        }
    }

    /// Shows a slider that changes `value` only on release, so that no pages are planned for the values in between.
    void slide(Ui& ui, const char* name, int& value, int least, int most, const char* format,
               ImGuiSliderFlags flags = 0) {
        label(ui, name, label_width);
        int shown = dragged_ == name ? dragged_value_ : value;
        ImGui::PushID(name);
        ImGui::SliderInt("##slider", &shown, least, most, format, flags | ImGuiSliderFlags_AlwaysClamp);
        ImGui::PopID();
        if (ImGui::IsItemActive()) {
            dragged_ = name;
            dragged_value_ = shown;
        } else if (dragged_ == name) {
            dragged_ = nullptr;
            value = shown;
        }
    }

    void show_pins(Hud& hud, Settings& settings) {
        const Images& images = hud.inspected.images();
        std::erase_if(settings.pinned, [&](Image image) { return !images.contains(image); });
        if (settings.textures < 2 && settings.pinned.empty()) {
            hud.ui.paragraph("With two or more textures in a draw call, chosen images' pages can stay bound.",
                             palette::dim);
            return;
        }
        // Listing the images is slow, so the list is refreshed only on a click, which may be opening it.
        if (names_.empty() || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            listed_ = images.all();
            names_ = {"Keep an image's page bound..."};
            for (const Image image : listed_) {
                names_.push_back(images.options(image).name);
            }
        }
        label(hud.ui, "Pin", label_width);
        if (std::size_t chosen = 0; hud.ui.choose("##pin", names_, chosen) && images.contains(listed_[chosen - 1]) &&
                                    std::ranges::count(settings.pinned, listed_[chosen - 1]) == 0) {
            settings.pinned.push_back(listed_[chosen - 1]);
        }
        for (const Image image : std::vector{settings.pinned}) {
            if (ImGui::SmallButton(fmt::format("Unpin##{}", image.index).c_str())) {
                std::erase(settings.pinned, image);
            }
            ImGui::SameLine();
            hud.ui.text(images.options(image).name);
        }
    }

    const char* dragged_ = nullptr;
    int dragged_value_ = 0;
    std::vector<Image> listed_;
    std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<Panel> make_switches_panel() {
    return std::make_unique<SwitchesPanel>();
}

}  // namespace batchwork::hud
