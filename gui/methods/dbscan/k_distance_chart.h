#pragma once

#include "gui/widgets/steering_chart.h"

#include <optional>

namespace lloyd {

class Document;

namespace dbscan {
struct Scan;
}

/// The k-distance curve of the document's run of DBSCAN, with a line at ε that the pointer and the arrow keys move.
class KDistanceChart : public SteeringChart {
public:
    explicit KDistanceChart(Document& document);

    QSize minimumSizeHint() const override;

private:
    struct Plot;

    void paintEvent(QPaintEvent* event) override;
    void steer(int direction, bool far) override;
    void reset() override { ask(0); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    /// Null unless the document shows a run of DBSCAN that has frames.
    const dbscan::Scan* scan() const;

    /// Empty unless there is a curve to draw.
    std::optional<Plot> plot() const;

    /// The value last asked for, which is ahead of the run's during a drag. It needs a `scan`.
    double eps() const;
    void ask(double eps);
    QString reading() const;

    Document* m_document;
    std::optional<double> m_asked;
    bool m_dragging = false;
};

} // namespace lloyd
