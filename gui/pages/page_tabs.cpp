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
        m_offered << each->info().id;
        connect(each, &Page::wanted, this, [this, each] { setCurrentWidget(each); });
        connect(each, &Page::resultOpened, this, &PageTabs::showOpenedResult);
    }
    connect(&context.document.playback(), &Playback::runReplaced, this, &PageTabs::followRun);
    connect(this, &QTabWidget::currentChanged, this, [this](int index) {
        ignoreHiddenPages();
        if (isTabVisible(index)) return;
        m_visited << &page();
        showTabs();
    });
    followRun();
    ignoreHiddenPages();
}

void PageTabs::ignoreHiddenPages() {
    for (Page* each : m_pages) {
        const QSizePolicy::Policy policy = each == &page() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        each->setSizePolicy(policy, policy);
    }
    updateGeometry();
}

void PageTabs::offer(const QStringList& ids) {
    m_offered = ids;
    m_visited = {&page()};
    showTabs();
}

void PageTabs::leaveUnofferedPage() {
    if (m_offered.contains(page().info().id)) return;
    const auto best = std::ranges::find_if(m_applicable, [](const Page* each) { return each->info().takesOver; });
    setCurrentWidget(best == m_applicable.end() ? m_pages.front() : *best);
    offer(m_offered);
}

void PageTabs::followRun() {
    const QList<Page*> before = std::exchange(m_applicable, {});
    for (Page* each : m_pages)
        if (each->appliesTo(m_context->document.run())) m_applicable << each;
    for (Page* each : m_pages) {
        const bool applies = m_applicable.contains(each), takesOver = each->info().takesOver;
        if (applies == before.contains(each)) continue;
        if (!applies && (takesOver || each == &page())) setCurrentIndex(0);
        if (applies && takesOver) setCurrentWidget(each);
    }
    showTabs();
}

void PageTabs::showTabs() {
    for (int index = 0; Page * each : m_pages) {
        const bool offered = m_offered.contains(each->info().id) || m_visited.contains(each);
        const bool visible = each == &page() || (offered && m_applicable.contains(each));
        if (visible != isTabVisible(index)) setTabVisible(index, visible);
        ++index;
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
