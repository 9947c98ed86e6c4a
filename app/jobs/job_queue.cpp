#include "app/jobs/job_queue.h"

#include <algorithm>

namespace lloyd {
namespace {

using Clock = std::chrono::steady_clock;

/// The time that an interrupted job gets before the next interruption. A small run polls every few microseconds, and
/// would otherwise wait for a picture at each poll for as long as a view keeps asking.
constexpr std::chrono::microseconds leastTurn{static_cast<int>(Pacer::sliceMilliseconds * 1000 / 2)};

} // namespace

void JobQueue::serve() {
    for (;;) {
        tidy();
        // The oldest job runs first, so that drawing cannot starve a run. Urgent jobs wait at most one slice.
        if (const auto task = take([](const Task&) { return true; })) {
            run(*task);
            continue;
        }
        std::vector<Reply> undelivered;
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_closed || !m_waiting.empty() || !m_disposals.empty(); });
        if (!m_closed) continue;
        undelivered.swap(m_replies);
        m_ended = undelivered.empty() && m_waiting.empty() && m_disposals.empty();
        if (m_ended) return;
    }
}

void JobQueue::post(std::shared_ptr<Ticket> ticket, Work work) {
    const std::scoped_lock lock(m_mutex);
    m_waiting.push_back({std::move(ticket), std::move(work), m_posted++});
    m_changed.notify_one();
}

void JobQueue::deliver() {
    std::vector<Reply> replies;
    {
        const std::scoped_lock lock(m_mutex);
        replies.swap(m_replies);
    }
    for (const Reply& each : replies)
        if (!each.ticket->cancelled) each.call();
}

Progress JobQueue::progressOf(const Ticket& ticket) {
    const std::scoped_lock lock(m_mutex);
    return ticket.progress;
}

bool JobQueue::close() {
    const std::scoped_lock lock(m_mutex);
    m_closed = true;
    m_changed.notify_one();
    return m_running > 0;
}

void JobQueue::dispose(std::function<void()> destroy) {
    std::unique_lock lock(m_mutex);
    if (m_ended) {
        lock.unlock();
        destroy();
        return;
    }
    m_disposals.push_back(std::move(destroy));
    m_changed.notify_one();
}

void JobQueue::run(const Task& task) {
    Ticket& ticket = *task.ticket;
    const auto countRunning = [this](int change) {
        const std::scoped_lock lock(m_mutex);
        m_running += change;
    };
    Pacer pacer([&](const Progress& progress) { return interrupt(ticket, progress); });
    Job job{pacer, [&](std::function<void()> call) { reply({task.ticket, std::move(call)}); }};
    std::exception_ptr failure;
    countRunning(1);
    try {
        if (!ticket.cancelled) task.work(job);
    } catch (...) {
        failure = std::current_exception();
    }
    countRunning(-1);
    job.reply([&ticket, failure = std::move(failure)] { ticket.ended(failure); });
}

bool JobQueue::interrupt(Ticket& ticket, const Progress& progress) {
    std::uint64_t posted = 0;
    {
        const std::scoped_lock lock(m_mutex);
        ticket.progress = progress;
        posted = m_posted;
    }
    tidy();
    if (Clock::now() < ticket.undisturbedUntil) return !ticket.cancelled;
    // Only jobs that are already waiting may run now, so that the interrupted job gets its next slice.
    const auto urgent = [&](const Task& task) {
        return !ticket.cancelled && task.ticket->priority > ticket.priority && task.serial < posted;
    };
    while (const auto task = take(urgent)) {
        run(*task);
        ticket.undisturbedUntil = Clock::now() + leastTurn;
    }
    return !ticket.cancelled;
}

void JobQueue::reply(Reply reply) {
    const std::scoped_lock lock(m_mutex);
    m_replies.push_back(std::move(reply));
    if (m_replies.size() == 1 && !m_closed) m_wake();
}

void JobQueue::tidy() {
    while (take([](const Task& task) { return task.ticket->cancelled.load(); })) {
    }
    std::vector<std::function<void()>> disposals;
    {
        const std::scoped_lock lock(m_mutex);
        disposals.swap(m_disposals);
    }
    for (const auto& destroy : disposals) destroy();
}

std::optional<JobQueue::Task> JobQueue::take(const std::function<bool(const Task&)>& wanted) {
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find_if(m_waiting, wanted);
    if (found == m_waiting.end()) return std::nullopt;
    Task task = std::move(*found);
    m_waiting.erase(found);
    return task;
}

} // namespace lloyd
