#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/images.hpp"
#include "batchwork/recording.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"

namespace batchwork {

class LayoutCache;
struct SavedPlan;

/// Where the images of an earlier layout lay, by name.
using Plan = std::shared_ptr<const SavedPlan>;

/// Reads the plan in a manifest.json, as `batchwork pack` writes it. Throws `Error` for a damaged one.
BATCHWORK_API Plan load_plan(const std::filesystem::path& manifest);

/// The pages of a set of images under every strategy, and what frames cost with them. Needs no OpenGL.
/// Pages are made when first asked for and then follow the images. A renderer draws with the very pages that its
/// `Atlases` counts with, so a count for other settings is the count that switching to them gives.
class BATCHWORK_API Atlases {
public:
    explicit Atlases(const Images& images);
    Atlases(Atlases&&) noexcept;
    Atlases& operator=(Atlases&&) noexcept;
    ~Atlases();

    /// `none`, `single`, one for each tag alphabetically (or those named), and `auto`. A tag stays listed after its
    /// last image has gone.
    const std::vector<Strategy>& strategies();
    /// Puts these in place of the one for each tag; with none, brings those back.
    void name_strategies(std::vector<Strategy> named);

    /// Tells `auto` what is drawn together. `weight` is how often the screen shows, against the others. A frame
    /// replaces an earlier one of the same name. Pages in use are planned again in the background.
    void learn(std::string screen, const Recording& frame, double weight = 1);
    /// The names of the frames that were learned, alphabetically.
    std::vector<std::string> learned() const;
    /// Drops every frame that was learned.
    void forget();
    /// Under the plan's own strategy, page size and gutter, images stay where it has them and new ones are added
    /// around them. An empty plan ends that.
    void keep(Plan plan);

    /// True when the pages for `settings` are made and planned. Otherwise starts that work in the background.
    bool prepare(const Settings& settings);
    /// Waits for that work, and starts using its results.
    void settle();

    /// What a renderer would count for the frame, less any draws that refresh caches or targets. Throws `Error` for a
    /// recording that is not current.
    FrameCounts count(const Recording& frame, const Settings& settings);
    LayoutStats describe(const Settings& settings);
    /// The bytes of the pages that the frame draws from.
    std::size_t resident_bytes(const Recording& frame, const Settings& settings);

private:
    friend struct Access;
    struct Scratch;
    std::unique_ptr<LayoutCache> impl_;
    std::unique_ptr<Scratch> scratch_;
};

}  // namespace batchwork
