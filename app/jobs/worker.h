#pragma once

#include "compute/core/pacer.h"

#include <exception>
#include <functional>
#include <memory>
#include <thread>

// The worker thread that runs jobs, and its lanes. This file has no Qt: the way to wake the owner's thread is injected.
// Only the owner's thread may use these classes, except for `Job` and `Worker::Owner`.

namespace lloyd {

/// Each time a job polls its pacer, the waiting jobs of a strictly higher priority run inside that poll.
enum class Priority {
    Survey,      ///< Many runs in a row that are not played back.
    Background,  ///< Runs and comparisons.
    Foreground,  ///< Loading and exporting.
    SlowDrawing, ///< Slow parts of a picture, which must not delay the rest.
    Drawing,
};

class JobQueue;
struct Ticket;

/// What a job has at hand while it runs.
struct Job {
    /// Its polls throw `Cancelled` once the job is cancelled or replaced in its lane.
    Pacer& pacer;
    /// Queues a function for the owner's thread, which is dropped if the job is cancelled by then. Only such a
    /// function, never the job itself, may touch the lane's owner.
    std::function<void(std::function<void()>)> reply;
};

using Work = std::function<void(Job&)>;

class Worker {
public:
    enum class Ending {
        Wait,    ///< The destructor waits for the job in progress to notice that it is cancelled.
        Abandon, ///< The destructor does not wait, for jobs that cannot be interrupted. See `exitProcess`.
    };

    /// `wake` is called on the worker's thread when there are replies, and must have the owner call `deliver` soon. It
    /// is never called once the destructor has begun.
    explicit Worker(std::function<void()> wake, Ending ending = Ending::Wait);

    /// Every lane must already be destroyed.
    ~Worker();

    void deliver();

    /// Whether no lane is busy.
    bool idle() const { return m_busyLanes == 0; }

    /// Whether any drawing job is waiting or running.
    bool drawing() const { return m_drawingLanes > 0; }

    /// Makes shared objects that are destroyed on the worker's thread, whichever thread drops the last reference. The
    /// owner's thread can then hold backend objects or gigabytes without ever freeing them, and a job that holds a
    /// reference is safe from the jobs that run within its polls. Any thread may keep and use an `Owner`.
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

/// A worker's slot for one job at a time. A newer job cancels the older one, whose late replies are dropped.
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

    /// True from `start` until the job is cancelled or its end is delivered.
    bool busy() const { return m_ticket != nullptr; }
    Progress progress() const;

private:
    Worker* m_worker;
    Priority m_priority;
    Ended m_ended;
    std::shared_ptr<Ticket> m_ticket;
};

/// Ends the process. If an abandoned job is still running, this skips the static destructors, which would tear down
/// libraries that the job is using.
[[noreturn]] void exitProcess(int status);

} // namespace lloyd
