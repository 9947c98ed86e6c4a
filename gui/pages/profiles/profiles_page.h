#pragma once

#include <QWidget>

class QLabel;
class QTableView;

namespace lloyd {

class ClusterSummarizer;
class CrossTableModel;
class ProfileModel;
class TableExplorer;

/// What each cluster of the frame on show is like in the table's own units, above how the clusters meet the groups of
/// another column. Nothing is computed for it while it is hidden.
class ProfilesPage : public QWidget {
    Q_OBJECT
public:
    ProfilesPage(TableExplorer& explorer, ClusterSummarizer& summarizer);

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
