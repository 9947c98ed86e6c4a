#include "app/explore/profiler.h"

#include "app/document/document.h"
#include "app/portrait/suggested_names.h"
#include "app/subjects/row_pictures.h"

namespace lloyd {

/// Only the worker uses the store.
struct Profiler::Columns {
    static constexpr std::size_t keptBytes = 1'024'000'000;

    std::shared_ptr<const Subject> subject;
    ColumnStore store{*subject->tableFile(), keptBytes};
};

Profiler::Profiler(Document& document)
    : LaneTask(document.engine(), Priority::Foreground, std::bind_front(&Engine::report, &document.engine())),
      m_document(&document) {
    connect(&document.playback(), &Playback::frameChanged, this, &Profiler::refresh);
    connect(&document, &Document::annotationsChanged, this, &Profiler::refresh);
    connect(&document, &Document::activityChanged, this, &Profiler::refresh);
    connect(&document, &Document::requested, this, [this] { m_stopped = false; });
    document.watch(*this);
}

void Profiler::setWanted(bool wanted) {
    m_wanted = wanted;
    m_stopped = false;
    refresh();
}

void Profiler::setPictures(std::shared_ptr<const RowPictures> pictures) {
    if (pictures == m_pictures) return;
    m_pictures = std::move(pictures);
    m_startedClusters = nullptr;
    refresh();
}

void Profiler::cancel() {
    if (!busy()) return;
    m_stopped = true;
    m_startedClusters = nullptr;
    m_startedSelection = {};
    LaneTask::cancel();
}

void Profiler::refresh() {
    const Moment& moment = m_document->playback().moment();
    const bool shows = m_wanted && moment.frame() && moment.run->subject->tableFile();
    const std::shared_ptr<const Subject> subject = shows ? moment.run->subject : nullptr;
    if (subject != (m_columns ? m_columns->subject : nullptr)) {
        m_columns = shows ? engine().worker().owner()(std::make_unique<Columns>(subject)) : nullptr;
        m_startedClusters = nullptr;
        m_startedSelection = {};
        m_clusters = nullptr;
        m_selection = nullptr;
        LaneTask::cancel();
        Q_EMIT changed();
    }
    if (!shows) return;
    const std::shared_ptr<const Clusters>& labelledBy = moment.frame()->labelledBy;
    const RowSet& selection = m_document->annotations().selection;
    if (busy()) return;
    if ((m_clusters && !labelledBy) || (m_selection && selection.empty())) {
        if (!labelledBy) m_clusters = nullptr;
        if (selection.empty()) m_selection = nullptr;
        Q_EMIT changed();
    }
    if (m_stopped) return;
    // Portraying each step of a large table would hold up the run that makes them.
    const bool waits = moment.run->growing && subject->info.rows * subject->tableFile()->columns.size() > 2'000'000;
    if (!waits && std::exchange(m_startedClusters, labelledBy) != labelledBy && labelledBy)
        portrayClusters();
    else if (std::exchange(m_startedSelection, selection) != selection && !selection.empty())
        portraySelection();
}

void Profiler::portrayClusters() {
    startJob("Profiling the clusters", [this, columns = m_columns, clusters = m_startedClusters, pictures = m_pictures,
                                        own = engine().worker().owner()](Job& job) {
        const Partition partition = clusters->partition(columns->subject->points(), job.pacer);
        auto made = std::make_unique<ClusterPortraits>(
            clusters, portraitOf(columns->store, partition, clusters->hasNoise, job.pacer));
        made->suggestedNames = suggestNames(columns->store.table(), made->portrait, clusters->count(), job.pacer);
        if (pictures) made->pictures = pictures->ofClusters(*columns->subject, partition, job.pacer);
        job.reply([this, shared = own(std::move(made))] {
            m_clusters = shared;
            Q_EMIT changed();
        });
    });
}

void Profiler::portraySelection() {
    startJob("Profiling the selection", [this, columns = m_columns, rows = m_startedSelection](Job& job) {
        job.reply([this, made = std::make_shared<const Portrait>(portraitOf(columns->store, rows, job.pacer))] {
            m_selection = made;
            Q_EMIT changed();
        });
    });
}

} // namespace lloyd
