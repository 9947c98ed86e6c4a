#pragma once

#include "app/session/session.h"

namespace lloyd {

/// Many runs on a session's data, whose results fill in one by one and last as long as that data is shown. It gives way
/// to all other work, so a result can be opened while the rest are on their way.
class Survey : public Task {
    Q_OBJECT
public:
    explicit Survey(Session& session);

    /// Null until it is started on the data that is shown.
    const Data* data() const { return m_data.get(); }

    /// What all of its runs have in common.
    const RunSettings& settings() const { return m_settings; }
    bool busy() const { return m_lane.busy(); }

    /// Keeps the results that are in.
    void cancel() override;

Q_SIGNALS:
    /// A result has come in, or it has begun, ended or been forgotten.
    void changed();

protected:
    using Runs = std::function<void(const Data&, Job&)>;

    /// Forgets all results, and has `runs` called on the worker. Does nothing until the session shows a run.
    void begin(const RunSettings& settings, Runs runs);
    virtual void forgetResults() = 0;

    Session& session() const { return *m_session; }

private:
    void announce();

    Session* m_session;
    std::shared_ptr<const Data> m_data;
    RunSettings m_settings;
    Lane m_lane;
};

} // namespace lloyd
