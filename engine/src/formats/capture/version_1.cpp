// Version 1 saved a whole frame for each state of two switches, with pictures nested in frames and the planner's
// summary of each run. The frames become spans and passes with conditions, and the summaries are dropped.
#include <fmt/format.h>

#include "formats/capture/saved_pass.hpp"

namespace batchwork {
namespace {

constexpr int deepest_picture = 64;

void add_runs(const Json& frame, Conditions conditions, SavedPass& pass) {
    bool last_is_retained = false;
    for (const Json& run : frame.items("runs")) {
        run.expect_keys({"axes", "origin", "shift", "color", "clip", "turnedClips", "snaps", "barrier", "buffer",
                         "joins", "gap", "area", "blends", "features", "untested", "quads"});
        SavedSpan span{run, run.items("turnedClips"), conditions};
        const std::optional<Json> buffer = run.find("buffer");
        if (buffer) {
            const bool joins = last_is_retained && is_set(run, "joins");
            if (!joins) {
                pass.retained.push_back(read_retained_group(*buffer));
            }
            span.retained = pass.retained.size() - 1;
            span.after_gap = joins && is_set(run, "gap");
        }
        last_is_retained = buffer.has_value();
        pass.spans.push_back(std::move(span));
    }
}

/// Appends a pass for each of the frame's pictures, after those of the pictures within it.
void add_pictures(const Json& frame, Conditions conditions, int depth, std::vector<SavedPass>& passes) {
    frame.expect_keys({"size", "pictures", "runs"});
    for (const Json& picture : frame.items("pictures")) {
        if (depth == deepest_picture) {
            picture.fail(fmt::format("pictures are nested over {} deep, which is the limit", deepest_picture));
        }
        picture.expect_keys({"image", "effect", "frame"});
        const Json source = picture.at("frame");
        const std::size_t first_nested = passes.size();
        add_pictures(source, conditions, depth + 1, passes);
        SavedPass pass{.target = picture.at("image"),
                       .is_effect = is_set(picture, "effect"),
                       .size = source.at("size").size(),
                       .conditions = conditions,
                       .nested_passes = static_cast<std::uint32_t>(passes.size() - first_nested)};
        add_runs(source, 0, pass);
        passes.push_back(std::move(pass));
    }
}

}  // namespace

std::vector<SavedPass> migrate_version_1(const Json& recording) {
    recording.expect_keys({"bars", "shaders", "materials", "frame", "withCaches", "withOcclusion", "withBoth"});
    const Json plain = recording.at("frame");
    std::vector<SavedPass> passes;
    SavedPass main{.size = plain.at("size").size()};
    const auto add_frame = [&](const Json& frame, Conditions conditions) {
        add_pictures(frame, conditions, 0, passes);
        add_runs(frame, conditions, main);
    };

    // A switch is a condition only if the file has a frame for it.
    const std::optional<Json> with_caches = recording.find("withCaches");
    const std::optional<Json> with_occlusion = recording.find("withOcclusion");
    const Conditions caches_off = with_caches ? condition::without_caches : 0;
    const Conditions occlusion_off = with_occlusion ? condition::without_occlusion : 0;
    add_frame(plain, caches_off | occlusion_off);
    if (with_caches) {
        add_frame(*with_caches, condition::with_caches | occlusion_off);
    }
    if (with_occlusion) {
        add_frame(*with_occlusion, caches_off | condition::with_occlusion);
    }
    if (with_caches && with_occlusion) {
        add_frame(recording.find("withBoth").value_or(plain), condition::with_caches | condition::with_occlusion);
    }
    passes.push_back(std::move(main));
    return passes;
}

}  // namespace batchwork
