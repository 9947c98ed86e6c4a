#include "gui/pages/page_tabs.h"

#include "gui/views/canvas.h"
#include "gui/widgets/result_picker.h"

#include <QTabBar>

namespace lloyd {

PageTabs::PageTabs(PageContext& context, std::vector<Page*> pages) : m_context(&context), m_pages(std::move(pages)) {
    setDocumentMode(true);
    tabBar()->setAccessibleName("Views");
    for (Page* each : m_pages) {
        setTabToolTip(addTab(each, QString(each->info().title).remove('&')), each->info().toolTip);
        connect(each, &Page::wanted, this, [this, each] { setCurrentWidget(each); });
        connect(each, &Page::resultOpened, this, &PageTabs::showOpenedResult);
    }
    connect(&context.document.playback(), &Playback::runReplaced, this, &PageTabs::showApplicablePages);
    showApplicablePages();
}

void PageTabs::showApplicablePages() {
    const Run* run = m_context->document.run();
    for (int index = 0; index < count(); ++index) {
        const bool applies = m_pages[index]->appliesTo(run), takesOver = m_pages[index]->info().takesOver;
        if (applies == isTabVisible(index)) continue;
        if (!applies && (takesOver || index == currentIndex())) setCurrentIndex(0);
        setTabVisible(index, applies);
        if (applies && takesOver) setCurrentIndex(index);
    }
}

void PageTabs::focusView() const {
    QWidget* view = page().canvas() ? static_cast<QWidget*>(page().canvas()) : page().findChild<ResultPicker*>();
    (view ? view : &page())->setFocus();
}

void PageTabs::showOpenedResult() {
    const auto last = std::ranges::find_if(m_pages.rbegin(), m_pages.rend(), &Page::showsResults);
    if (last != m_pages.rend()) setCurrentWidget(*last);
    focusView();
}

} // namespace lloyd
