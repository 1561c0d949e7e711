#include <batchwork/tasks.hpp>
#include <latch>
#include <set>
#include <stdexcept>
#include <thread>

#include "base/jobs.hpp"
#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using namespace std::chrono_literals;

/// Installs a runner until the end of the scope.
class ScopedRunner {
public:
    explicit ScopedRunner(TaskRunner runner) : previous_{set_task_runner(std::move(runner))} {}
    ScopedRunner(const ScopedRunner&) = delete;
    ScopedRunner& operator=(const ScopedRunner&) = delete;
    ~ScopedRunner() { set_task_runner(std::move(previous_)); }

private:
    TaskRunner previous_;
};

/// A host's pool that has no free thread: its jobs run only when the test calls `run_all`.
struct ManualPool {
    TaskRunner runner() {
        return {[this](std::function<void()> job) { jobs.push_back(std::move(job)); }, 4};
    }
    void run_all() {
        for (const std::function<void()>& job : std::exchange(jobs, {})) {
            job();
        }
    }

    std::vector<std::function<void()>> jobs;
};

TaskRunner immediate_runner() {
    return {[](const std::function<void()>& job) { job(); }, 4};
}

TaskRunner refusing_runner() {
    return {[](const std::function<void()>&) { throw std::runtime_error{"no threads left"}; }, 4};
}

TEST(Tasks, AHostsRunnerReceivesTheWork) {
    ManualPool pool;
    const ScopedRunner scope{pool.runner()};
    Task<int> task{[] { return 7; }};
    EXPECT_FALSE(task.ready());
    pool.run_all();
    EXPECT_TRUE(task.ready());
    EXPECT_EQ(task.get(), 7);
    EXPECT_FALSE(task.valid());
    EXPECT_THAT(error_of([&] { task.get(); }), HasSubstr("no result"));

    parallel_for(100, [](std::size_t) {});
    EXPECT_EQ(pool.jobs.size(), 3);
    pool.run_all();

    Images images;
    images.add({{8, 8}, red});
    Atlases atlases{images};
    EXPECT_FALSE(atlases.prepare({}));
    EXPECT_FALSE(atlases.prepare({}));
    pool.run_all();
    EXPECT_TRUE(atlases.prepare({}));
}

TEST(Tasks, WaitingRunsAnUnstartedTaskExactlyOnce) {
    ManualPool pool;
    int runs = 0;
    Task<void> task{[&] { ++runs; }, pool.runner()};
    task.wait();
    EXPECT_EQ(runs, 1);
    pool.run_all();
    task.get();
    EXPECT_EQ(runs, 1);
}

TEST(Tasks, DroppingAnUnstartedTaskCancelsItAndFreesWhatItCaptured) {
    ManualPool pool;
    const auto runs = std::make_shared<int>(0);
    {
        Task<int> task{[runs] { return ++*runs; }, pool.runner()};
        task = Task<int>{[runs] { return ++*runs; }, pool.runner()};
    }
    EXPECT_EQ(runs.use_count(), 1);
    pool.run_all();
    EXPECT_EQ(*runs, 0);
}

TEST(Tasks, DroppingARunningTaskWaitsForIt) {
    std::latch started{1};
    bool finished = false;
    {
        const Task<void> task{[&] {
            started.count_down();
            std::this_thread::sleep_for(20ms);
            finished = true;
        }};
        started.wait();
    }
    EXPECT_TRUE(finished);
}

TEST(Tasks, LongTasksDoNotStarveAShortOne) {
    std::latch released{1};
    std::vector<Task<void>> long_tasks;
    while (long_tasks.size() < task_runner().concurrency + 4) {
        long_tasks.emplace_back([&] { released.wait(); });
    }
    Task<int> short_task{[] { return 1; }};
    EXPECT_TRUE(short_task.ready(60s));
    released.count_down();
}

TEST(Tasks, TheDefaultPoolReusesItsThreads) {
    // Thread ids can be recycled, so each new thread is recognised by a variable of its own.
    int new_threads = 0;
    for (int i = 0; i < 200; ++i) {
        Task<bool> task{[] {
            thread_local bool used = false;
            return !std::exchange(used, true);
        }};
        ASSERT_TRUE(task.ready(60s));
        new_threads += task.get() ? 1 : 0;
    }
    EXPECT_LT(new_threads, 100);
}

TEST(Tasks, WorkThatNoRunnerTakesRunsOnTheThreadThatPolls) {
    for (const TaskRunner& runner : {TaskRunner{{}, 8}, refusing_runner()}) {
        const ScopedRunner scope{runner};
        std::set<std::thread::id> threads;
        Task<void> task{[&] { threads.insert(std::this_thread::get_id()); }};
        EXPECT_TRUE(threads.empty());
        EXPECT_TRUE(task.ready());
        EXPECT_EQ(threads.size(), 1);
        parallel_for(1000, [&](std::size_t) { threads.insert(std::this_thread::get_id()); });
        EXPECT_THAT(threads, testing::ElementsAre(std::this_thread::get_id()));
    }
}

