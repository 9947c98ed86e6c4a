#pragma once

#include "gui/pages/page.h"

#include <QTabWidget>

namespace lloyd {

/// The middle of the window: a tab for each page that is offered and applies to the run on show. A page that is not
/// offered gets its tab when it is made the current one.
class PageTabs : public QTabWidget {
    Q_OBJECT
public:
    /// Takes ownership of the pages. The first must apply to every run.
    PageTabs(PageContext& context, std::vector<Page*> pages);

    const std::vector<Page*>& pages() const { return m_pages; }
    Page& page() const { return *m_pages[currentIndex()]; }
    SideBySide& timeline() const { return m_context->timeline; }

    /// Offers the pages with these ids. The current page keeps its tab in any case.
    void offer(const QStringList& ids);

    /// Goes to the page that suits the data best, unless the current one is offered.
    void leaveUnofferedPage();

    /// Gives the keyboard to the current page's picture.
    void focusView() const;

private:
    /// Lets only the current page ask for room.
    void ignoreHiddenPages();
    void followRun();
    void showTabs();
    void showOpenedResult();

    PageContext* m_context;
    std::vector<Page*> m_pages;
    QList<Page*> m_applicable;
    QStringList m_offered;
    QList<Page*> m_visited; ///< The pages that have been current since the offer.
};

} // namespace lloyd
