#include "scene/tiles/tile_worker.hpp"

#include <algorithm>
#include <chrono>

namespace batchwork {

TileWorker::~TileWorker() {
    const std::scoped_lock lock{mutex_};
    queue_.clear();
    if (running_) {
        running_->cancel();
    }
}

void TileWorker::start() {
    if (!enqueue_held()) {
        // Polling runs the task here if the runner refused it.
        task_.ready();
        return;
    }
    if (const TaskRunner runner = task_runner(); runner.run) {
        // The previous task has seen an empty queue. Once it has ended, no other thread touches `task_active_`.
        task_.wait();
        task_active_ = true;
        try {
            task_ = Task<void>{[this] { run_all(); }, runner};
        } catch (...) {
            task_active_ = false;
            throw;
        }
        return;
    }
    constexpr std::chrono::milliseconds budget{2};
    const auto deadline = std::chrono::steady_clock::now() + budget;
    while (run_next() && std::chrono::steady_clock::now() < deadline) {
    }
}

void TileWorker::wait() {
    enqueue_held();
    task_.wait();
    run_all();
}

bool TileWorker::enqueue_held() {
    const std::scoped_lock lock{mutex_};
    if (!held_.empty()) {
        std::erase_if(queue_, [](const auto& job) { return job->cancelled(); });
        queue_.insert(queue_.end(), held_.begin(), held_.end());
        held_.clear();
    }
    for (const std::shared_ptr<TileJob>& job : queue_) {
        job->urgency_ = job->wanted_urgency_;
    }
    return !queue_.empty() && !task_active_;
}

void TileWorker::run_all() noexcept {
    while (run_next()) {
    }
}

bool TileWorker::run_next() noexcept {
    std::unique_lock lock{mutex_};
    if (queue_.empty()) {
        task_active_ = false;
        return false;
    }
    const auto most_urgent = std::ranges::max_element(queue_, {}, [](const auto& job) { return job->urgency_; });
    std::swap(*most_urgent, queue_.back());
    running_ = std::move(queue_.back());
    queue_.pop_back();
    lock.unlock();
    if (!running_->cancelled()) {
        running_->run();
        running_->done_ = true;
    }
    lock.lock();
    running_.reset();
    return true;
}

}  // namespace batchwork
