#include "ui/imgui_versions.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <optional>

#include "ui/texture.hpp"

namespace batchwork::hud {
namespace {

float height_of(TextSize size) {
    return size == TextSize::body ? body_height : 26;
}

ImFont* add_merged(ImFontAtlas& atlas, std::vector<FontFile>& files, float pixels, const ImWchar* ranges) {
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = 2;
    if (files.empty()) {
        return atlas.AddFontDefault(&config);
    }
    config.FontDataOwnedByAtlas = false;
    ImFont* font = nullptr;
    for (FontFile& file : files) {
        config.FontNo = file.index;
        config.MergeMode = font != nullptr;
        ImFont* added =
            atlas.AddFontFromMemoryTTF(file.bytes.data(), static_cast<int>(file.bytes.size()), pixels, &config, ranges);
        font = font != nullptr ? font : added;
    }
    return font;
}

}  // namespace

#if IMGUI_VERSION_NUM >= 19200

// Glyphs are made on demand, at any size, in the context's own atlas.
struct Typeface::Parts {
    std::vector<FontFile> files;
    ImFontAtlas* atlas = ImGui::GetIO().Fonts;
    ImFont* font = nullptr;
};

Typeface::Typeface(GlLoader, std::vector<FontFile> files, const std::set<char32_t>&, float)
    : parts_{std::make_unique<Parts>()} {
    parts_->files = std::move(files);
    parts_->font = add_merged(*parts_->atlas, parts_->files, body_height, nullptr);
}

Typeface::~Typeface() {
    if (parts_->font != nullptr) {
        parts_->atlas->RemoveFont(parts_->font);
    }
}

void Typeface::push(TextSize size, float unit) {
    ImGui::PushFont(parts_->font, height_of(size) * unit);
}

#else

// The context's atlas cannot change during a frame, so the face has an atlas and a texture of its own.
struct Typeface::Parts {
    ImFontAtlas atlas;
    std::array<ImFont*, 2> fonts{};
    std::optional<Texture> texture;
};

Typeface::Typeface(GlLoader loader, std::vector<FontFile> files, const std::set<char32_t>& characters,
                   float pixel_ratio)
    : parts_{std::make_unique<Parts>()} {
    std::vector<ImWchar> ranges;
    for (const char32_t character : characters) {
        if (character <= IM_UNICODE_CODEPOINT_MAX) {
            ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
        }
    }
    ranges.push_back(0);
    constexpr std::array<ImWchar, 3> ascii{' ', '~', 0};

    ImFontAtlas& atlas = parts_->atlas;
    const auto build = [&] {
        atlas.Clear();
        parts_->fonts = {
            add_merged(atlas, files, std::round(height_of(TextSize::body) * pixel_ratio), ranges.data()),
            add_merged(atlas, files, std::round(height_of(TextSize::headline) * pixel_ratio), ascii.data())};
        return atlas.Build();
    };
    while (!build() && !files.empty()) {
        files.pop_back();
    }
    unsigned char* pixels = nullptr;
    glm::ivec2 size{};
    atlas.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    Bitmap picture{size, transparent};
    std::memcpy(static_cast<void*>(picture.pixels.data()), pixels, picture.pixels.size() * sizeof(Color));
    atlas.SetTexID(parts_->texture.emplace(loader, picture).id());
    atlas.ClearTexData();
    atlas.ClearInputData();
}

Typeface::~Typeface() = default;

void Typeface::push(TextSize size, float unit) {
    ImFont* font = parts_->fonts[static_cast<std::size_t>(size)];
    font->Scale = std::round(height_of(size) * unit) / font->FontSize / ImGui::GetIO().FontGlobalScale;
    ImGui::PushFont(font);
}

#endif

bool key_pressed(int imgui_key) {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(imgui_key));
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(imgui_key));
#endif
}

}  // namespace batchwork::hud
