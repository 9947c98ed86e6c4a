#pragma once

#include "app/render/point_finder.h"

#include <QWidget>

namespace lloyd {

class DisplayModel;
class ScatterView;

/// A transparent overlay on a view of a table's points. It rings the point under the mouse, and shows its row as the
/// file has it. Its accessible description is the same text.
class RowCard : public QWidget {
    Q_OBJECT
public:
    RowCard(ScatterView& view, const DisplayModel& display);

private:
    struct Line {
        QString name, value;
        bool plotted = false;
    };

    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void search();
    void dismiss();
    void showPoint(const std::optional<FoundPoint>& point);

    /// Returns as many of the file's columns as there is room for, always including the plotted ones.
    std::vector<std::size_t> listedColumns(const Table& table) const;
    std::vector<std::size_t> plottedColumns(const Table& table) const;

    ScatterView* m_view;
    const DisplayModel* m_display;
    PointFinder m_finder;
    std::optional<QPointF> m_pointer; ///< In the viewport, while the mouse rests over it.
    std::optional<FoundPoint> m_point;
    QString m_heading;
    std::vector<Line> m_lines;
};

} // namespace lloyd
