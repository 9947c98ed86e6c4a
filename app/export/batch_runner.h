#pragma once

#include "app/export/image_exporter.h"
#include "app/jobs/engine.h"
#include "app/jobs/task.h"
#include "app/quantize/batch.h"

namespace lloyd {

/// Quantizes many files on the worker.
class BatchRunner : public Task {
    Q_OBJECT
public:
    explicit BatchRunner(Engine& engine);

    void start(const Batch& batch, BackendChoice backend);

    std::optional<Activity> activity() const override;
    bool writing() const override { return m_lane.busy(); }
    void cancel() override;

Q_SIGNALS:
    /// `job` is an index into the batch's jobs.
    void began(int job);
    void finished(int job, const lloyd::ExportFacts& facts);
    void failed(int job, const QString& message);

    /// The batch stopped or left the GPU, for a reason that concerns no single file.
    void stopped(const QString& message);

private:
    class Relay;

    Engine* m_engine;
    Lane m_lane;
    Activity m_activity;
};

} // namespace lloyd
