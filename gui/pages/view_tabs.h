#pragma once

#include <QTabWidget>

namespace lloyd {

class Canvas;
class DisplayModel;
class DistancesPage;
class ImageView;
class ScatterView;
class Document;
class SideBySide;
class SideBySidePage;
class StreamsPage;
class SurveyPage;
class TableExplorer;

/// The middle of the window: a tab for each view that applies to the data.
class ViewTabs : public QTabWidget {
    Q_OBJECT
public:
    enum Tab { PointsTab, ImageTab, SideBySideTab, SeedsTab, ChooseKTab, ProfilesTab, DistancesTab, StreamsTab };

    ViewTabs(Document& document, DisplayModel& display);

    /// The visible view that has the focus, or else the tab's main one.
    Canvas& activeCanvas() const;

    /// Gives the keys to the tab's picture.
    void focusView() const;
    ImageView& imageView() const { return *m_image; }
    ScatterView& pointsView() const { return *m_points; }
    ScatterView& cloudView() const { return *m_cloud; }
    TableExplorer& explorer() const { return *m_explorer; }

    /// Puts a widget at the foot of the Image tab, and takes it over.
    void addUnderPalette(QWidget* bar);

    /// Shows the image at one of its pixels to one of the screen.
    void showActualPixels();

    /// Whether the tab is one that follows playback, and so has a canvas.
    bool showsPlayback() const;

    /// Whether the tab is about the run on show, and not about many runs or about streams.
    bool followsRun() const;

    /// The tab's content without its controls.
    QWidget& figure() const;

    DistancesPage& distances() const { return *m_distances; }
    StreamsPage& streams() const { return *m_streams; }
    SideBySidePage& sideBySide() const { return *m_sideBySide; }
    SideBySide& timeline() const;

    /// Shows the tab of a survey, and starts that afresh.
    void startSurvey(Tab tab);

private:
    void showOpenedResult();
    void addTableViews(Document& document, DisplayModel& display);

    ScatterView* m_points;
    ImageView* m_image;
    ScatterView* m_cloud;
    SideBySidePage* m_sideBySide;
    DistancesPage* m_distances;
    StreamsPage* m_streams;
    TableExplorer* m_explorer = nullptr;
};

} // namespace lloyd
