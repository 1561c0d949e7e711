#include "base/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <thread>
#include <vector>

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
        std::vector<std::future<void>> helpers;
        while (helpers.size() + 1 < std::min<std::size_t>(count, std::thread::hardware_concurrency())) {
            helpers.push_back(std::async(std::launch::async, take_work));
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
