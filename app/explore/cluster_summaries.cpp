#include "app/explore/cluster_summaries.h"

#include "app/subjects/mapped_rows.h"

#include <cmath>

namespace lloyd {
namespace {

/// Makes the features of a clustered row into the values of its file, with NaN where a gap was filled.
void restoreRow(const Table& table, std::size_t row, double* values) {
    const FeatureMap& features = table.features;
    const Preparation& preparation = table.preparation;
    for (std::size_t j = 0; j < features.size(); ++j) values[j] = preparation.scaling.original(j, values[j]);
    if (features.isPlain() && !table.filledGaps) return;
    features.decode(values);
    const std::size_t firstCell = table.rowMap.inputRow(row) * table.used.size();
    for (std::size_t j = 0; j < features.userColumns(); ++j) {
        const Coding::Form form = table.codingOf(j).form;
        if (form == Coding::Form::Levels || form == Coding::Form::Boolean) values[j] = std::round(values[j]);
        // The mean of 179° and -179° is 180°.
        if (form == Coding::Form::Longitude && preparation.origin)
            values[j] -= 360 * std::round((values[j] - preparation.origin->longitude) / 360);
        if (table.filledGaps && (*table.filledGaps)[firstCell + features[j].coding]) values[j] = NAN;
    }
}

/// The rows that are clustered, in the units of their file.
RowSource originalRows(const Subject& subject) {
    const Table& table = *subject.tableFile();
    const Dataset& rows = featureRows(subject);
    const auto read = [&info = rows.info(), &table, points = rows.view()](std::size_t first, std::size_t count,
                                                                          double* out) {
        const double unit = std::ldexp(1.0, -info.units.exponent);
        std::vector<double> values(info.columns);
        for (std::size_t row = first; row < first + count; ++row) {
            for (int j = 0; j < points.columns; ++j) values[j] = info.units.shift[j] + unit * points.at(row, j);
            restoreRow(table, row, values.data());
            out = std::copy_n(values.begin(), table.features.userColumns(), out);
        }
    };
    return {subject.info.rows, table.features.userColumns(), read};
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
    if (!moment.frame() || !moment.frame()->labelledBy || look.subject != moment.run->subject) return {};
    if (!m_profilesWanted && !look.coloring) return {};
    return {look.subject, moment.frame()->labelledBy, m_explorer->grouping(), m_profilesWanted, moment.run.get()};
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
        if (request.grouping) {
            summary->crossTable.emplace(labels, clusters, widened(request.grouping->labels),
                                        static_cast<int>(request.grouping->names.size()), job.pacer);
            summary->agreement = summary->crossTable->adjustedRandIndex();
        }
        if (request.profile) summary->profile = profileOf(originalRows(*request.subject), labels, clusters, job.pacer);
        job.reply([this, made = own(std::move(summary))] {
            m_summary = made;
            Q_EMIT changed();
        });
    });
}

} // namespace lloyd
