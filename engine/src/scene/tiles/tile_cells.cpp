#include "scene/tiles/tile_cells.hpp"

#include <fmt/format.h>

#include <utility>

namespace batchwork {
namespace {

std::shared_ptr<ChunkTiles> empty_chunk(int levels) {
    return std::make_shared<ChunkTiles>(static_cast<std::size_t>(levels) * chunk_area);
}

std::shared_ptr<ChunkTiles> filled_chunk(const ChunkFill& fill, glm::ivec2 chunk, int levels, std::string& error) {
    const auto failed = [&](std::string_view what) {
        error = fmt::format("the function that fills the chunk at cell {}, {} threw: {}", chunk.x * chunk_side,
                            chunk.y * chunk_side, what);
        return empty_chunk(levels);
    };
    try {
        std::shared_ptr<ChunkTiles> tiles = empty_chunk(levels);
        fill({chunk * chunk_side, *tiles});
        return tiles;
    } catch (const std::exception& thrown) {
        return failed(thrown.what());
    } catch (...) {
        return failed("something that is not a std::exception");
    }
}

void apply_edits(const ByChunk<ChunkEdits>& edits, glm::ivec2 chunk, ChunkTiles& tiles) {
    if (const auto found = edits.find(chunk); found != edits.end()) {
        for (const auto& [index, tile] : found->second) {
            tiles[index] = tile;
        }
    }
}

}  // namespace

std::shared_ptr<const ChunkTiles> CellSnapshot::tiles_of(glm::ivec2 chunk, std::string& error) const {
    if (const auto found = stored.find(chunk); found != stored.end()) {
        return found->second;
    }
    if (!fill) {
        return nullptr;
    }
    const std::shared_ptr<ChunkTiles> tiles = filled_chunk(*fill, chunk, levels, error);
    apply_edits(edits, chunk, *tiles);
    return tiles;
}

class TileCells::Load : public TileJob {
public:
    Load(std::shared_ptr<const ChunkFill> fill, glm::ivec2 chunk, int levels)
        : fill_{std::move(fill)}, chunk_{chunk}, levels_{levels} {}

    std::shared_ptr<ChunkTiles> tiles;

private:
    void run() override { tiles = filled_chunk(*fill_, chunk_, levels_, error); }

    std::shared_ptr<const ChunkFill> fill_;
    glm::ivec2 chunk_;
    int levels_;
};

TileCells::TileCells(int levels, ChunkFill fill)
    : levels_{levels}, fill_{fill ? std::make_shared<const ChunkFill>(std::move(fill)) : nullptr} {}

const TileCells::Chunk* TileCells::find(glm::ivec2 chunk) const {
    const auto found = chunks_.find(chunk);
    return found == chunks_.end() ? nullptr : &found->second;
}

Tile TileCells::at(glm::ivec2 cell, int level) const {
    const int index = index_in_chunk(cell, level);
    if (const Chunk* stored = find(chunk_of(cell))) {
        return (*stored->tiles)[index];
    }
    const auto edits = edits_.find(chunk_of(cell));
    return edits != edits_.end() && edits->second.contains(index) ? edits->second.at(index) : 0;
}

bool TileCells::set(glm::ivec2 first_cell, std::span<const Tile> tiles, int level) {
    const glm::ivec2 chunk = chunk_of(first_cell);
    const int first = index_in_chunk(first_cell, level);
    for (int i = 0; endless() && i < std::ssize(tiles); ++i) {
        edits_[chunk][first + i] = tiles[i];
    }
    auto found = chunks_.find(chunk);
    if (found == chunks_.end()) {
        if (endless() || std::ranges::count(tiles, Tile{0}) == std::ssize(tiles)) {
            return endless();
        }
        found = chunks_.emplace(chunk, Chunk{empty_chunk(levels_)}).first;
        extent_ = {glm::min(extent_.first, chunk), glm::max(extent_.last, chunk)};
    }
    Chunk& stored = found->second;
    if (std::equal(tiles.begin(), tiles.end(), stored.tiles->begin() + first)) {
        return false;
    }
    if (std::exchange(stored.lent, false)) {
        stored.tiles = std::make_shared<ChunkTiles>(*stored.tiles);
    }
    std::ranges::copy(tiles, stored.tiles->begin() + first);
    stored.changed = ++version_;
    return true;
}

CellSnapshot TileCells::snapshot(const ChunkRange& range) {
    CellSnapshot taken{fill_, levels_, {}, {}};
    for_each_in(range, [&](glm::ivec2 chunk, Chunk& stored) {
        stored.lent = true;
        taken.stored.emplace(chunk, stored.tiles);
    });
    for (const auto& edits : edits_) {
        if (range.holds(edits.first) && !chunks_.contains(edits.first)) {
            taken.edits.insert(edits);
        }
    }
    return taken;
}

void TileCells::want(glm::ivec2 chunk, Visit visit, double distance, TileWorker& worker) {
    if (const auto found = chunks_.find(chunk); found != chunks_.end()) {
        found->second.wanted = visit;
        return;
    }
    Request& request = requests_[chunk];
    if (!request.load) {
        request.load = std::make_shared<Load>(fill_, chunk, levels_);
        worker.add(request.load);
    }
    request.wanted = visit;
    request.load->want(visit, distance);
}

void TileCells::collect_finished(std::string& error) {
    std::erase_if(requests_, [&](const auto& entry) {
        const auto& [chunk, request] = entry;
        if (!request.load->done()) {
            return false;
        }
        apply_edits(edits_, chunk, *request.load->tiles);
        chunks_.emplace(chunk, Chunk{std::move(request.load->tiles), ++version_, request.wanted});
        error = error.empty() ? request.load->error : error;
        ++loaded_;
        return true;
    });
}

void TileCells::drop_unwanted(Visit now) {
    version_ += std::erase_if(chunks_, [&](const auto& entry) { return entry.second.wanted + lingering_visits < now; });
    std::erase_if(requests_, [&](const auto& entry) {
        if (entry.second.wanted + lingering_visits < now) {
            entry.second.load->cancel();
        }
        return entry.second.load->cancelled();
    });
}

void TileCells::add_stats(TileLayer::Stats& stats) const {
    stats.chunks += chunks_.size();
    stats.waiting += requests_.size();
    stats.loaded += loaded_;
    stats.bytes += chunks_.size() * levels_ * chunk_area * sizeof(Tile);
    for (const auto& [chunk, edits] : edits_) {
        stats.bytes += edits.size() * (sizeof(ChunkEdits::value_type) + 4 * sizeof(void*));
    }
}

}  // namespace batchwork
