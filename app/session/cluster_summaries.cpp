#include "app/session/cluster_summaries.h"

#include "app/session/data_labels.h"

#include <cmath>

namespace lloyd {
namespace {

/// The rows as they are clustered, in the units of their file.
RowSource originalRows(const Data& data) {
    const auto read = [&info = data.info, &scaling = data.tableFile()->scaling,
                       points = data.table()->dataset->view()](std::size_t first, std::size_t count, double* out) {
        const double unit = std::ldexp(1.0, -info.units.exponent);
        for (std::size_t j = 0; j < info.columns; ++j) {
            const float* values = points.column(static_cast<int>(j)) + first;
            for (std::size_t i = 0; i < count; ++i)
                out[i * info.columns + j] = scaling.original(j, info.units.shift[j] + unit * values[i]);
        }
    };
    return {data.info.rows, data.info.columns, read};
}

} // namespace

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

void ClusterSummarizer::setProfilesWanted(bool wanted) {
    m_profilesWanted = wanted;
    refresh();
}

ClusterSummarizer::Request ClusterSummarizer::wanted() const {
    const Moment& moment = m_playback->moment();
    const TableLook& look = m_explorer->look();
    if (!moment.frame() || !moment.frame()->labelledBy || look.data != moment.run->data) return {};
    if (!m_profilesWanted && !look.coloring) return {};
    return {look.data, moment.frame()->labelledBy, m_explorer->grouping(), m_profilesWanted, moment.run.get()};
}

void ClusterSummarizer::refresh() {
    const Request request = wanted();
    if (request.data != m_started.data) {
        m_lane.cancel();
        m_started = {};
        m_summary = nullptr;
        Q_EMIT changed();
    }
    if (m_lane.busy() || request == m_started) return;
    m_started = request;
    m_lane.start([this, request, run = std::weak_ptr(m_playback->moment().run),
                  own = m_playback->engine().worker().owner()](Job& job) {
        auto summary =
            std::make_unique<ClusterSummary>(ClusterSummary{run, request.data, request.labelledBy, request.grouping});
        const int clusters = request.labelledBy->count();
        const Labels labels = labelsOf(*request.data, *request.labelledBy, job.pacer);
        if (request.grouping) {
            summary->crossTable.emplace(labels, clusters, widened(request.grouping->labels),
                                        static_cast<int>(request.grouping->names.size()), job.pacer);
            summary->agreement = summary->crossTable->adjustedRandIndex();
        }
        if (request.profile) summary->profile = profileOf(originalRows(*request.data), labels, clusters, job.pacer);
        job.reply([this, made = own(std::move(summary))] {
            m_summary = made;
            Q_EMIT changed();
        });
    });
}

} // namespace lloyd
