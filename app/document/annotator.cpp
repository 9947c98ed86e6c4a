#include "app/document/annotator.h"

#include "app/runs/cluster_matching.h"
#include "app/runs/cluster_names.h"
#include "app/tables/row_sets.h"

namespace lloyd {
namespace {

/// Whether row numbers mean the same in both.
bool haveSameInput(const Subject& first, const Subject& second) {
    const Table *own = first.tableFile(), *other = second.tableFile();
    return own && other && first.modified == second.modified && own->rowMap.inputRows() == other->rowMap.inputRows();
}

QString droppedNote(const QStringList& names) {
    constexpr qsizetype most = 3;
    const QString more = names.size() > most ? QString(" and %1 more").arg(names.size() - most) : "";
    return "No cluster now has mostly the rows of “" + names.mid(0, most).join("”, “") + "”" + more +
           (names.size() == 1 ? ", so that name is not shown. Undo brings it back."
                              : ", so those names are not shown. Undo brings them back.");
}

} // namespace

Annotator::Annotator(Engine& engine)
    : m_lane(engine.worker(), Priority::Foreground, [this, &engine](const std::exception_ptr& failure) {
          if (!failure) return;
          showStyles();
          engine.report(failure);
      }) {}

Annotations Annotator::storedFor(const Run* run) const {
    return {m_shown.selection, run == m_run.get() ? m_styles : ClusterStyles()};
}

bool Annotator::adopt(const std::shared_ptr<const Run>& run, const Setup& setup, bool opened) {
    const bool valid =
        opened || !m_run || !m_run->subject->tableFile() || haveSameInput(*m_run->subject, *run->subject);
    if (opened || !valid || setup.parent != m_parent) m_named.reset();
    m_lane.cancel();
    m_run = run;
    m_parent = valid ? setup.parent : nullptr;
    const Table* table = run->subject->tableFile();
    const bool fits = table && endOf(setup.annotations.selection) <= table->rowMap.inputRows();
    m_shown = {valid && fits ? setup.annotations.selection : RowSet()};
    m_styles = valid ? setup.annotations.styles : ClusterStyles();
    m_settled = false;
    return valid;
}

void Annotator::settle() {
    if (m_settled || m_lane.busy() || !m_run->subject->tableFile()) return;
    m_styles.empty() && m_named ? carry(*m_named) : setStyles(m_styles);
}

void Annotator::carry(const NamedResult& named) {
    m_lane.start([this, named, subject = m_run->subject, result = m_run->frames.back().shown](Job& job) {
        const auto rowsOf = [&](const Subject& source, const Clusters& clusters) {
            return ClusteredRows{clusters.partition(source.points(), job.pacer), source.tableFile()->rowMap};
        };
        job.reply([this, named,
                   matches = matchClusters(rowsOf(*named.subject, *named.clusters), rowsOf(*subject, *result),
                                           job.pacer)] { takeMatches(named, matches); });
    });
}

void Annotator::takeMatches(const NamedResult& named, const std::vector<int>& matches) {
    QStringList dropped;
    for (const auto& [number, style] : named.styles) {
        if (matches[number] >= 0)
            m_styles[matches[number]] = style;
        else if (!style.name.isEmpty())
            dropped << style.name;
    }
    // Keeping the named result of another subject would keep a second copy of the table on the backend.
    named.subject == m_run->subject ? showStyles() : setStyles(m_styles);
    if (!dropped.isEmpty()) Q_EMIT noted(droppedNote(dropped));
}

void Annotator::select(const RowSet& selection) {
    if (std::exchange(m_shown.selection, selection) != selection) Q_EMIT changed();
}

void Annotator::setStyles(const ClusterStyles& byNumber) {
    m_styles = byNumber;
    m_named.reset();
    m_lane.cancel();
    if (!m_run->summary) return;
    const std::shared_ptr<const Clusters>& result = m_run->frames.back().shown;
    m_styles.erase(m_styles.lower_bound(result->count()), m_styles.end());
    if (!m_styles.empty()) m_named = {m_run->subject, result, m_styles};
    showStyles();
}

void Annotator::showStyles() {
    m_settled = true;
    m_shown.styles = stylesById(m_styles, *m_run->frames.back().shown);
    Q_EMIT changed();
}

} // namespace lloyd
