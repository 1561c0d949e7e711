// The default task runner. This is the only file of the library that starts threads.
#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "batchwork/tasks.hpp"

namespace batchwork {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool platform_has_threads = false;
#else
constexpr bool platform_has_threads = true;
#endif

/// Runs jobs in the order they arrive. While any job is queued, the pool keeps one thread free to take it. Growing
/// one thread at a time lets a burst of short jobs share a few threads, and keeps long jobs from blocking the queue.
class ThreadPool {
public:
    /// Throws, without queuing the job, if it needs a new thread and the system refuses one.
    void submit(std::function<void()> job) {
        const std::scoped_lock lock{mutex_};
        ensure_free_thread();
        queue_.push_back(std::move(job));
        queued_.notify_one();
    }

private:
    static constexpr std::chrono::seconds idle_timeout{5};

    /// The caller must hold the mutex.
    void ensure_free_thread() {
        if (free_threads_ == 0) {
            std::thread{&ThreadPool::run_jobs, this}.detach();
            ++free_threads_;
        }
    }

    void run_jobs() {
        std::unique_lock lock{mutex_};
        while (queued_.wait_for(lock, idle_timeout, [&] { return !queue_.empty(); })) {
            std::function<void()> job = std::move(queue_.front());
            queue_.pop_front();
            --free_threads_;
            try {
                if (!queue_.empty()) {
                    ensure_free_thread();
                }
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
                // The system has no more threads, so the queued jobs wait for one of the busy ones.
            }
            lock.unlock();
            job();
            job = nullptr;
            lock.lock();
            ++free_threads_;
        }
        --free_threads_;
    }

    std::mutex mutex_;
    std::condition_variable queued_;
    std::deque<std::function<void()>> queue_;
    std::size_t free_threads_ = 0;  ///< Counts the threads that are idle or still starting.
};

}  // namespace

TaskRunner default_task_runner() {
    if (!platform_has_threads) {
        return {};
    }
    // The pool is never destroyed, because its idle threads may outlive `main`. Each `Task` waits for its own work.
    static auto* const pool = new ThreadPool;
    return {[](std::function<void()> job) { pool->submit(std::move(job)); },
            std::max(1U, std::thread::hardware_concurrency())};
}

}  // namespace batchwork
