// Files can only be replaced one at a time, and an old descriptor with a new page draws garbage. An export is therefore
// first written as an interim copy under other names, and the descriptors and the manifest point to that copy while the
// real files are replaced.
#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/staged_files.hpp"
#include "formats/export/descriptors.hpp"
#include "formats/export/export_parts.hpp"
#include "formats/export/exported_files.hpp"
#include "formats/parse/json.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

bool is_in_place(const fs::path& folder, const OutputFile& file) {
    std::error_code absent;
    return fs::file_size(folder / file.path, absent) == file.bytes.size() &&
           read_file(folder / file.path) == file.bytes;
}

/// Web apps and browser extensions have a manifest.json too.
void check_manifest_is_ours(const fs::path& file) {
    std::error_code absent;
    bool foreign = fs::exists(file, absent);
    try {
        std::vector<std::string> warnings;
        foreign = foreign && !is_manifest(JsonFile{read_file(file), {}, warnings}.root());
    } catch (const Error&) {
        foreign = true;  // A manifest of ours is never left half written.
    }
    if (foreign) {
        fail("{}: was not written by pack, and would be lost; write to another folder", utf8_of(file));
    }
}

/// An interim copy left by an interrupted run may be in use, so its name is reused only for identical content.
std::string interim_stem(std::span<const OutputFile> files) {
    std::uint64_t hash = 0;
    for (const OutputFile& file : files) {
        hash = hash_bytes(file.bytes.data(), file.bytes.size(), hash);
    }
    return fmt::format("{}{:016x}", interim_prefix, hash);
}

void remove_exported(const fs::path& file, const InputFiles& inputs) {
    std::error_code error;
    if (fs::is_regular_file(file, error) && !inputs.contains(file) && !fs::remove(file, error)) {
        fail("{}: is left from an earlier export, and cannot be removed: {}", utf8_of(file), error.message());
    }
}

void remove_interim_files(const fs::path& folder, const InputFiles& inputs) {
    std::vector<fs::path> files;
    std::error_code unlisted;
    for (const fs::directory_entry& file : fs::directory_iterator{folder, unlisted}) {
        if (utf8_of(file.path().filename()).starts_with(interim_prefix) || StagedFiles::is_abandoned(file)) {
            files.push_back(file.path());
        }
    }
    for (const fs::path& file : files) {
        remove_exported(file, inputs);
    }
}

}  // namespace

void AtlasExport::write(const fs::path& folder) const {
    const std::span files{parts_->files};
    const std::span pages = files.first(parts_->summary.pages);
    const std::span descriptors = files.subspan(pages.size(), files.size() - pages.size() - 1);
    if (std::error_code absent; fs::exists(folder, absent) && !fs::is_directory(folder, absent)) {
        fail("{}: is a file; name a folder to write to", utf8_of(folder));
    }
    const InputFiles inputs{parts_->inputs};
    for (const OutputFile& file : files) {
        inputs.check_output(folder / file.path);
    }
    check_manifest_is_ours(folder / manifest_name);
    if (std::ranges::all_of(files, [&](const OutputFile& file) { return is_in_place(folder, file); })) {
        return remove_interim_files(folder, inputs);
    }

    std::set<std::string> stale = exported_files(folder);
    for (const OutputFile& file : files.first(files.size() - 1)) {
        if (std::error_code absent; fs::exists(folder / file.path, absent) && !stale.contains(utf8_of(file.path)) &&
                                    !is_in_place(folder, file)) {
            fail("{}: no manifest says that pack wrote it, and it would be lost; remove it, or write to another folder",
                 utf8_of(folder / file.path));
        }
    }
    Manifest interim = parts_->manifest;
    interim.files = parts_->file_names(interim_stem(files));
    interim.replacing.assign(stale.begin(), stale.end());
    for (const OutputFile& file : files.first(files.size() - 1)) {
        if (stale.erase(utf8_of(file.path)) == 0) {
            interim.replacing.push_back(utf8_of(file.path));
        }
    }

    // Everything is written before anything is moved in, so that a full disk changes nothing.
    StagedFiles to_interim;
    StagedFiles to_final;
    auto page = pages.begin();
    for (Manifest::PageFiles& names : interim.files) {
        if (names.image.empty()) {
            continue;
        }
        if (is_in_place(folder, *page)) {
            names.image = utf8_of(page->path);
        } else {
            to_interim.write(folder / path_from_utf8(names.image), page->bytes);
            to_final.write(folder / page->path, page->bytes);
        }
        ++page;
    }
    const std::vector<OutputFile> pointers = write_descriptors(parts_->layout, parts_->format, interim.files);
    for (const OutputFile& descriptor : pointers) {
        to_interim.write(folder / descriptor.path, descriptor.bytes);
    }
    to_interim.write(folder / manifest_name, write_manifest(interim));
    // Games load the first descriptor, which links to the others, so it is switched first and switched back last.
    for (std::size_t i = 0; i < descriptors.size(); ++i) {
        to_interim.write(folder / descriptors[i].path, pointers[i].bytes);
    }
    for (const OutputFile& descriptor : descriptors | std::views::reverse) {
        to_final.write(folder / descriptor.path, descriptor.bytes);
    }
    to_final.write(folder / manifest_name, files.back().bytes);

    to_interim.commit();
    for (const bool of_pages : {false, true}) {
        for (const std::string& name : stale) {
            if (name.ends_with(".png") == of_pages) {
                remove_exported(folder / path_from_utf8(name), inputs);
            }
        }
    }
    to_final.commit();
    remove_interim_files(folder, inputs);
}

}  // namespace batchwork
