#include "batchwork/tasks.hpp"

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <utility>

#include "batchwork/error.hpp"

namespace batchwork {
namespace {

struct InstalledRunner {
    std::mutex mutex;
    TaskRunner runner = default_task_runner();
};

/// The object is never destroyed, so the destructors of static objects may still start tasks.
InstalledRunner& installed_runner() {
    static auto* const installed = new InstalledRunner;
    return *installed;
}

}  // namespace

TaskRunner task_runner() {
    InstalledRunner& installed = installed_runner();
    const std::scoped_lock lock{installed.mutex};
    return installed.runner;
}

TaskRunner set_task_runner(TaskRunner runner) {
    InstalledRunner& installed = installed_runner();
    const std::scoped_lock lock{installed.mutex};
    return std::exchange(installed.runner, std::move(runner));
}

/// Shared by the handle and the runner's job. The first of them to move it out of `pending` runs or cancels the work.
struct TaskBase::State {
    enum class Status : std::uint8_t { pending, running, finished };

    void run_if_pending() {
        std::unique_lock lock{mutex};
        if (status != Status::pending) {
            return;
        }
        status = Status::running;
        lock.unlock();
        try {
            work();
        } catch (...) {
            error = std::current_exception();
        }
        lock.lock();
        status = Status::finished;
        changed.notify_all();
    }

    /// Cancels the work if it is pending, and waits for it if it is running.
    void cancel_or_wait() {
        std::unique_lock lock{mutex};
        changed.wait(lock, [&] { return status != Status::running; });
        status = Status::finished;
    }

    std::function<void()> work;
    std::exception_ptr error;
    bool has_runner = false;  ///< Only the handle reads and writes this.
    std::mutex mutex;
    std::condition_variable changed;
    Status status = Status::pending;
};

TaskBase& TaskBase::operator=(TaskBase&& other) noexcept {
    if (this != &other) {
        release();
        state_ = std::move(other.state_);
    }
    return *this;
}

TaskBase::~TaskBase() {
    release();
}

void TaskBase::start(std::function<void()> work, const TaskRunner& runner) {
    state_ = std::make_shared<State>();
    state_->work = std::move(work);
    if (runner.run) {
        try {
            runner.run([state = state_] { state->run_if_pending(); });
            state_->has_runner = true;
        } catch (...) {
            // The runner is out of threads or memory. The work will run when it is polled or waited for.
            state_->has_runner = false;
        }
    }
}

bool TaskBase::ready(std::chrono::milliseconds timeout) {
    if (!state_) {
        return false;
    }
    if (!state_->has_runner) {
        state_->run_if_pending();
    }
    const auto finished = [&] { return state_->status == State::Status::finished; };
    std::unique_lock lock{state_->mutex};
    return timeout.count() > 0 ? state_->changed.wait_for(lock, timeout, finished) : finished();
}

void TaskBase::wait() {
    if (state_) {
        state_->run_if_pending();
        state_->cancel_or_wait();
    }
}

void TaskBase::finish() {
    if (!state_) {
        throw Error{"the task has no result: it was never started, or its result has already been taken"};
    }
    wait();
    const std::exception_ptr error = state_->error;
    release();
    if (error) {
        std::rethrow_exception(error);
    }
}

void TaskBase::release() noexcept {
    if (state_) {
        state_->cancel_or_wait();
        // The runner's job may keep the state alive for longer, but must not keep the caller's objects alive.
        state_->work = nullptr;
        state_->error = nullptr;
        state_.reset();
    }
}

}  // namespace batchwork
