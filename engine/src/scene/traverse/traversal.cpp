#include "scene/traverse/traversal.hpp"
#include "base/access.hpp"

namespace batchwork {

const Frame& Traversal::run(SceneGraph& scene, const View& view, const Switches& switches) {
    const Lens lens = Lens::of(view);
    // Tables that no frame holds are updated in place.
    for (Traversal* level = this; level != nullptr; level = level->inner_.get()) {
        level->collector_.frame().materials.reset();
    }
    scene.settle();
    scene.materials.settle(*Access::impl(scene.images));
    spaces_.place(scene, lens);
    Frame& frame = collector_.frame();
    frame.size = view.size;
    frame.viewport = lens.viewport();
    view_ = {frame.viewport};
    began_ = Access::impl(scene.images)->tick();
    frame.source = &scene;
    collector_.begin({lens, switches, scene.animator.seconds()}, spaces_.turned_clips());
    add_runs(scene, scene.order.runs(), 0);
    for (const View& inset : view.insets) {
        add_inset(scene, inset, view);
    }
    return finish(scene);
}

void Traversal::add_inset(SceneGraph& scene, const View& inset, const View& outer) {
    const Lens lens = Lens::of(inset, outer);
    spaces_.place(scene, lens, collector_.frame().spaces.size());
    view_ = {lens.viewport(), view_.inset + 1};
    collector_.begin_inset(lens, spaces_.turned_clips());
    if (inset.background && inset.background->a != 0) {
        const Viewport area = lens.viewport();
        Collector::Local local{{.axes = {area.size.x, 0, 0, area.size.y},
                                .origin = area.at,
                                .color = fractions_of(*inset.background),
                                .clip = lens.area}};
        collector_.add(scene.unit_square(), local, 0);
    }
    add_runs(scene, scene.order.runs(), 0);
}

Frame& Traversal::collect(SceneGraph& scene, const Collector::Setup& setup, std::span<const Run> runs,
                          std::uint32_t first_cache) {
    collector_.begin(setup, spaces_.turned_clips());
    add_runs(scene, runs, first_cache);
    return finish(scene);
}

Frame& Traversal::finish(SceneGraph& scene) {
    Frame& frame = collector_.finish();
    ImageStore& images = *Access::impl(scene.images);
    frame.materials = scene.materials.table();
    frame.opaque = images.opaque();
    frame.stamp = images.tick();
    return frame;
}

void Traversal::add_runs(SceneGraph& scene, std::span<const Run> runs, std::uint32_t first_cache) {
    const std::span<const GroupSpace> spaces = scene.order.spaces();
    for (auto run = runs.begin(); run != runs.end();) {
        if (!collector_.setup.lens.shows(run->layer)) {
            ++run;
            continue;
        }
        const std::uint32_t cache = outermost_cache(scene, *run, first_cache);
        const std::uint32_t keep = collector_.keeping() || !collector_.keeps_any() ? no_index : spaces[run->space].keep;
        const std::uint32_t top = std::min(cache, keep);
        if (top == no_index) {
            add_run(scene, *run++);
            continue;
        }
        // The rows of a subtree that are in one layer follow one another.
        const std::span<const Run> below{run, std::find_if(run, runs.end(), [&](const Run& next) {
                                             return next.layer != run->layer || next.space < top ||
                                                    next.space >= spaces[top].end;
                                         })};
        if (top == keep) {
            collector_.open_keep(Keep::Kind::still, static_cast<std::uint64_t>(run->layer) << 32 |
                                                        scene.branches[spaces[keep].branch].slot);
            add_runs(scene, below, first_cache);
            collector_.close_keep();
        } else if (!add_cached(scene, below, cache)) {
            add_runs(scene, below, cache + 1);
        }
        run += std::ssize(below);
    }
}

std::uint32_t Traversal::outermost_cache(const SceneGraph& scene, const Run& run, std::uint32_t first_cache) {
    const std::span<const GroupSpace> spaces = scene.order.spaces();
    std::uint32_t found = no_index;
    for (std::uint32_t cache = spaces[run.space].cache; cache != no_index && cache >= first_cache;
         cache = cache == 0 ? no_index : spaces[spaces[cache].parent].cache) {
        // With a material the picture is an effect, which every mode must show.
        const bool effect = scene.rows.material_of(scene.row_of(scene.branches[spaces[cache].branch].slot)) != 0;
        collector_.findings.caches |= !effect;
        found = spaces[cache].layer == run.layer && (effect || collector_.setup.switches.caches) ? cache : found;
    }
    return found;
}

void Traversal::add_run(SceneGraph& scene, const Run& run) {
    if (spaces_[run.space].hidden) {
        return;
    }
    const NodeRows& rows = scene.rows;
    Collector::Local local = collector_.local(spaces_[run.space]);
    local.space.snaps = collector_.setup.lens.snaps ? 1 : 0;
    for (std::uint32_t index = run.first / block_rows; index * block_rows < run.end; ++index) {
        const Block& block = rows.blocks[index];
        const std::uint32_t first = index * block_rows;
        RowMask left = block.drawn;
        if (run.first > first || run.end < first + block_rows) {
            left = left & RowMask::range(std::max(run.first, first) - first, run.end - first);
        }
        if (const RowMask contents = left & block.contents; contents.any()) {
            if (!collector_.keeping()) {
                left = (left & block.unbounded) | collector_.in_view(rows, index, left.without(block.unbounded), local);
            }
            (left & contents).for_each([&](std::uint32_t row) {
                collector_.add(rows, index, left & RowMask::below(row), local, no_index);
                left = left.without(RowMask::below(row + 1));
                const std::uint32_t slot = rows.slot[first + row];
                scene.content_of(slot)->collect(collector_, spaces_.place_content(scene, run.space, first + row), slot);
            });
        }
        collector_.add(rows, index, left, local, no_index);
    }
}

}  // namespace batchwork
