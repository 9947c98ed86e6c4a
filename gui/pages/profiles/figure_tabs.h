#pragma once

#include "gui/pages/page_context.h"
#include "gui/pages/profiles/portraits_shown.h"

#include <QTabWidget>

class QLabel;
class QTableView;

namespace lloyd {

class CrossTableModel;
class ProfileModel;

/// The lower half of the Profiles page: every entry's figures in every column, and a cross-table of the clusters
/// against the groups of another column.
class FigureTabs : public QTabWidget {
public:
    explicit FigureTabs(PageContext& context);

    void showPortraits(const PortraitsShown& shown, const std::shared_ptr<const ClusterSummary>& summary);

private:
    void fitTables();
    void resizeEvent(QResizeEvent* event) override;

    ProfileModel* m_profiles;
    CrossTableModel* m_counts;
    QTableView *m_profileView, *m_countView;
    QLabel *m_key, *m_agreement;
};

} // namespace lloyd
