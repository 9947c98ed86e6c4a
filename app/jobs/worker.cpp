#include "app/jobs/worker.h"

#include "app/jobs/job_queue.h"

#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

namespace lloyd {
namespace {

std::atomic<int> liveThreads = 0;

} // namespace

Worker::Worker(std::function<void()> wake, Ending ending)
    : m_queue(std::make_shared<JobQueue>(std::move(wake))), m_ending(ending) {
    ++liveThreads;
    m_thread = std::thread([queue = m_queue] {
        // On Linux this lowers the priority of this thread and those it starts, so the window stays responsive when
        // they fill every core. A greater step would starve runs beside other programs.
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 3);
        queue->serve();
        --liveThreads;
    });
}

Worker::~Worker() {
    if (m_queue->close() && m_ending == Ending::Abandon)
        m_thread.detach();
    else
        m_thread.join();
}

void Worker::deliver() {
    m_queue->deliver();
}

void Worker::Owner::dispose(std::function<void()> destroy) const {
    m_queue->dispose(std::move(destroy));
}

Lane::Lane(Worker& worker, Priority priority, Ended ended)
    : m_worker(&worker), m_priority(priority), m_ended(std::move(ended)) {}

void Lane::start(Work work) {
    cancel();
    m_ticket = std::make_shared<Ticket>();
    m_ticket->priority = m_priority;
    m_ticket->ended = [this](const std::exception_ptr& failure) {
        cancel();
        m_ended(failure);
    };
    ++m_worker->m_busyLanes;
    if (m_priority >= Priority::SlowDrawing) ++m_worker->m_drawingLanes;
    m_worker->m_queue->post(m_ticket, std::move(work));
}

void Lane::cancel() {
    if (!m_ticket) return;
    m_ticket->cancelled = true;
    m_ticket = nullptr;
    --m_worker->m_busyLanes;
    if (m_priority >= Priority::SlowDrawing) --m_worker->m_drawingLanes;
}

Progress Lane::progress() const {
    return m_ticket ? m_worker->m_queue->progressOf(*m_ticket) : Progress();
}

void exitProcess(int status) {
    if (liveThreads == 0) std::exit(status);
    std::fflush(nullptr);
    std::_Exit(status);
}

} // namespace lloyd
