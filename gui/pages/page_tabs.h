#pragma once

#include "gui/pages/page.h"

#include <QTabWidget>

namespace lloyd {

/// The middle of the window: a tab for each page that applies to the run on show.
class PageTabs : public QTabWidget {
    Q_OBJECT
public:
    /// Takes ownership of the pages. The first must apply to every run.
    PageTabs(PageContext& context, std::vector<Page*> pages);

    const std::vector<Page*>& pages() const { return m_pages; }
    Page& page() const { return *m_pages[currentIndex()]; }
    SideBySide& timeline() const { return m_context->timeline; }

    /// Gives the keyboard to the current page's picture.
    void focusView() const;

private:
    void showApplicablePages();
    void showOpenedResult();

    PageContext* m_context;
    std::vector<Page*> m_pages;
};

} // namespace lloyd
