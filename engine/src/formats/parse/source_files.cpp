#include "formats/parse/source_files.hpp"

#include <algorithm>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "scene/material/shader_state.hpp"

namespace batchwork {

namespace fs = std::filesystem;

SourceFiles::Stamp::Stamp(const fs::path& path) {
    std::error_code absent;  // A missing file has a stamp too, so that its arrival is a change.
    time = fs::last_write_time(path, absent);
    size = fs::file_size(path, absent);
}

SourceFiles::Source& SourceFiles::watch(const fs::path& path) {
    const Stamp stamp{path};
    Source& source = sources_.try_emplace(path.native(), Source{stamp}).first->second;
    if (source.stamp != stamp) {
        source = {stamp};
    }
    source.used = true;
    return source;
}

std::string SourceFiles::read(const fs::path& file) {
    watch(file);
    return read_file(file);
}

Shader SourceFiles::shader(const fs::path& file) {
    watch(file);
    const auto known = shaders_.find(file);
    if (known == shaders_.end()) {
        return shaders_.emplace(file, Shader::load(file)).first->second;
    }
    ShaderState& state = *Access::impl(known->second);
    state.checked_at = {};
    state.follow_file();
    return known->second;
}

FolderListing SourceFiles::list(const fs::path& folder) {
    watch(folder);
    FolderListing listing = list_folder(folder);
    for (const fs::path& below : listing.folders) {
        watch(below);
    }
    return listing;
}

std::vector<std::shared_ptr<const Pixels>> SourceFiles::pixels(std::span<const fs::path> files) {
    std::vector<Source*> wanted;
    std::vector<fs::path> stale;
    for (const fs::path& file : files) {
        wanted.push_back(&watch(file));
        if (!wanted.back()->pixels) {
            stale.push_back(file);
        }
    }
    std::ranges::sort(stale, {}, &fs::path::native);
    stale.erase(std::ranges::unique(stale).begin(), stale.end());
    const std::vector<std::shared_ptr<const Pixels>> decoded = load_pixels(stale);
    for (std::size_t i = 0; i < stale.size(); ++i) {
        sources_.at(stale[i].native()).pixels = decoded[i];
    }
    std::vector<std::shared_ptr<const Pixels>> pixels(files.size());
    std::ranges::transform(wanted, pixels.begin(), &Source::pixels);
    return pixels;
}

fs::path SourceFiles::child_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        for (const fs::directory_entry& entry : fs::directory_iterator{folder.empty() ? "." : folder, error}) {
            listing->second.emplace(case_folded(utf8_of(entry.path().filename())), folder / entry.path().filename());
        }
    }
    const auto [first, last] = listing->second.equal_range(case_folded(utf8_of(name)));
    if (std::distance(first, last) > 1) {
        fail("\"{}\" could be {} or {}; write it in the letter case of one of them", utf8_of(name),
             utf8_of(first->second), utf8_of(std::next(first)->second));
    }
    return first != last ? first->second : folder / name;
}

fs::path SourceFiles::locate(const fs::path& folder, std::string_view written) {
    std::string text{written};
    std::ranges::replace(text, '\\', '/');
    const fs::path relative = path_from_utf8(text);
    std::error_code error;
    fs::path found = folder / relative;
    if (!fs::exists(found, error) && error != std::errc::filename_too_long) {
        found = folder;
        for (const fs::path& name : relative) {
            found = child_in_any_case(found, name);
        }
        if (!fs::exists(found, error)) {
            watch(found).used = false;
        }
    }
    return found;
}

fs::path SourceFiles::resolve(const fs::path& folder, std::string_view written) {
    fs::path found = locate(folder, written);
    if (std::error_code error; !fs::exists(found, error)) {
        fail("cannot find \"{}\"; looked for {}", written, utf8_of(found));
    }
    return found;
}

bool SourceFiles::changed(std::size_t most) {
    bool any = false;
    auto source = sources_.upper_bound(last_checked_);
    for (std::size_t i = 0; i < std::min(most, sources_.size()); ++i, ++source) {
        source = source == sources_.end() ? sources_.begin() : source;
        last_checked_ = source->first;
        if (const Stamp stamp{source->first}; stamp != source->second.stamp) {
            source->second = {stamp};
            any = true;
        }
    }
    return any;
}

void SourceFiles::begin_reading() {
    listings_.clear();
    for (auto& [path, source] : sources_) {
        source.used = false;
    }
}

std::vector<fs::path> SourceFiles::finish_reading() {
    std::erase_if(sources_, [](const auto& source) { return !source.second.used; });
    std::erase_if(shaders_, [&](const auto& shader) { return !sources_.contains(shader.first.native()); });
    std::vector<fs::path> paths;
    paths.reserve(sources_.size());
    for (const auto& [path, source] : sources_) {
        paths.emplace_back(path);
    }
    return paths;
}

}  // namespace batchwork
