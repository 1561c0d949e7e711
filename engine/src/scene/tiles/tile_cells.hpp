#pragma once

#include <map>

#include "base/version.hpp"
#include "scene/tiles/tile_worker.hpp"

namespace batchwork {

/// As `TileChunk::tiles`.
using ChunkTiles = std::vector<Tile>;
using ChunkEdits = std::map<int, Tile>;
using ChunkFill = std::function<void(const TileChunk&)>;

/// Some of a layer's cells, for another thread to read.
struct CellSnapshot {
    std::shared_ptr<const ChunkFill> fill;
    int levels = 1;
    ByChunk<std::shared_ptr<const ChunkTiles>> stored;
    ByChunk<ChunkEdits> edits;

    /// Null for a chunk that is not there. If the user's function throws, `error` says so and the chunk is empty.
    std::shared_ptr<const ChunkTiles> tiles_of(glm::ivec2 chunk, std::string& error) const;
};

/// A layer's cells. A finite layer stores all its chunks, and an endless one those that are wanted, and its edits.
class TileCells {
public:
    struct Chunk {
        std::shared_ptr<ChunkTiles> tiles;
        Version changed = 0;  ///< A reading of `version`.
        Visit wanted = 0;
        bool lent = false;  ///< A snapshot shares the tiles.
    };

    TileCells(int levels, ChunkFill fill);

    bool endless() const { return fill_ != nullptr; }
    const Chunk* find(glm::ivec2 chunk) const;
    const ByChunk<Chunk>& chunks() const { return chunks_; }
    /// Around the chunks of a finite layer.
    const ChunkRange& extent() const { return extent_; }
    /// Rises with every edit, load and unload.
    Version version() const { return version_; }

    Tile at(glm::ivec2 cell, int level) const;
    /// The tiles lie in one row of one chunk. Returns whether that may have changed anything.
    bool set(glm::ivec2 first_cell, std::span<const Tile> tiles, int level);
    CellSnapshot snapshot(const ChunkRange& range);

    /// Calls `call(chunk, stored)`, in no order, in a time that follows the smaller of the range and the layer.
    template <class Call>
    void for_each_in(const ChunkRange& range, const Call& call) {
        if (range.size() > static_cast<double>(chunks_.size())) {
            for (auto& [chunk, stored] : chunks_) {
                if (range.holds(chunk)) {
                    call(chunk, stored);
                }
            }
            return;
        }
        range.for_each([&](glm::ivec2 chunk) {
            if (const auto found = chunks_.find(chunk); found != chunks_.end()) {
                call(chunk, found->second);
            }
        });
    }

    /// These three are for endless layers.
    void want(glm::ivec2 chunk, Visit visit, double distance, TileWorker& worker);
    /// Sets `error` if a chunk failed.
    void collect_finished(std::string& error);
    void drop_unwanted(Visit now);

    void add_stats(TileLayer::Stats& stats) const;

private:
    class Load;
    struct Request {
        std::shared_ptr<Load> load;
        Visit wanted = 0;
    };

    int levels_;
    std::shared_ptr<const ChunkFill> fill_;
    ByChunk<Chunk> chunks_;
    ByChunk<ChunkEdits> edits_;
    ByChunk<Request> requests_;
    ChunkRange extent_{glm::ivec2{farthest_cell}, glm::ivec2{-farthest_cell}};
    Version version_ = 1;
    std::size_t loaded_ = 0;
};

}  // namespace batchwork
