#include "app/export/batch_runner.h"

#include "app/io/output_file.h"

#include <QFileInfo>

namespace lloyd {

/// Passes what happens on the worker to the runner's thread.
class BatchRunner::Relay : public BatchObserver {
public:
    Relay(BatchRunner* runner, Job& job, Backends& backends, std::size_t files)
        : m_runner(runner), m_job(&job), m_backends(&backends), m_files(files) {}

    void began(std::size_t job, Step step) override {
        const QString verb = step == Step::Sampling ? "Sampling" : "Quantizing";
        const Activity activity{QString("%1 file %2 of %3").arg(verb).arg(job + 1).arg(m_files),
                                static_cast<double>(job) / static_cast<double>(m_files)};
        m_job->reply([runner = m_runner, job, step, activity] {
            runner->m_activity = activity;
            if (step == Step::Reading) Q_EMIT runner->began(static_cast<int>(job));
            Q_EMIT runner->activityChanged();
        });
    }

    void finished(std::size_t job, const FileResult& result) override {
        const ExportFacts facts{
            result.outputBytes, result.inputBytes, result.psnr, result.notes, static_cast<int>(result.palette.size()),
            result.losses};
        m_job->reply([runner = m_runner, job, facts] { Q_EMIT runner->finished(static_cast<int>(job), facts); });
    }

    void failed(std::size_t job, const std::string& message) override {
        m_job->reply([runner = m_runner, job, message] {
            Q_EMIT runner->failed(static_cast<int>(job), QString::fromStdString(message));
        });
    }

    Backend* replacementAfter(const DeviceError& error) override {
        m_job->reply([runner = m_runner, cause = QString::fromUtf8(error.what())] {
            Q_EMIT runner->stopped(cause + " The rest was done on the CPU backend.");
        });
        return m_backends->get(BackendChoice::Cpu).get();
    }

private:
    BatchRunner* m_runner;
    Job* m_job;
    Backends* m_backends;
    std::size_t m_files;
};

BatchRunner::BatchRunner(Engine& engine)
    : m_engine(&engine), m_lane(engine.worker(), Priority::Survey, [this](const std::exception_ptr& failure) {
          if (failure) Q_EMIT stopped(messageOf(failure));
          Q_EMIT activityChanged();
      }) {}

void BatchRunner::start(const Batch& batch, BackendChoice backend) {
    m_activity = {"Quantizing files"};
    m_lane.start([this, batch, backend, backends = m_engine->backends()](Job& job) {
        for (const FileJob& file : batch.jobs) makeFolder(QFileInfo(file.output).path());
        Relay relay(this, job, *backends, batch.jobs.size());
        quantizeFiles(batch, *backends->get(backend), relay, job.pacer);
    });
    Q_EMIT activityChanged();
}

std::optional<Activity> BatchRunner::activity() const {
    return m_lane.busy() ? std::optional(m_activity) : std::nullopt;
}

void BatchRunner::cancel() {
    if (!m_lane.busy()) return;
    m_lane.cancel();
    Q_EMIT stopped("Cancelled. The files that were finished are kept.");
    Q_EMIT activityChanged();
}

} // namespace lloyd
