#include "atlas/strategy/layout_cache.hpp"

#include <algorithm>
#include <utility>

#include "atlas/strategy/strategies.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"

namespace batchwork {
namespace {

/// Kept beside one for each strategy: enough for a matrix of modes at a few page sizes.
constexpr std::size_t spare_entries = 32;

Strategy single_strategy() {
    return {"single", Strategy::Kind::single};
}

bool plans_alike(const Settings& a, const Settings& b) {
    return a.batching == b.batching && a.textures == b.textures && a.capacity == b.capacity && a.pinned == b.pinned;
}

}  // namespace

const std::vector<Strategy>& LayoutCache::strategies() {
    const TagNames& tags = images_->tag_names();
    if (std::exchange(tags_listed_, tags.size()) != tags.size() || strategies_.empty()) {
        strategies_ = list_strategies(tags, named_);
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
            const auto suits = [&](const auto& kept) { return kept && kept->suits(entry.settings); };
            return suits(plan) || suits(kept_) || entry.follows_single;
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
    return entry_for(settings, *strategy);
}

LayoutCache::Entry& LayoutCache::entry_for(const Settings& settings, const Strategy& strategy) {
    const int page_size = std::min(settings.atlas.page_size, images_->longest_texture_side);
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.strategy == strategy && entry.settings.atlas == settings.atlas && entry.page_size == page_size &&
               entry.settings.batching.caches == settings.batching.caches &&
               (strategy.kind != Strategy::Kind::planned || plans_alike(entry.settings, settings));
    });
    if (found != entries_.end()) {
        entries_.splice(entries_.begin(), entries_, found);
    } else {
        Entry& entry = entries_.emplace_front(Entry{strategy, settings, page_size, ++last_layout_id_});
        entry.settings.strategy = strategy.id;
        entry.follows_single = strategy.kind == Strategy::Kind::planned && learned_frames_.empty() && !kept_;
        if (entries_.size() > strategies_.size() + spare_entries) {
            entries_.pop_back();
        }
    }
    return entries_.front();
}

LayoutCache::Entry& LayoutCache::owner_of_pages(Entry& entry) {
    return entry.follows_single ? entry_for(entry.settings, single_strategy()) : entry;
}

bool LayoutCache::needs_work(const Entry& entry) const {
    return (!entry.made && !entry.follows_single) ||
           (entry.strategy.kind == Strategy::Kind::planned && !learned_frames_.empty() &&
            entry.learned_version != learned_version_);
}

LayoutCache::Job LayoutCache::start(Entry& entry, const TaskRunner& runner) {
    PlanRequest request{images_->entries_to_lay_out(entry.settings.batching.caches),
                        learned_frames_,
                        entry.strategy,
                        entry.settings,
                        strategies(),
                        kept_,
                        entry.made ? entry.made->layout : nullptr,
                        nullptr,
                        stop_.get_token()};
    if (entry.follows_single) {
        const Entry& single = owner_of_pages(entry);
        request.single = single.made ? single.made->layout : nullptr;
    }
    request.settings.atlas.page_size = entry.page_size;
    if (request.kept && !request.kept->suits(request.settings)) {
        request.kept = nullptr;
    }
    entry.wanted = false;
    auto plan = [planned = std::move(request)] {
        std::optional<Layout> layout = plan_pages(planned);
        return layout ? std::optional{EditableLayout{std::move(*layout)}} : std::nullopt;
    };
    Task<std::optional<EditableLayout>> task{std::move(plan), runner};
    return {entry.layout_id, ChangeJournal::now(), learned_version_, std::move(task)};
}

void LayoutCache::finish(Job& job) {
    std::optional<EditableLayout> made = job.result.get();
    if (const auto entry = std::ranges::find(entries_, job.layout_id, &Entry::layout_id); entry != entries_.end()) {
        entry->follows_single = !made;
        entry->made = std::move(made);
        entry->images_seen = job.images_seen;
        entry->learned_version = job.learned_version;
        Entry& owner = owner_of_pages(*entry);
        owner.wanted = owner.wanted || !owner.made;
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

void LayoutCache::follow_images(Entry& entry) {
    std::vector<ImageEdit> edits;
    images_->journal().for_each_since(entry.images_seen, ImageChange::entry, [&](std::uint32_t image) {
        edits.push_back({image, entry_to_lay_out(images_->entries()[image], entry.settings.batching.caches)});
    });
    std::ranges::sort(edits, {}, &ImageEdit::image);
    auto& [layout, editor] = *entry.made;
    if (layout.use_count() != 1) {
        layout = std::make_shared<Layout>(*layout);
        layout->reserve_room();
    }
    // Where pages share a draw, moving images loses none, and a new plan would cost uploading them all again.
    const bool places_matter = !entry.settings.batching.array_pages || entry.settings.atlas.max_resident_bytes != 0;
    if (editor.apply(*layout, edits) && places_matter) {
        entry.learned_version = 0;
    }
    entry.images_seen = ChangeJournal::now();
}

void LayoutCache::make_now(Entry& entry) {
    if (entry.made || entry.follows_single) {
        return;
    }
    if (job_.result.valid() && job_.layout_id == entry.layout_id) {
        finish(job_);
    } else {
        Job now = start(entry, TaskRunner{});
        finish(now);
    }
}

LayoutCache::Found LayoutCache::layout(const Settings& settings) {
    Entry& entry = entry_for(settings);
    make_now(entry);
    Entry& owner = owner_of_pages(entry);
    make_now(owner);
    if (images_->journal().any_since(owner.images_seen, ImageChange::entry)) {
        follow_images(owner);
    }
    entry.wanted = needs_work(entry);
    if (entry.wanted) {
        start_next();
    }
    return {owner.made->layout, owner.layout_id};
}

bool LayoutCache::prepare(const Settings& settings) {
    Entry& entry = entry_for(settings);
    for (Entry* needed : {&entry, &owner_of_pages(entry)}) {
        needed->wanted = needs_work(*needed);
    }
    collect_finished();
    return !needs_work(entry) && !needs_work(owner_of_pages(entry));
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
