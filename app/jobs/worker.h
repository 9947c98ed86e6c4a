#pragma once

#include "compute/core/pacer.h"

#include <exception>
#include <functional>
#include <memory>
#include <thread>

// A thread that runs jobs, and the lanes that jobs travel in. Plain C++: how the owner's thread is woken is injected.
// Everything here but `Job` and `Worker::Owner` belongs to the owner's thread.

namespace lloyd {

/// Each time a job polls its pacer, the waiting jobs of a strictly higher priority run inside that poll.
enum class Priority {
    Survey,      ///< Many runs in a row, of which none is watched.
    Background,  ///< Runs and comparisons.
    Foreground,  ///< Loading and exporting.
    SlowDrawing, ///< Parts of a picture that the rest should not wait for.
    Drawing,
};

class JobQueue;
struct Ticket;

/// What a job has at hand while it runs.
struct Job {
    /// Throws `Cancelled` from a poll once the job's lane has moved on.
    Pacer& pacer;
    /// Has a function called on the owner's thread, unless the lane has moved on by then. Only such a function, never
    /// the job itself, may touch the lane's owner.
    std::function<void(std::function<void()>)> reply;
};

using Work = std::function<void(Job&)>;

class Worker {
public:
    enum class Ending {
        Wait,    ///< The destructor waits for the job in progress to notice that it is cancelled.
        Abandon, ///< It does not, for jobs that cannot be interrupted. See `exitProcess`.
    };

    /// `wake` is called on the worker's thread when there are replies, and must have the owner call `deliver` soon. It
    /// is never called once the destructor has begun.
    explicit Worker(std::function<void()> wake, Ending ending = Ending::Wait);

    /// Every lane must be gone by now.
    ~Worker();

    void deliver();

    /// Whether no lane is busy.
    bool idle() const { return m_busyLanes == 0; }

    /// Whether any picture is in the making.
    bool drawing() const { return m_drawingLanes > 0; }

    /// Makes shared objects that are destroyed on the worker's thread, whichever thread lets go of them last. So the
    /// owner can hold a backend's objects or gigabytes without ever freeing them, and a job that holds its own share
    /// is safe from the jobs that run inside it. Any thread may keep and use one.
    class Owner {
    public:
        template <typename T>
        std::shared_ptr<T> operator()(std::unique_ptr<T> object) const {
            return {object.release(), [owner = *this](T* last) { owner.dispose([last] { delete last; }); }};
        }

    private:
        friend class Worker;
        explicit Owner(std::shared_ptr<JobQueue> queue) : m_queue(std::move(queue)) {}
        void dispose(std::function<void()> destroy) const;

        std::shared_ptr<JobQueue> m_queue;
    };
    Owner owner() const { return Owner(m_queue); }

private:
    friend class Lane;

    std::shared_ptr<JobQueue> m_queue;
    Ending m_ending;
    int m_busyLanes = 0, m_drawingLanes = 0;
    std::thread m_thread;
};

/// One job at a time: a newer one cancels the older, whose late replies are dropped.
class Lane {
public:
    /// Called after the last reply of a job that was not cancelled, with what it threw or with null.
    using Ended = std::function<void(const std::exception_ptr&)>;

    Lane(Worker& worker, Priority priority, Ended ended);
    ~Lane() { cancel(); }
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;

    void start(Work work);
    void cancel();

    /// From `start` until the job is cancelled or its end is delivered.
    bool busy() const { return m_ticket != nullptr; }
    Progress progress() const;

private:
    Worker* m_worker;
    Priority m_priority;
    Ended m_ended;
    std::shared_ptr<Ticket> m_ticket;
};

/// Ends the process. If an abandoned job is still running, it skips the static destructors that would pull the job's
/// libraries from under it.
[[noreturn]] void exitProcess(int status);

} // namespace lloyd
