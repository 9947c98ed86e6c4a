#include "app/explore/table_explorer.h"

#include "app/tables/table_words.h"
#include "compute/maps/principal_components.h"

#include <numeric>

namespace lloyd {
namespace {

/// Returns the default axes: a map for latitude and longitude, the columns themselves if there are at most three, and
/// otherwise the first two principal components.
AxisChoice firstChoice(const Subject& subject) {
    if (const Table* table = subject.tableFile(); table && table->preparation.origin && table->used.size() == 2)
        return {false, table->codingOf(0).form == Coding::Form::Longitude ? std::vector{0, 1} : std::vector{1, 0}};
    const std::size_t columns = subject.info.columns;
    AxisChoice choice{columns > 3, std::vector<int>(columns > 3 ? 2 : columns)};
    std::iota(choice.indices.begin(), choice.indices.end(), 0);
    return choice;
}

} // namespace

TableExplorer::TableExplorer(const Playback& playback)
    : m_engine(&playback.engine()),
      m_analysing(m_engine->worker(), Priority::Foreground, std::bind_front(&TableExplorer::ended, this)),
      m_reading(m_engine->worker(), Priority::Foreground, std::bind_front(&TableExplorer::ended, this)) {
    connect(&playback, &Playback::runReplaced, this, [this, &playback] { adopt(playback.run()->subject); });
}

void TableExplorer::adopt(const std::shared_ptr<const Subject>& subject) {
    const Table* before = m_look.subject ? m_look.subject->tableFile() : nullptr;
    if (subject->tableFile() == before) {
        if (before && std::exchange(m_look.subject, subject) != subject) Q_EMIT changed(); // Only the backend changed.
        return;
    }
    m_analysing.cancel();
    m_reading.cancel();
    m_components = nullptr;
    if (!before || !sameRows(*m_look.subject, *subject)) {
        m_look = {};
        m_grouping = nullptr;
        m_suggested = false;
        m_choice = firstChoice(*subject);
    }
    if (subject->tableFile()) {
        m_look.subject = subject;
        showAxes();
    }
    Q_EMIT tableReplaced();
    ended({});
}

void TableExplorer::chooseAxes(const AxisChoice& choice) {
    if (!m_look.subject || std::exchange(m_choice, choice) == choice) return;
    showAxes();
    ended({});
}

void TableExplorer::showAxes() {
    const Subject& subject = *m_look.subject;
    m_look.space = std::make_shared<const PlotSpace>(m_choice.components && m_components
                                                         ? componentAxes(subject, *m_components, m_choice.indices)
                                                         : columnAxes(subject, m_choice.indices));
    if (!m_choice.components || m_components || m_analysing.busy()) return;
    m_analysing.start([this, source = m_look.subject](Job& job) {
        auto found = std::make_shared<const PrincipalComponents>(principalComponents(*source->dataset(), job.pacer));
        job.reply([this, found] {
            m_components = found;
            if (m_choice.components) showAxes();
        });
    });
}

void TableExplorer::groupBy(std::size_t column, bool coloring) {
    m_reading.start([this, column, coloring, subject = m_look.subject, known = m_grouping](Job& job) {
        const Table& table = *subject->tableFile();
        const auto grouping = known && known->column == column ? known : groupingOf(table, column, job.pacer);
        if (!grouping)
            throw Error("The column \"" + columnTitle(table.columns, column).toStdString() + "\" has more than " +
                        std::to_string(Grouping::mostGroups) + " different values. Choose one that names groups.");
        job.reply([this, grouping, coloring] {
            m_grouping = grouping;
            if (coloring || m_look.coloring) m_look.coloring = grouping;
        });
    });
    Q_EMIT activityChanged();
}

void TableExplorer::suggestGrouping() {
    if (!m_look.subject || m_grouping || m_reading.busy() || std::exchange(m_suggested, true)) return;
    m_reading.start([this, subject = m_look.subject](Job& job) {
        constexpr std::size_t mostTries = 4; // Each may be a pass over the file.
        const Table& table = *subject->tableFile();
        const std::vector<std::size_t> columns = groupingColumns(table);
        for (const std::size_t column : std::span(columns).first(std::min(columns.size(), mostTries))) {
            const auto grouping = groupingOf(table, column, job.pacer);
            const auto groups = static_cast<std::size_t>(grouping ? grouping->names.size() : 0);
            if (groups > 1 && 2 * groups <= subject->info.rows)
                return job.reply([this, grouping] { m_grouping = grouping; });
        }
    });
    Q_EMIT activityChanged();
}

void TableExplorer::colorByCluster() {
    m_reading.cancel();
    m_look.coloring = nullptr;
    ended({});
}

void TableExplorer::ungroup() {
    m_grouping = nullptr;
    colorByCluster();
}

std::optional<Activity> TableExplorer::activity() const {
    if (m_analysing.busy()) return Activity{"Finding the principal components", m_analysing.progress().fraction};
    if (m_reading.busy()) return Activity{"Reading the column", m_reading.progress().fraction};
    return std::nullopt;
}

void TableExplorer::cancel() {
    if (!activity()) return;
    m_analysing.cancel();
    m_reading.cancel();
    ended({});
}

void TableExplorer::ended(const std::exception_ptr& failure) {
    m_engine->report(failure);
    if (!m_components && !m_analysing.busy()) m_choice.components = false; // The plot falls back to columns.
    Q_EMIT changed();
    Q_EMIT activityChanged();
}

} // namespace lloyd
