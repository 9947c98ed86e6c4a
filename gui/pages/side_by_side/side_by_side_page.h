#pragma once

#include "app/playback/side_by_side.h"

#include <QStackedWidget>

class QLabel;

namespace lloyd {

class Canvas;
class DisplayModel;
class Document;

/// The pinned run and the current one under one camera, above both inertia curves; or, with no pin, how to make one.
class SideBySidePage : public QStackedWidget {
    Q_OBJECT
public:
    SideBySidePage(Document& document, const DisplayModel& display);

    SideBySide& timeline() { return m_timeline; }

    /// Gives the page with no pin its button.
    void offer(QAction* pin);

    /// The current run's view. The other moves with it.
    Canvas& canvas() const { return m_current.canvas(); }

private:
    struct Side {
        QLabel *heading, *position;
        QStackedWidget* views; ///< Of points, and of an image.

        Canvas& canvas() const;
    };

    Side makeSide(Document& document, const Playback& playback, const DisplayModel& display, const QString& name);
    void showRuns();
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    SideBySide m_timeline;
    Side m_pinned, m_current;
};

} // namespace lloyd
