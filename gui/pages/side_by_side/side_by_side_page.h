#pragma once

#include "gui/pages/page.h"

#include <QStackedWidget>

class QLabel;

namespace lloyd {

/// The pinned run and the current one under one camera, above both inertia curves; or, with no pin, how to make one.
class SideBySidePage : public Page {
    Q_OBJECT
public:
    explicit SideBySidePage(PageContext& context);

    bool showsResults() const override { return m_timeline.hasPin(); }
    void addActions(Commands& commands) override;
    QWidget& figure() override { return *m_sheets; }

    /// The current run's view. The pinned run's moves with it.
    Canvas* canvas() const override { return m_timeline.hasPin() ? &m_current.canvas() : nullptr; }

private:
    struct Side {
        QLabel *heading, *position;
        QStackedWidget* views; ///< Of points, and of an image.

        Canvas& canvas() const;
    };

    Side makeSide(const Playback& playback, const QString& name);
    void showRuns();
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    SideBySide& m_timeline;
    QStackedWidget* m_sheets; ///< Holds the hint on how to pin, and the pair of runs.
    Side m_pinned, m_current;
};

} // namespace lloyd