TEST(Tasks, ExceptionsPropagate) {
    for (const TaskRunner& runner : {default_task_runner(), TaskRunner{}, immediate_runner()}) {
        const ScopedRunner scope{runner};
        Task<int> task{[]() -> int { throw Error{"broken"}; }};
        EXPECT_NO_THROW(task.wait());
        EXPECT_EQ(error_of([&] { task.get(); }), "broken");
        EXPECT_FALSE(task.valid());
        const auto fail_from_ten = [](std::size_t index) {
            if (index >= 10) {
                throw Error{std::to_string(index)};
            }
        };
        EXPECT_EQ(error_of([&] { parallel_for(100, fail_from_ten); }), "10");
    }
}

TEST(Tasks, AFolderLoadsAndPacksTheSameWithNoThreads) {
    const Workspace space;
    Random random{3};
    for (int i = 0; i < 24; ++i) {
        space.write("art/" + std::to_string(i) + ".png", random_bitmap(random, {10 + i, 40 - i}));
    }
    const auto load_and_pack = [&](TaskRunner runner) {
        const ScopedRunner scope{std::move(runner)};
        Images images;
        std::vector<std::pair<std::string, Bitmap>> loaded;
        for (const Image image : images.load_folder(space / "art")) {
            loaded.emplace_back(images.options(image).name, images.bitmap(image));
        }
        Atlases atlases{images};
        const Settings settled{.strategy = "single", .atlas = {.page_size = 64}};
        EXPECT_FALSE(atlases.prepare(settled));
        atlases.settle();
        EXPECT_TRUE(atlases.prepare(settled));
        const Settings polled{.atlas = {.page_size = 128}};
        while (!atlases.prepare(polled)) {
            std::this_thread::yield();
        }
        return std::tuple{loaded, atlases.describe(settled).pages, atlases.describe(settled).bytes,
                          atlases.describe(polled).bytes};
    };
    EXPECT_TRUE(load_and_pack({}) == load_and_pack(default_task_runner()));
}

class TasksDrawing : public GlTest {
protected:
    struct Filled {
        Bitmap picture;
        std::vector<int> distances;  ///< The squared distance of each chunk from the view, in the order filled.
        std::set<std::thread::id> threads;
    };

    /// Draws an endless layer until all its chunks are in.
    Filled fill_layer(TaskRunner runner, bool settle) {
        const ScopedRunner scope{std::move(runner)};
        Filled filled;
        TileSet set{images};
        const std::array tiles{set.add(images.add({{8, 8}, red})), set.add(images.add({{8, 8}, blue}))};
        const auto fill = [&](const TileChunk& chunk) {
            const glm::ivec2 at = chunk.first_cell / TileChunk::side;
            filled.distances.push_back(at.x * at.x + at.y * at.y);
            filled.threads.insert(std::this_thread::get_id());
            for (int i = 0; i < TileChunk::side; ++i) {
                chunk.at(i, i) = tiles[i % 2];
            }
        };
        TileLayer layer{set, {.grid = {.cell_size = {8, 8}}, .fill = fill}};
        Scene scene{images};
        add_tiles(scene, scene.root(), layer);
        const View view{.size = {64, 64}, .camera = {glm::dvec2{128, 128}}};
        do {
            filled.picture = draw(scene, view);
            if (settle) {
                layer.settle();
            }
        } while (layer.stats().waiting > 0);
        filled.picture = draw(scene, view);
        return filled;
    }
};

TEST_F(TasksDrawing, AnEndlessLayerFillsInOnTheCallingThreadWithoutSettling) {
    const Filled threaded = fill_layer(default_task_runner(), true);
    EXPECT_GT(count_of(threaded.picture, red), 0);
    for (const TaskRunner& runner : {TaskRunner{}, immediate_runner(), refusing_runner()}) {
        const Filled filled = fill_layer(runner, false);
        EXPECT_TRUE(same_picture(filled.picture, threaded.picture));
        EXPECT_EQ(filled.distances, threaded.distances);
        EXPECT_TRUE(std::ranges::is_sorted(filled.distances));
        EXPECT_THAT(filled.threads, testing::ElementsAre(std::this_thread::get_id()));
    }
}

TEST_F(TasksDrawing, SettlingALayerDoesNotNeedAFreeThread) {
    ManualPool pool;
    EXPECT_EQ(fill_layer(pool.runner(), true).distances.size(), 49);
    EXPECT_FALSE(pool.jobs.empty());
    pool.run_all();
}

}  // namespace
}  // namespace test
