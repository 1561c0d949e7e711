#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "batchwork/api.hpp"

namespace batchwork {

/// Decides where background work runs: decoding images, planning atlases, filling tile chunks and the HUD's searches.
struct TaskRunner {
    /// Arranges for `job` to be called once, on any thread. It may itself be called from any thread, and from inside
    /// a job. A job never throws, and does nothing if its task was cancelled or has run elsewhere in the meantime.
    /// If `run` is empty or throws, the work runs on the thread that polls or waits for its result.
    std::function<void(std::function<void()> job)> run{};
    /// How many jobs can run at once. A parallel loop uses at most this many threads, counting the calling one.
    std::size_t concurrency = 1;
};

/// Returns the built-in pool. It starts a thread whenever a job finds all the others busy, so a long job never delays
/// a short one. Idle threads are reused, and end after a few seconds. On a platform without threads, `run` is empty.
BATCHWORK_API TaskRunner default_task_runner();

/// Returns the runner that new tasks use.
BATCHWORK_API TaskRunner task_runner();

/// Replaces the runner for the whole process and returns the previous one. Tasks that exist stay with their runner.
/// After `set_task_runner({})` the library starts no threads. It is safe to call from any thread.
BATCHWORK_API TaskRunner set_task_runner(TaskRunner runner);

/// The part of `Task` that does not depend on the type of its result.
class BATCHWORK_API TaskBase {
public:
    /// Returns whether the handle has a task. It has none when default-constructed, moved from, or after `get`.
    bool valid() const { return state_ != nullptr; }

    /// Returns whether the handle has a task that has finished, waiting up to `timeout` for that.
    /// A task that no runner has taken runs now, on the calling thread.
    bool ready(std::chrono::milliseconds timeout = {});

    /// Blocks until the task, if there is one, has finished. A task that has not started runs on the calling thread,
    /// so waiting cannot deadlock a pool that has no free thread.
    void wait();

protected:
    TaskBase() = default;
    TaskBase(TaskBase&&) noexcept = default;
    TaskBase& operator=(TaskBase&& other) noexcept;
    ~TaskBase();

    void start(std::function<void()> work, const TaskRunner& runner);
    /// Waits, empties the handle, and rethrows what the work threw. Throws `Error` if the handle is empty.
    void finish();

private:
    struct State;

    void release() noexcept;

    std::shared_ptr<State> state_;
};

/// Owns background work that returns a `T`, which may be `void`. One thread at a time may use the handle.
/// Destroying it or assigning to it cancels work that has not started and waits for work that is running, so the work
/// may refer to anything that outlives the handle. Whatever the work has captured is destroyed on the handle's thread.
template <class T>
class Task : public TaskBase {
public:
    Task() = default;

    /// Hands `work` to `runner`.
    explicit Task(std::function<T()> work, const TaskRunner& runner = task_runner()) {
        if constexpr (std::is_void_v<T>) {
            start(std::move(work), runner);
        } else {
            result_ = std::make_shared<Result>();
            start([result = result_, compute = std::move(work)] { result->emplace(compute()); }, runner);
        }
    }

    /// Waits as `wait` does, then returns the result or rethrows what the work threw. Either empties the handle.
    /// Throws `Error` if the handle is already empty.
    T get() {
        const std::shared_ptr<Result> result = std::move(result_);
        finish();
        if constexpr (!std::is_void_v<T>) {
            return std::move(**result);
        }
    }

private:
    using Result = std::optional<std::conditional_t<std::is_void_v<T>, bool, T>>;

    std::shared_ptr<Result> result_;
};

}  // namespace batchwork
