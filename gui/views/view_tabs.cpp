#include "gui/views/view_tabs.h"

#include "app/session/session.h"
#include "gui/views/image_view.h"
#include "gui/views/palette_strip.h"
#include "gui/views/scatter_view.h"

#include <QBoxLayout>
#include <QSplitter>

namespace lloyd {

ViewTabs::ViewTabs(Session& session, const DisplayModel& display)
    : m_points(new ScatterView(session.engine(), session.playback(), display)),
      m_image(new ImageView(session.engine(), session.playback(), display)),
      m_cloud(new ScatterView(session.engine(), session.playback(), display)) {
    m_points->setAccessibleName("Points");
    m_image->setAccessibleName("Image");
    m_cloud->setAccessibleName("Colour cloud");

    auto* splitter = new QSplitter;
    splitter->addWidget(m_image);
    splitter->addWidget(m_cloud);
    splitter->setCollapsible(0, false);
    splitter->setSizes({6400, 3600}); // Only their ratio counts.
    auto* imagePage = new QWidget;
    auto* layout = new QVBoxLayout(imagePage);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(splitter, 1);
    layout->addWidget(new PaletteStrip(session.playback(), display));

    setDocumentMode(true);
    insertTab(PointsTab, m_points, "Points");
    insertTab(ImageTab, imagePage, "Image");
    setTabVisible(ImageTab, false);
    connect(&session.playback(), &Playback::runReplaced, this, [this, &session] {
        const bool image = session.run()->data->image() != nullptr;
        if (image == isTabVisible(ImageTab)) return;
        setTabVisible(ImageTab, image);
        setCurrentIndex(image ? ImageTab : PointsTab);
    });
}

Canvas& ViewTabs::activeCanvas() const {
    if (currentIndex() == PointsTab) return *m_points;
    return m_cloud->hasFocus() ? *m_cloud : *m_image;
}

void ViewTabs::showActualPixels() {
    setCurrentIndex(ImageTab);
    m_image->showActualPixels();
}

} // namespace lloyd
