#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "batchwork/tasks.hpp"
#include "scene/tiles/chunks.hpp"

namespace batchwork {

/// Background work on a snapshot of a layer. Its results must not be read until `done` returns true.
class TileJob {
public:
    TileJob() = default;
    TileJob(const TileJob&) = delete;
    TileJob& operator=(const TileJob&) = delete;
    virtual ~TileJob() = default;

    /// Sets the job's priority: jobs that the latest visit wants run first, and among those the nearest. It takes
    /// effect at `TileWorker::start`, for all jobs at once.
    void want(Visit visit, double distance) { wanted_urgency_ = static_cast<double>(visit) + 1 / (2 + distance); }
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }
    bool done() const { return done_; }

    std::string error;  ///< Empty unless the job has failed.

private:
    friend class TileWorker;

    virtual void run() = 0;

    double wanted_urgency_ = 0;
    double urgency_ = 0;  ///< The worker's mutex guards it.
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> done_ = false;
};

/// Runs a layer's jobs one at a time, most urgent first, in a task that lasts until the queue is empty.
class TileWorker {
public:
    TileWorker() = default;
    TileWorker(const TileWorker&) = delete;
    TileWorker& operator=(const TileWorker&) = delete;
    ~TileWorker();

    /// Jobs are held back until `start`, so that the most urgent of them runs first.
    void add(std::shared_ptr<TileJob> job) { held_.push_back(std::move(job)); }
    /// Queues the added jobs and makes sure that they will run. Call it in every frame: with no threads, each call runs
    /// jobs on the calling thread for about 2 ms, and at least one. Does not allocate when there are no jobs.
    void start();
    /// Blocks until every job has run or been cancelled. Jobs that no task has taken run on the calling thread.
    void wait();

private:
    /// Moves the held jobs to the queue, and applies the new priorities. Returns whether jobs are queued with no task
    /// to run them.
    bool enqueue_held();
    void run_all() noexcept;
    /// Runs the most urgent job. Returns false if the queue was empty.
    bool run_next() noexcept;

    std::vector<std::shared_ptr<TileJob>> held_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<TileJob>> queue_;
    std::shared_ptr<TileJob> running_;
    bool task_active_ = false;  ///< True while `task_` is certain to look at the queue again.
    Task<void> task_;           ///< Declared last, so that it ends before the members it uses are destroyed.
};

}  // namespace batchwork
