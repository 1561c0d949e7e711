#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "atlas/layout/layout_editor.hpp"
#include "atlas/strategy/auto_plan.hpp"
#include "batchwork/tasks.hpp"

namespace batchwork {

/// The layouts of one set of images, each made when first asked for and then kept up to date.
/// At most one is being made or planned on a worker thread at a time.
class LayoutCache {
public:
    explicit LayoutCache(std::shared_ptr<ImageStore> images) : images_{std::move(images)} {}
    LayoutCache(const LayoutCache&) = delete;
    LayoutCache& operator=(const LayoutCache&) = delete;
    ~LayoutCache() { stop_.request_stop(); }

    struct Found {
        std::shared_ptr<const Layout> layout;
        std::uint64_t layout_id;  ///< Shared by the successive versions of one layout.
    };

    /// Waits only for a layout that does not exist yet. Throws for invalid settings. Holding on to the layout makes
    /// the next change of an image copy it.
    Found layout(const Settings& settings);
    bool prepare(const Settings& settings);
    /// Takes in the worker's result if there is one, and gives it the next job.
    void collect_finished();
    void settle();

    const std::shared_ptr<ImageStore>& images() const { return images_; }
    const std::vector<Strategy>& strategies();
    void name_strategies(std::vector<Strategy> named);
    /// For a change: the planned layouts are then out of date.
    LearnedFrames& edit_learned_frames();
    const LearnedFrames& learned_frames() const { return learned_frames_; }
    void keep(std::shared_ptr<const SavedPlan> plan);

private:
    struct EditableLayout {
        explicit EditableLayout(Layout made) : layout{std::make_shared<Layout>(std::move(made))}, editor{*layout} {}

        std::shared_ptr<Layout> layout;
        LayoutEditor editor;
    };

    struct Entry {
        Strategy strategy;
        Settings settings;
        int page_size = 0;  ///< That of the settings, or less if the device has no textures so large.
        std::uint64_t layout_id = 0;
        std::optional<EditableLayout> made{};
        bool follows_single = false;  ///< It is `auto`, and has no better pages than those of `single`, so uses those.
        ChangeJournal::Cursor images_seen = 0;
        std::uint64_t learned_version = 0;  ///< 0 when compacting has undone the plan.
        bool wanted = false;                ///< It waits for the worker.
    };

    struct Job {
        std::uint64_t layout_id = 0;
        ChangeJournal::Cursor images_seen = 0;
        std::uint64_t learned_version = 0;
        Task<std::optional<EditableLayout>> result;
    };

    Entry& entry_for(const Settings& settings);
    Entry& entry_for(const Settings& settings, const Strategy& strategy);
    /// The entry whose pages this one uses.
    Entry& owner_of_pages(Entry& entry);
    /// Waits for the entry's first pages, unless it has some.
    void make_now(Entry& entry);
    bool needs_work(const Entry& entry) const;
    Job start(Entry& entry, const TaskRunner& runner);
    void finish(Job& job);
    void start_next();
    void follow_images(Entry& entry);

    std::shared_ptr<ImageStore> images_;
    std::vector<Strategy> named_;
    std::vector<Strategy> strategies_;
    std::size_t tags_listed_ = 0;
    std::shared_ptr<const SavedPlan> kept_;
    LearnedFrames learned_frames_;
    std::uint64_t learned_version_ = 1;
    std::list<Entry> entries_;  ///< The most recently used first.
    std::uint64_t last_layout_id_ = 0;
    std::stop_source stop_;
    Job job_;
};

}  // namespace batchwork
