#include "app/explore/cluster_summaries.h"

#include "app/subjects/mapped_rows.h"

namespace lloyd {

ClusterSummarizer::ClusterSummarizer(const Playback& playback, const TableExplorer& explorer)
    : m_playback(&playback),
      m_explorer(&explorer),
      m_lane(playback.engine().worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          m_playback->engine().report(failure);
          refresh();
      }) {
    connect(&playback, &Playback::frameChanged, this, &ClusterSummarizer::refresh);
    connect(&explorer, &TableExplorer::changed, this, &ClusterSummarizer::refresh);
}

void ClusterSummarizer::setWanted(bool wanted) {
    m_wanted = wanted;
    refresh();
}

ClusterSummarizer::Request ClusterSummarizer::wanted() const {
    const Moment& moment = m_playback->moment();
    const TableLook& look = m_explorer->look();
    if (!moment.frame() || !moment.frame()->labelledBy || look.subject != moment.run->subject) return {};
    if (!m_explorer->grouping() || (!m_wanted && !look.coloring)) return {};
    return {look.subject, moment.frame()->labelledBy, m_explorer->grouping(), moment.run.get()};
}

void ClusterSummarizer::refresh() {
    const Request request = wanted();
    if (request.subject != m_started.subject) {
        m_lane.cancel();
        m_started = {};
        m_summary = nullptr;
        Q_EMIT changed();
    }
    if (m_lane.busy() || request == m_started) return;
    m_started = request;
    m_lane.start([this, request, run = std::weak_ptr(m_playback->moment().run),
                  own = m_playback->engine().worker().owner()](Job& job) {
        auto summary = std::make_unique<ClusterSummary>(
            ClusterSummary{run, request.subject, request.labelledBy, request.grouping});
        const int clusters = request.labelledBy->labelCount(); // Noise is summarized as one more group.
        const Labels labels = request.labelledBy->rowLabels(request.subject->points(), job.pacer);
        const CrossTable& table =
            summary->crossTable.emplace(labels, clusters, widened(request.grouping->labels),
                                        static_cast<int>(request.grouping->names.size()), job.pacer);
        summary->agreement = table.adjustedRandIndex();
        job.reply([this, made = own(std::move(summary))] {
            m_summary = made;
            Q_EMIT changed();
        });
    });
}

} // namespace lloyd
