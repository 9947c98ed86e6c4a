#pragma once

#include "app/jobs/task.h"
#include "app/jobs/worker.h"
#include "app/rows/row_list.h"

#include <QTimer>

namespace lloyd {

class Document;
class NeighborFinder;

/// Keeps a list of the shown table's rows, and the cells of those that are in view. Both are made on the worker, and
/// only while the browser is active.
class RowBrowser : public Task {
    Q_OBJECT
public:
    RowBrowser(Document& document, const NeighborFinder& neighbors);

    void setActive(bool active);

    /// The view stays for as long as the same file is open.
    const RowView& view() const { return m_view; }
    void setView(const RowView& view);

    /// Asks for a page of `count` rows from the position `first` on.
    void setWindow(std::size_t first, std::size_t count);

    /// The latest page and its list, which may answer earlier requests. Null until there is one.
    const std::shared_ptr<const RowPage>& page() const { return m_page; }

    /// Calls `use` once the list is up to date, unless another call comes first.
    void whenListed(std::function<void(const RowList&)> use);

    /// Finds a row's position, and emits `located`. A filter or a search that hides the row is lifted.
    void locate(std::size_t inputRow);

    /// Only searching, sorting and finding examples count, so that playback does not make the progress bar flicker.
    std::optional<Activity> activity() const override;

    /// Goes back to the view that is listed.
    void cancel() override;

Q_SIGNALS:
    void viewChanged();
    void pageChanged();
    void located(std::size_t position);

private:
    RowList::Request wanted() const;
    RowFilter widestFilter() const;
    void adoptSubject();
    void followFrame();
    void list();
    void giveUp();
    void readPage();

    Document* m_document;
    const NeighborFinder* m_neighbors;
    bool m_active = false;
    RowView m_view;
    std::shared_ptr<const Subject> m_subject;
    std::shared_ptr<const Clusters> m_clusters;
    RowList::Request m_started;
    std::shared_ptr<const RowList> m_list;
    std::function<void(const RowList&)> m_whenListed;
    std::size_t m_first = 0, m_count = 0;
    bool m_pageWanted = false;
    std::shared_ptr<const RowPage> m_page;
    QTimer m_calm; ///< Keeps a large table from being labelled for each frame that flies by.
    Lane m_listing, m_paging, m_locating;
};

} // namespace lloyd
