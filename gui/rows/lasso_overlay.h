#pragma once

#include <QPolygonF>
#include <QWidget>

#include <optional>

namespace lloyd {

class RowSelector;
class ScatterView;

/// Lies over a scatter view of a table. While it has a shape, a drag draws that and selects the rows within. It also
/// points out the row that is marked in the table.
class LassoOverlay : public QWidget {
    Q_OBJECT
public:
    enum class Shape { None, Lasso, Box };

    LassoOverlay(ScatterView& view, RowSelector& selector);

    Shape shape() const { return m_shape; }
    void setShape(Shape shape);

    /// Takes an input row.
    void mark(std::optional<std::size_t> row);

Q_SIGNALS:
    /// The right button was clicked without a drag, at a position in the viewport's coordinates.
    void menuWanted(QPointF position);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    QPointF positionOf(const QMouseEvent& event) const;
    QPolygonF outline() const;
    std::optional<QPointF> markedPosition() const;

    ScatterView* m_view;
    RowSelector* m_selector;
    Shape m_shape = Shape::None;
    QPolygonF m_path; ///< Where the pointer has been during this drag, in the viewport's coordinates.
    QPointF m_rightPress;
    std::optional<std::size_t> m_marked;
};

} // namespace lloyd
