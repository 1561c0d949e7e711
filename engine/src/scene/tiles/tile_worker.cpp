#include "scene/tiles/tile_worker.hpp"

namespace batchwork {

TileWorker::~TileWorker() {
    if (thread_.joinable()) {
        {
            const std::scoped_lock lock{mutex_};
            stopping_ = true;
            if (running_) {
                running_->cancel();
            }
        }
        changed_.notify_all();
        thread_.join();
    }
}

void TileWorker::start() {
    if (held_.empty()) {
        return;
    }
    {
        const std::scoped_lock lock{mutex_};
        std::erase_if(queue_, [](const auto& job) { return job->cancelled(); });
        queue_.insert(queue_.end(), held_.begin(), held_.end());
    }
    held_.clear();
    if (!thread_.joinable()) {
        thread_ = std::thread{&TileWorker::work, this};
    }
    changed_.notify_all();
}

void TileWorker::wait() {
    start();
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return queue_.empty() && !running_; });
}

void TileWorker::work() {
    std::unique_lock lock{mutex_};
    for (;;) {
        changed_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
        if (stopping_) {
            return;
        }
        std::swap(*std::ranges::max_element(queue_, {}, [](const auto& job) { return job->urgency_.load(); }),
                  queue_.back());
        running_ = std::move(queue_.back());
        queue_.pop_back();
        lock.unlock();
        if (!running_->cancelled()) {
            running_->run();
            running_->done_ = true;
        }
        lock.lock();
        running_.reset();
        if (queue_.empty()) {
            changed_.notify_all();
        }
    }
}

}  // namespace batchwork
