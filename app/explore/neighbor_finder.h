#pragma once

#include "app/distances/neighborhood.h"
#include "app/jobs/task.h"
#include "app/playback/playback.h"

namespace lloyd {

/// Holds the chosen metric and the selected row of a playback's subject, and finds that row's neighbours on the worker.
/// The selection stays for as long as the subject has the same rows.
class NeighborFinder : public Task {
    Q_OBJECT
public:
    explicit NeighborFinder(const Playback& playback);

    Metric metric() const { return m_metric; }
    void setMetric(Metric metric);

    int count() const { return m_count; }
    void setCount(int count);

    /// The selected point, as a clustered row.
    std::optional<std::size_t> selected() const { return m_selected; }
    void select(std::optional<std::size_t> row);

    /// The neighbours found, or null with no selection. During a search, they are those of the previous search.
    const std::shared_ptr<const Neighborhood>& found() const { return m_found; }

    std::optional<Activity> activity() const override;

    /// A search that is stopped leaves nothing selected.
    void cancel() override;

Q_SIGNALS:
    void changed();

private:
    void adopt(const std::shared_ptr<const Subject>& subject);
    void search();

    Engine* m_engine;
    std::shared_ptr<const Subject> m_subject;
    Metric m_metric = Metric::Euclidean;
    int m_count = 5;
    std::optional<std::size_t> m_selected;
    std::shared_ptr<const Neighborhood> m_found;
    Lane m_lane;
};

} // namespace lloyd
