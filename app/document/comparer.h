#pragma once

#include "app/compare/comparison.h"
#include "app/jobs/engine.h"
#include "app/runs/run.h"

namespace lloyd {

/// One line of a comparison. It has neither an entry nor a failure until its turn has ended.
struct Contender {
    QString name;
    QString description = {};
    std::optional<ContestEntry> entry = {};
    QString failure = {};
};

/// Repeats a run on the GPU (if there is one), on the CPU backend and in OpenCV: one after another, so that they do not
/// compete for cores.
class Comparer : public QObject {
    Q_OBJECT
public:
    explicit Comparer(Engine& engine);

    /// `run` must have finished.
    void start(const Run& run);

    /// Stops the comparison, and keeps the entries that are finished.
    void cancel();
    void clear();

    bool busy() const { return m_backendLane.busy() || m_openCvLane.busy(); }
    const std::vector<Contender>& contenders() const { return m_contenders; }

    /// The contender that is being timed. Call it only while `busy`.
    const Contender& current() const { return m_contenders[m_turn]; }

    /// How many centroid updates each contender was asked to make.
    int updates() const { return m_updates; }

Q_SIGNALS:
    void changed();

private:
    void startTurn();
    void endTurn(const std::exception_ptr& failure);
    void record(const ContestEntry& entry, const std::string& description);

    Engine* m_engine;
    QueuedWorker m_openCvWorker{Worker::Ending::Abandon};
    Lane m_backendLane, m_openCvLane;
    std::shared_ptr<const Contest> m_contest;
    std::vector<Contender> m_contenders;
    std::size_t m_turn = 0;
    int m_updates = 0;
};

} // namespace lloyd
