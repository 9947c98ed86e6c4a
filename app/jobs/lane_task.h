#pragma once

#include "app/jobs/engine.h"
#include "app/jobs/task.h"

namespace lloyd {

/// A task that runs one job at a time on the worker. A newer job cancels the older.
class LaneTask : public Task {
public:
    std::optional<Activity> activity() const override {
        return busy() ? std::optional(Activity{m_text, m_lane.progress().fraction}) : std::nullopt;
    }

    void cancel() override {
        if (!busy()) return;
        m_lane.cancel();
        Q_EMIT activityChanged();
    }

protected:
    /// `failed` gets whatever a job throws. Without it, the message goes to the engine's `failed`, even for a fault of
    /// the GPU: a card that has no room for a side job may still have room for the run.
    LaneTask(Engine& engine, Priority priority, const Lane::Ended& failed = {})
        : m_engine(&engine), m_lane(engine.worker(), priority, [this, failed](const std::exception_ptr& failure) {
              if (failure) failed ? failed(failure) : Q_EMIT m_engine->failed(messageOf(failure));
              Q_EMIT activityChanged();
          }) {}

    /// `text` names the job beside the progress bar.
    void startJob(const QString& text, Work work) {
        m_text = text;
        m_lane.start(std::move(work));
        Q_EMIT activityChanged();
    }

    /// Lets a job's last reply end the activity at once. The caller then emits `activityChanged`.
    void endJob() { m_lane.cancel(); }

    bool busy() const { return m_lane.busy(); }
    Engine& engine() const { return *m_engine; }

private:
    Engine* m_engine;
    QString m_text;
    Lane m_lane;
};

} // namespace lloyd
