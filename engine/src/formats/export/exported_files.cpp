#include "formats/export/exported_files.hpp"

#include <algorithm>
#include <map>

#include "batchwork/error.hpp"
#include "batchwork/files.hpp"
#include "formats/export/manifest.hpp"

namespace batchwork {
namespace {

bool is_export_name(std::string_view name) {
    const std::size_t dot = name.find('.');
    if (!name.starts_with(export_stem) || dot == std::string_view::npos) {
        return false;
    }
    const std::string_view extension = name.substr(dot);
    return name.find_first_not_of("-0123456789", export_stem.size()) == dot &&
           (extension == ".png" || extension == ".json" || extension == ".plist" || extension == ".atlas");
}

}  // namespace

std::set<std::string> exported_files(const std::filesystem::path& folder) {
    Manifest manifest;
    try {
        manifest = read_manifest(read_file(folder / manifest_name), std::string{manifest_name});
    } catch (const Error&) {
        return {};
    }
    std::set<std::string> names{manifest.replacing.begin(), manifest.replacing.end()};
    for (const Manifest::PageFiles& files : manifest.files) {
        names.insert({files.image, files.descriptor});
    }
    std::erase_if(names, [](const std::string& name) { return !is_export_name(name); });
    return names;
}

std::set<std::filesystem::path> leave_out_exports(const std::filesystem::path& root, FolderListing& listing) {
    std::map<std::filesystem::path, std::set<std::string>> exported;
    std::set<std::filesystem::path> folders;
    const auto is_exported = [&](const std::filesystem::path& file) {
        const std::string name = utf8_of(file.filename());
        if (!is_export_name(name) && name != manifest_name) {
            return name.starts_with(interim_prefix);
        }
        const auto [known, is_new] = exported.try_emplace(file.parent_path());
        if (is_new) {
            known->second = exported_files(known->first);
        }
        if (name == manifest_name ? known->second.empty() : !known->second.contains(name)) {
            return false;
        }
        folders.insert(known->first);
        return true;
    };
    if (std::ranges::all_of(listing.images, is_exported, &ImageFile::path)) {
        return {};
    }
    std::erase_if(listing.images, [&](const ImageFile& image) { return is_exported(image.path); });
    std::erase_if(listing.others, [&](const std::filesystem::path& relative) { return is_exported(root / relative); });
    return folders;
}

}  // namespace batchwork
