#pragma once

#include "gui/pages/page.h"

class QLabel;
class QTableView;

namespace lloyd {

class CrossTableModel;
class ProfileModel;

/// Shows each cluster's profile in the table's own units, above a cross-table of the clusters and the groups of another
/// column. Nothing is computed for the page while it is hidden.
class ProfilesPage : public Page {
    Q_OBJECT
public:
    explicit ProfilesPage(PageContext& context);

    bool appliesTo(const Run* run) const override { return run && run->subject->tableFile(); }

private:
    void showSummary();
    void fitTables();
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    TableExplorer* m_explorer;
    ClusterSummarizer* m_summarizer;
    ProfileModel* m_profiles;
    CrossTableModel* m_counts;
    QTableView *m_profileView, *m_countView;
    QLabel *m_key, *m_agreement;
};

} // namespace lloyd
