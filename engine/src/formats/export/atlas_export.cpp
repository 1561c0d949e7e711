#include <algorithm>
#include <glm/common.hpp>
#include <mutex>

#include "atlas/layout/compose.hpp"
#include "atlas/layout/layout_editor.hpp"
#include "atlas/layout/packing.hpp"
#include "atlas/strategy/layout_cache.hpp"
#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/jobs.hpp"
#include "formats/export/descriptors.hpp"
#include "formats/export/export_parts.hpp"
#include "formats/export/exported_files.hpp"

namespace batchwork {
namespace {

using Progress = std::function<void(std::string_view, double)>;

/// The pages on which some image still lies where the plan has it.
std::vector<bool> kept_pages(const Layout& layout, const SavedPlan& plan) {
    Layout restored = empty_layout(layout.images, layout.strategy, layout.options);
    restore_plan(restored, plan);
    std::vector<bool> kept(restored.pages.size());
    for (std::size_t page = 0; page < kept.size(); ++page) {
        kept[page] = restored.pages[page].in_use();
    }
    return kept;
}

/// Searches for smaller new pages. A kept page that grew to take new images gives back what they left unused.
void finish_pages(Layout& layout, const SavedPlan* plan, const Progress& progress) {
    std::vector<bool> kept = plan != nullptr ? kept_pages(layout, *plan) : std::vector<bool>{};
    kept.resize(layout.pages.size());
    std::vector<glm::ivec2> extents(layout.pages.size());
    for (const Placement& place : layout.placements) {
        if (place.page != no_index) {
            extents[place.page] = glm::max(extents[place.page], place.cell.end());
        }
    }
    std::vector<std::uint32_t> fresh;
    for (std::uint32_t number = 0; number < layout.pages.size(); ++number) {
        Page& page = layout.pages[number];
        if (!page.in_use() || page.own) {
            continue;
        }
        if (!kept[number]) {
            fresh.push_back(number);
        } else if (page.size != plan->pages[number].size && !layout.options.power_of_two) {
            page.size = extents[number];
        }
    }
    shrink_pages(layout, fresh, [&](double fraction) { progress("packing", fraction); });
}

std::vector<OutputFile> encode_pages(const Layout& layout, AtlasFormat format,
                                     std::span<const Manifest::PageFiles> names, const Progress& progress) {
    std::vector<std::vector<std::uint32_t>> cells = layout.cells_by_page();
    std::erase(cells, std::vector<std::uint32_t>{});
    const ComposeOptions options{.premultiply = false, .clockwise = format != AtlasFormat::libgdx};
    std::vector<OutputFile> files(cells.size());
    std::mutex reporting;
    double done = 0;
    progress("encoding", 0);
    parallel_for(cells.size(), [&](std::size_t i) {
        files[i] = {names[layout.placements[cells[i].front()].page].image,
                    encode_png(compose_page(layout, cells[i], options))};
        const std::scoped_lock lock{reporting};
        progress("encoding", ++done / static_cast<double>(cells.size()));
    });
    return files;
}

/// The pictures of cached groups are not exported, because another engine draws their contents itself.
ImageList without_pictures(ImageList images) {
    std::ranges::replace_if(
        images, [](const ImageEntry& image) { return image && image.pixels->is_group_picture(); }, ImageEntry{});
    return images;
}

/// The exported images that a frame shows when it is drawn without caches. Some may repeat.
std::vector<Image> images_shown(const Recording& frame, const ImageList& exported) {
    const RecordingState& recorded = *Access::impl(frame);
    std::vector<Image> shown = recorded.plain().images;
    for (const std::shared_ptr<const Pass>& effect : recorded.offscreen_passes_under(Batching::off)) {
        shown.insert(shown.end(), effect->images.begin(), effect->images.end());
    }
    std::erase_if(shown, [&](Image image) { return !contains(exported, image); });
    return shown;
}

ExportSummary summary_of(const Layout& layout) {
    ExportSummary summary;
    std::size_t cell_area = 0;
    std::size_t page_area = 0;
    for (const std::vector<std::uint32_t>& on_page : layout.cells_by_page()) {
        for (const std::uint32_t image : on_page) {
            cell_area += area_of(layout.placements[image].cell.size);
        }
    }
    for (const Page& page : layout.pages) {
        summary.pages += page.in_use() ? 1 : 0;
        page_area += area_of(page.size);
    }
    summary.permille = 1000 * cell_area / page_area;
    return summary;
}

}  // namespace

std::vector<Manifest::PageFiles> AtlasExport::Parts::file_names(std::string_view stem) const {
    std::vector<Manifest::PageFiles> names(layout.pages.size());
    for (std::size_t page = 0; page < names.size(); ++page) {
        if (layout.pages[page].in_use()) {
            const std::string numbered = fmt::format("{}-{}", stem, page);
            names[page] = {numbered + ".png",
                           fmt::format("{}{}", format == AtlasFormat::phaser ? stem : numbered, extension_of(format))};
        }
    }
    return names;
}

AtlasExport::AtlasExport(const Document& document, Settings settings, const ExportOptions& options) {
    const Progress progress = options.progress ? options.progress : [](std::string_view, double) {};
    if (document.images.all().empty()) {
        fail("{}: has no images to pack", utf8_of(document.path));
    }
    check_frame_names(without_pictures(Access::impl(document.images)->entries()), options.format);
    const bool for_phaser = options.format == AtlasFormat::json || options.format == AtlasFormat::phaser;
    settings.atlas.rotate = settings.atlas.rotate && (!for_phaser || options.reader_turns_frames);
    // libGDX cannot draw rotated nine-patches either.
    if (options.format == AtlasFormat::libgdx && std::ranges::any_of(document.images.all(), [&](Image image) {
            return document.images.options(image).borders != glm::ivec4{0};
        })) {
        settings.atlas.rotate = false;
    }

    progress("planning", 0);
    Atlases atlases{document.images};
    document.teach(atlases);
    const auto parts = std::make_shared<Parts>();
    Layout& layout = parts->layout = *Access::impl(atlases)->layout(settings).layout;
    layout.strategy.id = settings.strategy;  // `auto` may be using the pages of `single`.
    update_layout(layout, without_pictures(layout.images));
    finish_pages(layout, document.plan && document.plan->suits(settings) ? document.plan.get() : nullptr, progress);

    parts->format = options.format;
    parts->inputs = document.files;
    parts->summary = summary_of(layout);
    parts->summary.images = document.images.all().size();
    for (const Image image : document.images.all()) {
        if (Access::impl(document.images)->at(image).pixels->is_gpu_drawn()) {
            parts->summary.warnings.push_back(fmt::format("\"{}\" is a render target, so its frame is left clear",
                                                          document.images.options(image).name));
        }
    }
    parts->manifest = {save_plan(layout), {}, parts->file_names(export_stem)};
    for (const Screen& screen : document.screens) {
        const Recording frame{screen.scene, screen.view};
        const std::size_t draws = atlases.count(frame, settings).draw_calls;
        const std::vector<Image> shown = images_shown(frame, layout.images);
        parts->manifest.screens.push_back({screen.id, pages_of(layout, shown), draws});
        parts->summary.draw_calls += draws;
        const std::size_t resident = layout.resident_bytes(shown, settings.batching);
        if (const std::size_t cap = settings.atlas.max_resident_bytes; cap != 0 && resident > cap) {
            parts->summary.warnings.push_back(fmt::format("screen \"{}\" needs {} of pages, over the cap of {}",
                                                          screen.id, format_bytes(resident), format_bytes(cap)));
        }
    }

    parts->files = encode_pages(layout, options.format, parts->manifest.files, progress);
    std::ranges::move(write_descriptors(layout, options.format, parts->manifest.files),
                      std::back_inserter(parts->files));
    parts->files.push_back({manifest_name, write_manifest(parts->manifest)});
    parts_ = parts;
}

const std::vector<OutputFile>& AtlasExport::files() const {
    return parts_->files;
}

const ExportSummary& AtlasExport::summary() const {
    return parts_->summary;
}

Settings settings_of(const Plan& plan, Settings settings) {
    settings.strategy = plan->strategy;
    settings.atlas.page_size = plan->page_size;
    settings.atlas.gutter = plan->gutter;
    settings.atlas.mipmaps = plan->mipmaps;
    return settings;
}

}  // namespace batchwork
