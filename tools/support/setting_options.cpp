#include "support/setting_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <batchwork/error.hpp>
#include <batchwork/files.hpp>

namespace support {
namespace {

using namespace batchwork;

/// Every target merges neighbours only.
constexpr Batching target_mode = Batching::adjacent;

/// How another engine batches: PixiJS 8, Phaser 4 and cocos2d-x.
struct Target {
    std::string_view name;
    int textures;
    int capacity;
    std::string_view format;
    bool turns_frames;
};

constexpr std::array targets{
    Target{"pixi", 16, limits::quads_per_flush, "json", true},
    Target{"phaser", 16, limits::quads_per_flush, "phaser", false},
    Target{"cocos2d", 1, limits::quads_per_flush, "plist", true},
};

const Target* target_named(std::string_view name) {
    const auto* const found = std::ranges::find(targets, name, &Target::name);
    return found != targets.end() ? &*found : nullptr;
}

void check_apart(const std::string& rule, const Document& document) {
    const std::string tag = rule.substr(0, rule.find('='));
    for (const Image image : document.images.all()) {
        const Tags& tags = document.images.options(image).tags;
        if (const auto found = tags.find(tag);
            found != tags.end() && (rule == tag || rule == tag + "=" + found->second)) {
            return;
        }
    }
    throw Error{
        fmt::format("{}: no image is tagged \"{}\", so nothing can be held apart", utf8_of(document.path), rule)};
}

}  // namespace

SettingOptions::SettingOptions(Command& command, Batching default_mode) : default_mode_{default_mode} {
    std::vector<std::string> modes(batching_modes.size());
    std::ranges::transform(batching_modes, modes.begin(), [](Batching mode) { return name_of(mode); });
    std::vector<std::string> engines(targets.size());
    std::ranges::transform(targets, engines.begin(), &Target::name);

    command.option("--strategy", strategy_, "none, single, one for each tag such as byKind, or auto (the default)");
    command.choice("--batching", mode_, modes, fmt::format("How quads are merged (default {})", name_of(default_mode)));
    command.choice("--target", target_, engines, "Batch as this engine does");
    command.option("--page-size", page_size_, limits::smallest_page, limits::side, "The longest side of a page");
    command.option("--gutter", gutter_, 0, limits::gutter, "Pixels between neighbours on a page");
    command.option("--textures", textures_, 1, limits::textures_per_draw, "Textures that one draw call may sample");
    command.option("--capacity", capacity_, 1, limits::quads_per_flush, "Quads between flushes");
    command.option("--pin", pinned_, "Keep this image's texture bound, with --textures; may be repeated");
    command.option("--apart", apart_,
                   "Give images tagged TAG=VALUE, or each value of TAG, pages of their own; may be repeated");
    command.bytes("--max-resident", max_resident_,
                  "For auto: the most texture memory that one screen should need, such as 16MiB");
    command.option("--mipmaps", mipmaps_, 0, limits::mipmaps, "Mipmap levels that the gutters must be safe for");
    command.flag("--power-of-two", power_of_two_, "Page sides are powers of two");
    command.flag("--no-rotation", no_rotation_, "Keep every image upright on its page");
}

Settings SettingOptions::settings_for(const Document& document) const {
    Settings settings{.batching = default_mode_, .atlas = document.atlas};
    if (const Target* target = target_named(target_)) {
        settings.batching = target_mode;
        settings.textures = target->textures;
        settings.capacity = target->capacity;
        settings.atlas.rotate = settings.atlas.rotate && target->turns_frames;
    }
    for (const Batching mode : batching_modes) {
        settings.batching = mode_ == name_of(mode) ? mode : settings.batching;
    }
    settings.strategy = names_strategy() ? strategy_ : settings.strategy;
    settings.textures = textures_.value_or(settings.textures);
    settings.capacity = capacity_.value_or(settings.capacity);
    for (const std::string& name : pinned_) {
        if (!settings.pinned.emplace_back(document.images.find(name))) {
            throw Error{fmt::format("{}: there is no image \"{}\" to pin", utf8_of(document.path), name)};
        }
    }

    AtlasOptions& atlas = settings.atlas;
    atlas.page_size = page_size_.value_or(atlas.page_size);
    atlas.gutter = gutter_.value_or(atlas.gutter);
    atlas.mipmaps = mipmaps_.value_or(atlas.mipmaps);
    atlas.max_resident_bytes = max_resident_.value_or(atlas.max_resident_bytes);
    atlas.power_of_two = atlas.power_of_two || power_of_two_;
    atlas.rotate = atlas.rotate && !no_rotation_;
    atlas.apart.insert(atlas.apart.end(), apart_.begin(), apart_.end());
    for (const std::string& rule : atlas.apart) {
        check_apart(rule, document);
    }
    validate(settings);
    return settings;
}

AdviceLimits SettingOptions::advice_limits() const {
    const Target* target = target_named(target_);
    if (target == nullptr) {
        return {};
    }
    return {.batching = target_mode,
            .textures = std::min(target->textures, textures_.value_or(target->textures)),
            .capacity = std::min(target->capacity, capacity_.value_or(target->capacity))};
}

std::string SettingOptions::format() const {
    return std::string{target_.empty() ? "json" : target_named(target_)->format};
}

bool SettingOptions::target_turns_frames() const {
    return !target_.empty() && target_named(target_)->turns_frames;
}

}  // namespace support
