#pragma once

#include "gui/methods/agglomerative/dendrogram.h"
#include "gui/widgets/steering_chart.h"

#include <optional>

namespace lloyd {

class Document;

namespace agglomerative {
class Cut;
}

/// The dendrogram under the plot. It follows playback, and dragging its cut, or pressing Up or Down, changes k.
class DendrogramChart : public SteeringChart {
public:
    explicit DendrogramChart(Document& document);

    QSize minimumSizeHint() const override;

    /// The position of a height in the widget, or nothing if there is no tree to show.
    std::optional<double> yOf(double height) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void steer(int direction, bool far) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// What stays fixed during a drag, and the height that the pointer was last at.
    struct Drag {
        std::size_t leaves;
        double height;
    };

    /// The cut of the frame on show, or null if that is not of this method.
    const agglomerative::Cut* shownCut() const;

    /// These need a `shownCut`.
    std::size_t k() const;
    std::size_t leaves(const Theme& theme) const;
    std::optional<Dendrogram> dendrogram(const Theme& theme) const;
    void cutInto(std::ptrdiff_t count);

    QString reading() const;

    Document* m_document;
    std::optional<Drag> m_drag;
    std::optional<std::size_t> m_asked; ///< The k that was last asked for, until its run has ended.
};

} // namespace lloyd
