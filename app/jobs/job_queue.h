#pragma once

#include "app/jobs/worker.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

namespace lloyd {

/// One job's state, shared between its lane and the worker's thread.
struct Ticket {
    Priority priority = Priority::Background;
    Lane::Ended ended;
    std::atomic<bool> cancelled = false;
    Progress progress;                                      ///< Guarded by the queue's mutex.
    std::chrono::steady_clock::time_point undisturbedUntil; ///< Used only on the worker's thread.
};

/// All that a `Worker` shares with its thread, which may outlive it.
///
/// No function object is destroyed while the mutex is held, since what it captured may call `dispose`.
class JobQueue {
public:
    explicit JobQueue(std::function<void()> wake) : m_wake(std::move(wake)) {}

    /// The main loop of the worker's thread. Returns after `close`, once everything handed to `dispose` is destroyed.
    void serve();

    void post(std::shared_ptr<Ticket> ticket, Work work);
    void deliver();
    Progress progressOf(const Ticket& ticket);

    /// Tells `serve` to finish, and returns whether a job is still in progress.
    bool close();

    /// Calls `destroy` on the worker's thread, or at once if that has ended.
    void dispose(std::function<void()> destroy);

private:
    struct Task {
        std::shared_ptr<Ticket> ticket;
        Work work;
        std::uint64_t serial = 0;
    };
    struct Reply {
        std::shared_ptr<Ticket> ticket;
        std::function<void()> call;
    };

    void run(const Task& task);
    bool interrupt(Ticket& ticket, const Progress& progress);
    void reply(Reply reply);
    void tidy();

    /// Removes and returns the oldest waiting task that `wanted` accepts.
    std::optional<Task> take(const std::function<bool(const Task&)>& wanted);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::function<void()> m_wake;
    std::deque<Task> m_waiting;
    std::vector<Reply> m_replies;
    std::vector<std::function<void()>> m_disposals;
    std::uint64_t m_posted = 0;
    int m_running = 0;
    bool m_closed = false;
    bool m_ended = false;
};

} // namespace lloyd
