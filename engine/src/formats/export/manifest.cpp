#include "formats/export/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/vector_relational.hpp>
#include <map>
#include <tuple>
#include <unordered_set>

#include "batchwork/atlases.hpp"
#include "batchwork/files.hpp"
#include "formats/parse/document_reader.hpp"
#include "formats/parse/json_writer.hpp"

namespace batchwork {
namespace {

using Spots = std::vector<const SavedPlan::Spot*>;

void write_manifest_page(JsonWriter& json, const Manifest& manifest, std::size_t page, const Spots& spots) {
    if (page < manifest.files.size() && !manifest.files[page].image.empty()) {
        json.field("image", manifest.files[page].image);
        json.field("descriptor", manifest.files[page].descriptor);
    }
    json.field("size", manifest.plan.pages[page].size);
    if (manifest.plan.pages[page].own) {
        json.field("own", true);
    }
    json.key("cells").objects(spots, [&](const SavedPlan::Spot* spot) {
        const Rect& cell = spot->cell;
        json.field("image", spot->image);
        json.key("rect").array(std::array{cell.at.x, cell.at.y, cell.size.x, cell.size.y},
                               [&](int number) { json.value(number); });
        if (spot->rotated) {
            json.field("turned", true);
        }
    });
}

SavedPlan::Spot read_manifest_cell(const Json& cell, const SavedPlan& plan) {
    const SavedPlan::Sheet& page = plan.pages.back();
    SavedPlan::Spot spot{std::string{cell.at("image").text()}, static_cast<std::uint32_t>(plan.pages.size() - 1), {}};
    cell.read("turned", spot.rotated, &Json::flag);
    const Json rect = cell.at("rect");
    const std::vector<Json> numbers = rect.items();
    if (numbers.size() != 4) {
        rect.fail_wrong_type("four numbers: x, y, width and height");
    }
    spot.cell = {{numbers[0].integer(0, limits::side), numbers[1].integer(0, limits::side)},
                 {numbers[2].integer(1, limits::side), numbers[3].integer(1, limits::side)}};
    if (glm::any(glm::greaterThan(spot.cell.end(), page.size))) {
        rect.fail(fmt::format("reaches past its page, which is {}x{}; pack again", page.size.x, page.size.y));
    }
    if (((spot.cell.at.x | spot.cell.at.y) & ((1 << plan.mipmaps) - 1)) != 0) {
        rect.fail(fmt::format("is not aligned for {} mipmap levels; pack again", plan.mipmaps));
    }
    return spot;
}

/// Sweeps a line down the page. The cells that it crosses are disjoint, so a new cell can overlap only its neighbours.
void check_cells_apart(const Json& page, std::span<const SavedPlan::Spot> on_page) {
    Spots spots(on_page.size());
    std::ranges::transform(on_page, spots.begin(), [](const SavedPlan::Spot& spot) { return &spot; });
    std::ranges::sort(spots, {}, [](const auto* spot) { return std::tuple{spot->cell.at.y, spot->cell.at.x, spot}; });
    std::map<int, const SavedPlan::Spot*> by_right_edge;
    for (const SavedPlan::Spot* spot : spots) {
        const Rect& cell = spot->cell;
        for (auto other = by_right_edge.upper_bound(cell.at.x);
             other != by_right_edge.end() && other->second->cell.at.x < cell.end().x;
             other = by_right_edge.erase(other)) {
            if (other->second->cell.end().y > cell.at.y && other->second->cell != cell) {
                page.fail(fmt::format(R"(the cells of "{}" and "{}" overlap; pack again)", other->second->image,
                                      spot->image));
            }
        }
        by_right_edge.emplace(cell.end().x, spot);
    }
}

void read_manifest_page(const Json& page, Manifest& manifest, std::unordered_set<std::string_view>& names) {
    SavedPlan& plan = manifest.plan;
    SavedPlan::Sheet& sheet = plan.pages.emplace_back();
    Manifest::PageFiles& files = manifest.files.emplace_back();
    page.read("image", files.image, &Json::text);
    page.read("descriptor", files.descriptor, &Json::text);
    page.read("own", sheet.own, &Json::flag);
    const std::vector<Json> cells = page.at("cells").items();
    if (cells.empty()) {
        return;
    }
    sheet.size = page.at("size").size();
    if (!sheet.own && std::max(sheet.size.x, sheet.size.y) > plan.page_size) {
        page.at("size").fail(fmt::format("is over the plan's page size, {}; pack again", plan.page_size));
    }
    for (const Json& cell : cells) {
        plan.spots.push_back(read_manifest_cell(cell, plan));
        if (!names.insert(cell.at("image").text()).second) {
            cell.fail(fmt::format("\"{}\" has two cells; remove one", plan.spots.back().image));
        }
    }
    if (!sheet.own) {
        check_cells_apart(page, std::span{plan.spots}.last(cells.size()));
    }
}

}  // namespace

std::vector<std::uint32_t> pages_of(const Layout& layout, std::span<const Image> images) {
    std::vector<std::uint32_t> pages;
    for (const Image image : images) {
        if (contains(layout.images, image)) {
            pages.push_back(layout.placements[image.index].page);
        }
    }
    std::ranges::sort(pages);
    pages.erase(std::ranges::unique(pages).begin(), pages.end());
    return pages;
}

std::string write_manifest(const Manifest& manifest) {
    const SavedPlan& plan = manifest.plan;
    std::vector<Spots> spots(plan.pages.size());
    for (const SavedPlan::Spot& spot : plan.spots) {
        spots[spot.page].push_back(&spot);
    }
    JsonWriter json;
    json.object([&] {
        json.field("version", 1);
        json.field("strategy", plan.strategy);
        json.field("pageSize", plan.page_size);
        json.field("gutter", plan.gutter);
        json.field("mipmaps", plan.mipmaps);
        json.field("arrays", plan.allows_arrays);
        if (!manifest.replacing.empty()) {
            json.key("replacing").array(manifest.replacing, [&](const std::string& name) { json.value(name); });
        }
        json.key("screens").objects(manifest.screens, [&](const Manifest::Screen& screen) {
            json.field("id", screen.id);
            json.key("pages").array(screen.pages, [&](std::uint32_t page) { json.value(page); });
            if (screen.draw_calls) {
                json.field("drawCalls", *screen.draw_calls);
            }
        });
        json.key("pages").objects(spots, [&](const Spots& on_page) {
            write_manifest_page(json, manifest, &on_page - spots.data(), on_page);
        });
    });
    return json.text();
}

bool is_manifest(const Json& root) {
    return root.is_object() && root.find("pages") && root.find("strategy");
}

Manifest read_manifest(std::string_view bytes, std::string name) {
    std::vector<std::string> warnings;
    const JsonFile file{bytes, std::move(name), warnings};
    const Json root = file.root();
    if (!is_manifest(root)) {
        root.fail(R"(is not a plan, which has "strategy" and "pages"; name the manifest.json that pack wrote)");
    }
    check_version(root.at("version"));
    Manifest manifest;
    SavedPlan& plan = manifest.plan;
    plan.strategy = root.at("strategy").text();
    plan.page_size = static_cast<int>(root.at("pageSize").integer(limits::smallest_page, limits::side));
    plan.gutter = static_cast<int>(root.at("gutter").integer(0, limits::gutter));
    root.read("mipmaps", plan.mipmaps, [](const Json& levels) { return levels.integer(0, limits::mipmaps); });
    root.read("arrays", plan.allows_arrays, &Json::flag);
    std::unordered_set<std::string_view> names;
    for (const Json& page : root.items("pages")) {
        read_manifest_page(page, manifest, names);
    }
    for (const Json& file_name : root.items("replacing")) {
        manifest.replacing.emplace_back(file_name.text());
    }
    return manifest;
}

Plan load_plan(const std::filesystem::path& manifest) {
    return std::make_shared<const SavedPlan>(read_manifest(read_file(manifest), utf8_of(manifest)).plan);
}

}  // namespace batchwork
