#include "atlas/strategy/layout_cache.hpp"

#include <algorithm>

#include "atlas/layout/layout_update.hpp"
#include "atlas/strategy/strategies.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"

namespace batchwork {
namespace {

/// Kept beside one for each strategy: enough for a matrix of modes at a few page sizes.
constexpr std::size_t spare_entries = 32;

bool plans_alike(const Settings& a, const Settings& b) {
    return a.batching == b.batching && a.textures == b.textures && a.capacity == b.capacity && a.pinned == b.pinned;
}

}  // namespace

const std::vector<Strategy>& LayoutCache::strategies() {
    if (images_->journal().advance(strategies_listed_at_, ImageChange::entry) || strategies_.empty()) {
        strategies_ = list_strategies(images_->entries(), named_);
    }
    return strategies_;
}

void LayoutCache::name_strategies(std::vector<Strategy> named) {
    named_ = std::move(named);
    strategies_.clear();
}

LearnedFrames& LayoutCache::edit_learned_frames() {
    ++learned_version_;
    return learned_frames_;
}

void LayoutCache::keep(std::shared_ptr<const SavedPlan> plan) {
    if (plan && kept_ ? *plan != *kept_ : plan != kept_) {
        entries_.remove_if([&](const Entry& entry) {
            return (plan && plan->suits(entry.settings)) || (kept_ && kept_->suits(entry.settings));
        });
        kept_ = std::move(plan);
    }
}

LayoutCache::Entry& LayoutCache::entry_for(const Settings& settings) {
    validate(settings);
    const auto strategy = std::ranges::find(strategies(), settings.strategy, &Strategy::id);
    if (strategy == strategies_.end()) {
        std::vector<std::string_view> known(strategies_.size());
        std::ranges::transform(strategies_, known.begin(), &Strategy::id);
        fail("there is no strategy \"{}\"; these images have {}", settings.strategy, joined(known));
    }
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.strategy == *strategy && entry.settings.atlas == settings.atlas &&
               (entry.settings.batching.caches == settings.batching.caches || !images_->has_caches()) &&
               (strategy->kind != Strategy::Kind::planned || plans_alike(entry.settings, settings));
    });
    if (found != entries_.end()) {
        entries_.splice(entries_.begin(), entries_, found);
    } else {
        entries_.push_front({*strategy, settings, ++last_layout_id_});
        if (entries_.size() > strategies_.size() + spare_entries) {
            entries_.pop_back();
        }
    }
    return entries_.front();
}

bool LayoutCache::needs_work(const Entry& entry) const {
    return !entry.layout || (entry.strategy.kind == Strategy::Kind::planned && !learned_frames_.empty() &&
                             entry.learned_version != learned_version_);
}

LayoutCache::Job LayoutCache::start(Entry& entry, const TaskRunner& runner) {
    PlanRequest request{images_->entries_to_lay_out(entry.settings.batching.caches),
                        learned_frames_,
                        entry.strategy,
                        entry.settings,
                        strategies(),
                        kept_ && kept_->suits(entry.settings) ? kept_ : nullptr,
                        entry.layout,
                        stop_.get_token()};
    entry.wanted = false;
    Task<Layout> task{[plan = std::move(request)] { return plan_pages(plan); }, runner};
    return {entry.layout_id, ChangeJournal::now(), learned_version_, std::move(task)};
}

void LayoutCache::finish(Job& job) {
    Layout layout = job.result.get();
    if (const auto entry = std::ranges::find(entries_, job.layout_id, &Entry::layout_id); entry != entries_.end()) {
        entry->layout = std::make_shared<const Layout>(std::move(layout));
        entry->free_space_cache = {};
        entry->images_seen = job.images_seen;
        entry->learned_version = job.learned_version;
    }
}

void LayoutCache::start_next() {
    if (!job_.result.valid()) {
        const auto next =
            std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.wanted && needs_work(entry); });
        if (next != entries_.end()) {
            job_ = start(*next, task_runner());
        }
    }
}

LayoutCache::Found LayoutCache::layout(const Settings& settings) {
    Entry& entry = entry_for(settings);
    if (!entry.layout && job_.result.valid() && job_.layout_id == entry.layout_id) {
        finish(job_);
    } else if (!entry.layout) {
        Job now = start(entry, TaskRunner{});
        finish(now);
    }
    if (images_->journal().any_since(entry.images_seen, ImageChange::entry)) {
        Layout updated = *entry.layout;
        if (update_layout(updated, images_->entries_to_lay_out(entry.settings.batching.caches),
                          entry.free_space_cache)) {
            entry.learned_version = 0;
        }
        entry.layout = std::make_shared<const Layout>(std::move(updated));
        entry.images_seen = ChangeJournal::now();
    }
    entry.wanted = needs_work(entry);
    if (entry.wanted) {
        start_next();
    }
    return {entry.layout, entry.layout_id};
}

bool LayoutCache::prepare(const Settings& settings) {
    Entry& entry = entry_for(settings);
    entry.wanted = needs_work(entry);
    collect_finished();
    return !needs_work(entry);
}

void LayoutCache::collect_finished() {
    if (job_.result.ready()) {
        finish(job_);
    }
    start_next();
}

void LayoutCache::settle() {
    for (start_next(); job_.result.valid(); start_next()) {
        finish(job_);
    }
}

}  // namespace batchwork
