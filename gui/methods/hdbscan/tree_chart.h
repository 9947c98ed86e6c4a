#pragma once

#include "gui/methods/hdbscan/tree_plot.h"
#include "gui/widgets/steering_chart.h"

#include <QPixmap>

#include <optional>

class QToolButton;

namespace lloyd {

class Document;

/// The condensed tree under the plot. It follows playback. Dragging in it, or pressing Up or Down, cuts the tree at one
/// level, and its button goes back to the automatic selection.
class TreeChart : public SteeringChart {
public:
    explicit TreeChart(Document& document);

    QSize minimumSizeHint() const override;

    /// The layout of the tree on show, if there is one to draw. `theme` must outlive it.
    std::optional<TreePlot> plot(const Theme& theme) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void steer(int direction, bool far) override;
    void reset() override { setLevel(0); }
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();
    QString reading() const;

    /// The tree without its level. It is kept, since the level follows the pointer faster than results come.
    const QPixmap& treePicture(const TreePlot& tree);

    /// The latest level that the user asked for, or 0 for the automatic selection.
    double level() const;
    void setLevel(double distance);

    Document* m_document;
    QToolButton* m_automatic;
    QPixmap m_picture;             ///< Null if it is out of date.
    std::optional<double> m_asked; ///< A level whose run has not ended yet.
};

} // namespace lloyd
