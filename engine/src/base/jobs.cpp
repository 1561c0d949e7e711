#include "base/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

#include "batchwork/tasks.hpp"

namespace batchwork {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> errors(count);
    std::atomic<std::size_t> next = 0;
    const auto take_work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                errors[index] = std::current_exception();
                next = count;
            }
        }
    };
    {
        // Leaving this scope waits for the tasks that have started and cancels the others, which have nothing to do.
        const TaskRunner runner = task_runner();
        std::vector<Task<void>> tasks;
        while (runner.run && tasks.size() + 1 < std::min(count, runner.concurrency)) {
            tasks.emplace_back(take_work, runner);
        }
        take_work();
    }
    for (const std::exception_ptr& error : errors) {
        if (error) {
            std::rethrow_exception(error);
        }
    }
}

}  // namespace batchwork
