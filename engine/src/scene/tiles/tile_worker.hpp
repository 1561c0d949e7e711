#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "scene/tiles/chunks.hpp"

namespace batchwork {

/// Work on a snapshot. Its results belong to the worker until it is `done`.
class TileJob {
public:
    TileJob() = default;
    TileJob(const TileJob&) = delete;
    TileJob& operator=(const TileJob&) = delete;
    virtual ~TileJob() = default;

    /// What the latest visit wants comes first, and of that the nearest.
    void want(Visit visit, double distance) { urgency_ = static_cast<double>(visit) + 1 / (2 + distance); }
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }
    bool done() const { return done_; }

    std::string error;  ///< Empty if all went well.

private:
    friend class TileWorker;

    virtual void run() = 0;

    std::atomic<double> urgency_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> done_ = false;
};

/// A layer's thread. It starts with the first job.
class TileWorker {
public:
    TileWorker() = default;
    TileWorker(const TileWorker&) = delete;
    TileWorker& operator=(const TileWorker&) = delete;
    ~TileWorker();

    /// Jobs are held back until `start`, so that the most urgent of them runs first.
    void add(std::shared_ptr<TileJob> job) { held_.push_back(std::move(job)); }
    void start();
    void wait();

private:
    void work();

    std::vector<std::shared_ptr<TileJob>> held_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::shared_ptr<TileJob>> queue_;
    std::shared_ptr<TileJob> running_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace batchwork
