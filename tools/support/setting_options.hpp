#pragma once

#include <batchwork/advice.hpp>
#include <batchwork/document.hpp>
#include <batchwork/settings.hpp>
#include <optional>
#include <string>
#include <vector>

#include "support/command_line.hpp"

namespace support {

/// The options that every command shares. One given outright wins over `--target`, and that over the input's own.
class SettingOptions {
public:
    SettingOptions(Command& command, batchwork::Batching default_mode);
    SettingOptions(const SettingOptions&) = delete;
    SettingOptions& operator=(const SettingOptions&) = delete;

    /// Throws for a value that the document cannot meet.
    batchwork::Settings settings_for(const batchwork::Document& document) const;
    /// What the engine of `--target` can do; without one, all that Batchwork can. A lower `--textures` or `--capacity`
    /// describes a lesser device or version of that engine, and so lowers the limit.
    batchwork::AdviceLimits advice_limits() const;

    bool names_mode() const { return !mode_.empty() || !target_.empty(); }
    bool names_strategy() const { return !strategy_.empty(); }
    /// The export format that `--target` asks for; "json" without one.
    std::string format() const;
    /// Whether `--target` names an engine that draws rotated frames rightly.
    bool target_turns_frames() const;

private:
    batchwork::Batching default_mode_;
    std::string strategy_;
    std::string mode_;
    std::string target_;
    std::optional<int> page_size_;
    std::optional<int> gutter_;
    std::optional<int> textures_;
    std::optional<int> capacity_;
    std::optional<int> mipmaps_;
    std::optional<std::size_t> max_resident_;
    std::vector<std::string> apart_;
    std::vector<std::string> pinned_;
    bool power_of_two_ = false;
    bool no_rotation_ = false;
};

}  // namespace support
