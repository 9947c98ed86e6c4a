#pragma once

#include "app/rows/row_browser.h"
#include "app/rows/row_selector.h"
#include "app/runs/annotations.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;
class QStringListModel;

namespace lloyd {

class DisplayModel;
class RowTable;

/// The table of a document's rows, under a bar that filters and searches them. It does no work while it is hidden.
class RowsPane : public QWidget {
public:
    RowsPane(Document& document, const DisplayModel& display, NeighborFinder& neighbors);
    ~RowsPane() override;

    RowSelector& selector() { return m_selector; }
    RowTable& table() const { return *m_table; }

    /// Lists these rows in their own order, and drops any search.
    void list(RowFilter filter, std::optional<int> cluster = {});
    void selectListed(Combine how);
    void focusSearch();

private:
    void showEvent(QShowEvent*) override { m_browser.setActive(true); }
    void hideEvent(QHideEvent*) override { m_browser.setActive(false); }

    QWidget* makeBar();
    void takeSearch();
    void showView();
    void showClusters();

    Document* m_document;
    const DisplayModel* m_display;
    NeighborFinder* m_neighbors;
    RowBrowser m_browser;
    RowSelector m_selector;
    RowTable* m_table;
    QComboBox *m_filter, *m_cluster;
    QStringListModel* m_clusterNames;
    QSpinBox* m_neighborCount;
    QLineEdit* m_search;
    QLabel* m_count;
    QTimer m_typing;

    /// What `m_clusterNames` was made from.
    struct Named {
        std::vector<int> ids = {};
        bool noise = false;
        ClusterStyles styles = {};

        bool operator==(const Named&) const = default;
    };
    Named m_named;
};

} // namespace lloyd
