#include "gui/pages/view_tabs.h"

#include "app/document/document.h"
#include "app/explore/cluster_summaries.h"
#include "gui/pages/choose_k/choose_k_page.h"
#include "gui/pages/distances/distances_page.h"
#include "gui/pages/distances/matrix_view.h"
#include "gui/pages/image/palette_strip.h"
#include "gui/pages/points/axes_bar.h"
#include "gui/pages/points/row_card.h"
#include "gui/pages/profiles/profiles_page.h"
#include "gui/pages/seeds/seeds_page.h"
#include "gui/pages/side_by_side/side_by_side_page.h"
#include "gui/pages/streams/streams_page.h"
#include "gui/views/image_view.h"
#include "gui/views/point_selector.h"
#include "gui/views/scatter_view.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/result_picker.h"

#include <QSplitter>
#include <QTabBar>

namespace lloyd {

ViewTabs::ViewTabs(Document& document, DisplayModel& display)
    : m_points(new ScatterView(document.engine(), document.playback(), display)),
      m_image(new ImageView(document.engine(), document.playback(), display)),
      m_cloud(new ScatterView(document.engine(), document.playback(), display)),
      m_sideBySide(new SideBySidePage(document, display)),
      m_distances(new DistancesPage(document, display)),
      m_streams(new StreamsPage(document)) {
    m_points->setAccessibleName("Points");
    m_image->setAccessibleName("Image");
    m_cloud->setAccessibleName("Colour cloud");

    auto* splitter = new QSplitter;
    splitter->addWidget(m_image);
    splitter->addWidget(m_cloud);
    splitter->setCollapsible(0, false);
    splitter->setSizes({6400, 3600}); // Only their ratio counts.
    auto* imagePage = new QWidget;
    QVBoxLayout* layout = makeStack(imagePage);
    layout->addWidget(splitter, 1);
    layout->addWidget(new PaletteStrip(document.playback(), display));

    setDocumentMode(true);
    insertTab(PointsTab, new QWidget, "Points");
    makeStack(widget(PointsTab))->addWidget(m_points, 1);
    widget(PointsTab)->setFocusProxy(m_points);
    insertTab(ImageTab, imagePage, "Image");
    insertTab(SideBySideTab, m_sideBySide, "Side by Side");
    insertTab(SeedsTab, new SeedsPage(document), "Seeds");
    insertTab(ChooseKTab, new ChooseKPage(document), "Choose k");
    addTableViews(document, display);
    insertTab(DistancesTab, m_distances, "Distances");
    setTabToolTip(DistancesTab, "The distances between all pairs of points, and the silhouette plot.");
    insertTab(StreamsTab, m_streams, "Streams");
    setTabToolTip(StreamsTab, "How copies and kernels overlap on a GPU, and what keeps them from it.");
    for (ScatterView* view : {m_points, m_cloud}) new PointSelector(*view, m_distances->finder());
    setTabToolTip(SideBySideTab, "A pinned run and the current one, step for step.");
    setTabToolTip(SeedsTab, "How much the result depends on the start, over 100 seeds.");
    setTabToolTip(ChooseKTab, "Inertia and silhouette over a range of k.");
    tabBar()->setAccessibleName("Views");
    setTabVisible(ImageTab, false);
    for (const SurveyPage* page : findChildren<SurveyPage*>())
        connect(page, &SurveyPage::resultOpened, this, &ViewTabs::showOpenedResult);
    connect(&document.playback(), &Playback::runReplaced, this, [this, &document] {
        const bool image = document.run()->subject->image() != nullptr;
        if (image == isTabVisible(ImageTab)) return;
        setTabVisible(ImageTab, image);
        setCurrentIndex(image ? ImageTab : PointsTab);
    });
}

void ViewTabs::addTableViews(Document& document, DisplayModel& display) {
    auto* explorer = m_explorer = new TableExplorer(document.playback());
    auto* summarizer = new ClusterSummarizer(document.playback(), *explorer);
    document.watch(*explorer);
    connect(explorer, &TableExplorer::changed, &display,
            [explorer, &display] { display.set(&Display::table, std::make_shared<TableLook>(explorer->look())); });
    connect(summarizer, &ClusterSummarizer::changed, &display,
            [summarizer, &display] { display.set(&Display::summary, summarizer->summary()); });

    static_cast<QBoxLayout*>(widget(PointsTab)->layout())->insertWidget(0, new AxesBar(*explorer));
    new RowCard(*m_points, display);
    insertTab(ProfilesTab, new ProfilesPage(*explorer, *summarizer), "Profiles");
    setTabToolTip(ProfilesTab, "What each cluster is like, and how the clusters meet the groups of another column.");
    setTabVisible(ProfilesTab, false);
    connect(explorer, &TableExplorer::tableReplaced, this, [this, explorer] {
        const bool table = explorer->look().subject != nullptr;
        if (!table && currentIndex() == ProfilesTab) setCurrentIndex(PointsTab);
        setTabVisible(ProfilesTab, table);
    });
    // Last, so that they outlive the widgets.
    summarizer->setParent(this);
    explorer->setParent(this);
}

Canvas& ViewTabs::activeCanvas() const {
    if (currentIndex() == SideBySideTab) return m_sideBySide->canvas();
    if (currentIndex() == DistancesTab) return m_distances->matrix();
    if (currentIndex() != ImageTab) return *m_points;
    return m_cloud->hasFocus() ? static_cast<Canvas&>(*m_cloud) : *m_image;
}

void ViewTabs::focusView() const {
    QWidget* view =
        showsPlayback() ? static_cast<QWidget*>(&activeCanvas()) : currentWidget()->findChild<ResultPicker*>();
    (view ? view : currentWidget())->setFocus();
}

void ViewTabs::addUnderPalette(QWidget* bar) {
    widget(ImageTab)->layout()->addWidget(bar);
}

void ViewTabs::showActualPixels() {
    setCurrentIndex(ImageTab);
    m_image->showActualPixels();
}

bool ViewTabs::showsPlayback() const {
    if (currentIndex() == DistancesTab) return true;
    return currentIndex() == SideBySideTab ? timeline().hasPin() : currentIndex() < SideBySideTab;
}

bool ViewTabs::followsRun() const {
    return currentIndex() != SeedsTab && currentIndex() != ChooseKTab && currentIndex() != StreamsTab;
}

QWidget& ViewTabs::figure() const {
    if (currentIndex() == PointsTab) return *m_points;
    if (currentIndex() == DistancesTab) return m_distances->figure();
    if (currentIndex() == StreamsTab) return m_streams->figure();
    const auto* page = qobject_cast<SurveyPage*>(currentWidget());
    return page ? page->figure() : *currentWidget();
}

SideBySide& ViewTabs::timeline() const {
    return m_sideBySide->timeline();
}

void ViewTabs::startSurvey(Tab tab) {
    setCurrentIndex(tab);
    currentWidget()->setFocus();
    static_cast<SurveyPage*>(currentWidget())->start();
}

void ViewTabs::showOpenedResult() {
    const Tab single = isTabVisible(ImageTab) ? ImageTab : PointsTab;
    setCurrentIndex(timeline().hasPin() ? SideBySideTab : single);
    activeCanvas().setFocus();
}

} // namespace lloyd
