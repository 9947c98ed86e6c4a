#pragma once

#include <QTabWidget>

namespace lloyd {

class Canvas;
class DisplayModel;
class ImageView;
class Session;

/// The middle of the window: a tab for each view that applies to the data.
class ViewTabs : public QTabWidget {
    Q_OBJECT
public:
    enum Tab { PointsTab, ImageTab };

    ViewTabs(Session& session, const DisplayModel& display);

    /// The visible view that has the focus, or else the tab's main one.
    Canvas& activeCanvas() const;

    /// Shows the image at one of its pixels to one of the screen.
    void showActualPixels();

private:
    Canvas* m_points;
    ImageView* m_image;
    Canvas* m_cloud;
};

} // namespace lloyd
