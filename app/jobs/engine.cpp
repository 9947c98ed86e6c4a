#include "app/jobs/engine.h"

#include <QCoreApplication>

namespace lloyd {

std::shared_ptr<Backend> Backends::get(BackendChoice choice) {
    if (choice != BackendChoice::Cpu && whyNoGpu().empty()) return m_gpu;
    if (choice == BackendChoice::Cuda) throw DeviceError(whyNoGpu());
    if (!m_cpu) m_cpu = m_open(BackendChoice::Cpu).backend;
    return m_cpu;
}

const std::string& Backends::whyNoGpu() {
    if (!m_whyNoGpu) {
        OpenedBackend opened = m_open(BackendChoice::Auto);
        (opened.whyNoGpu.empty() ? m_gpu : m_cpu) = std::move(opened.backend);
        m_whyNoGpu = std::move(opened.whyNoGpu);
    }
    return *m_whyNoGpu;
}

QueuedWorker::QueuedWorker(Ending ending)
    : Worker([this] { QCoreApplication::postEvent(this, new QEvent(QEvent::User)); }, ending) {}

QString messageOf(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const std::bad_alloc&) {
        return "There is not enough free memory. Try fewer points or a smaller image.";
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

bool isDeviceError(const std::exception_ptr& failure) try {
    if (failure) std::rethrow_exception(failure);
    return false;
} catch (const std::exception& error) {
    return dynamic_cast<const DeviceError*>(&error) != nullptr;
}

Engine::Engine(BackendOpener open)
    : m_backends(m_worker.owner()(std::make_unique<Backends>(std::move(open)))),
      m_opening(m_worker, Priority::Foreground, [this](const std::exception_ptr& failure) { report(failure); }) {
    m_opening.start([this, backends = m_backends](Job& job) {
        job.reply([this, whyNoGpu = backends->whyNoGpu()] {
            m_hasGpu = whyNoGpu.empty();
            m_whyNoGpu = QString::fromStdString(whyNoGpu);
            Q_EMIT opened();
        });
    });
}

void Engine::report(const std::exception_ptr& failure) {
    if (isDeviceError(failure))
        Q_EMIT deviceFailed(messageOf(failure));
    else if (failure)
        Q_EMIT failed(messageOf(failure));
}

} // namespace lloyd
