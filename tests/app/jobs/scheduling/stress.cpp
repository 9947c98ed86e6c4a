// Works the worker's scheduling at random, for ThreadSanitizer: with no Qt and no oneTBB, whose locks it cannot see.
// With --plant-race, the queue's mutex is skipped while a lane reads its progress.

#include "app/jobs/worker.h"

#include <lloyd/error.h>

#include <atomic>
#include <cstdio>
#include <future>
#include <list>
#include <random>

namespace {

thread_local bool skippingLocks = false;

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage, readability-identifier-naming)
extern "C" {
int __real_pthread_mutex_lock(pthread_mutex_t* mutex);
int __real_pthread_mutex_unlock(pthread_mutex_t* mutex);

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
    return skippingLocks ? 0 : __real_pthread_mutex_lock(mutex);
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
    return skippingLocks ? 0 : __real_pthread_mutex_unlock(mutex);
}
}
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage, readability-identifier-naming)

namespace lloyd {
namespace {

void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "It does not hold that %s.\n", promise);
    std::_Exit(1);
}

/// Like a backend's object, it has no lock: jobs may use it, and the worker must destroy it.
struct Resource {
    ~Resource() { destroyed.set_value(uses); }

    std::promise<int> destroyed;
    int uses = 0;
};

/// A lane's owner. Only replies may touch it.
struct Client {
    Client(Worker& worker, Priority priority) : lane(worker, priority, [this](const std::exception_ptr&) { ++ends; }) {}

    void start(const std::shared_ptr<Resource>& resource, unsigned slices, bool failing) {
        lane.start([this, resource, slices, failing, job = ++latest](Job& running) {
            for (unsigned slice = 0; slice < slices; ++slice) {
                ++resource->uses;
                running.pacer.report(Phase::Seeding, slice);
                running.reply(
                    [this, resource, job] { require(job == latest && lane.busy(), "late replies are dropped"); });
            }
            if (failing) throw Error("No.");
        });
    }

    Lane lane;
    int latest = 0, ends = 0;
};

/// One worker's life. It ends with jobs in progress. Returns how many ended before that.
int exercise(Worker::Ending ending, std::mt19937& random, bool planted) {
    std::vector<std::future<int>> resources;
    int ends = 0;
    {
        std::atomic<bool> woken = false;
        Worker worker([&] { woken.store(true, std::memory_order_relaxed); }, ending); // Orders nothing by itself.
        std::list<Client> clients;
        for (int lane = 0; lane < 7; ++lane) clients.emplace_back(worker, static_cast<Priority>(lane % 5));
        const auto make = [&] {
            auto made = std::make_unique<Resource>();
            resources.push_back(made->destroyed.get_future());
            return worker.owner()(std::move(made));
        };
        std::shared_ptr<Resource> resource = make();
        for (int step = 0; step < 300; ++step) {
            Client& client = *std::next(clients.begin(), random() % clients.size());
            switch (random() % 8) {
            case 0: client.lane.cancel(); break;
            case 1: resource = make(); break;
            case 2:
            case 3: client.start(resource, random() % 30, random() % 5 == 0); break;
            case 4: std::this_thread::sleep_for(std::chrono::microseconds(50)); break;
            case 5:
                skippingLocks = planted;
                std::ignore = client.lane.progress();
                skippingLocks = false;
                break;
            default:
                if (woken.exchange(false, std::memory_order_relaxed)) worker.deliver();
            }
        }
        while (!worker.idle())
            woken.exchange(false, std::memory_order_relaxed) ? worker.deliver() : std::this_thread::yield();
        for (Client& client : clients) {
            ends += client.ends;
            client.start(resource, 1000, false);
        }
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 500));
    }
    for (const std::future<int>& end : resources)
        require(end.wait_for(std::chrono::minutes(1)) == std::future_status::ready, "all is destroyed");
    return ends;
}

} // namespace
} // namespace lloyd

int main(int argc, char** argv) {
    using lloyd::Worker;
    const bool planted = argc > 1 && std::string_view(argv[1]) == "--plant-race";
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    int ends = 0;
    for (int life = 0; life < 40; ++life)
        ends += lloyd::exercise(life % 2 == 0 ? Worker::Ending::Wait : Worker::Ending::Abandon, random, planted);
    std::printf("%d jobs ran to their end.\n", ends);
    lloyd::exitProcess(0);
}
