#pragma once

#include "app/jobs/worker.h"
#include "compute/open_backend.h"

#include <QObject>

#include <optional>

namespace lloyd {

using BackendOpener = std::function<OpenedBackend(BackendChoice)>;

/// The backends of one worker, each opened once. Only the worker's thread may use them.
class Backends {
public:
    explicit Backends(BackendOpener open) : m_open(std::move(open)) {}

    /// Throws a `DeviceError` for `Cuda` where there is no GPU.
    std::shared_ptr<Backend> get(BackendChoice choice);

    /// Returns why no GPU can be used, or an empty string if one can.
    const std::string& whyNoGpu();

private:
    BackendOpener m_open;
    std::optional<std::string> m_whyNoGpu;
    std::shared_ptr<Backend> m_gpu, m_cpu;
};

/// A `Worker` whose replies arrive through the event loop.
class QueuedWorker : private QObject, public Worker {
public:
    explicit QueuedWorker(Ending ending = Ending::Wait);

private:
    void customEvent(QEvent*) override { deliver(); }
};

/// Returns the message to show for an exception that a job threw.
QString messageOf(const std::exception_ptr& failure);

/// Whether `failure` holds a `DeviceError`. It may be null.
bool isDeviceError(const std::exception_ptr& failure);

/// The worker thread and its backends, which it starts to open at once. It must outlive every lane and `Subject`.
class Engine : public QObject {
    Q_OBJECT
public:
    explicit Engine(BackendOpener open = openBackend);

    Worker& worker() { return m_worker; }

    /// Returns the shared pointer that a job captures to reach the backends.
    const std::shared_ptr<Backends>& backends() const { return m_backends; }

    /// These two are meaningless until `opened` has been emitted.
    bool hasGpu() const { return m_hasGpu; }
    const QString& whyNoGpu() const { return m_whyNoGpu; }

    /// Turns what a job threw, if anything, into `failed` or `deviceFailed`.
    void report(const std::exception_ptr& failure);

Q_SIGNALS:
    void opened();
    void failed(const QString& message);
    void deviceFailed(const QString& message);

private:
    QueuedWorker m_worker;
    std::shared_ptr<Backends> m_backends;
    Lane m_opening;
    bool m_hasGpu = false;
    QString m_whyNoGpu;
};

} // namespace lloyd
