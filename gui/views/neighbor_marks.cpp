#include "gui/views/neighbor_marks.h"

#include "app/distances/metric_names.h"
#include "app/io/number_text.h"
#include "gui/views/distance_words.h"

namespace lloyd {

void paintNeighborMarks(QPainter& painter, const Subject& subject, const Neighborhood& neighborhood,
                        const PlotSpace& space, const Viewport& viewport, const Theme& theme) {
    QPolygonF places;
    for (const auto& member : neighborhood.members) {
        Vec3 place = space.embedding ? Vec3() : space.place(member.point);
        if (space.embedding) space.placeRows(*space.embedding->coordinates, member.row, {&place, 1});
        places << viewport.projection.map(place);
    }
    const QRectF area(QPointF(), viewport.size);
    painter.save();
    painter.setClipRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(theme.paper, 3.5), QPen(QColor(selectionColor), 1.6)}) {
        painter.setPen(pen);
        for (const QPointF& place : places.sliced(1)) {
            painter.drawLine(places.first(), place);
            painter.drawEllipse(place, 5.5, 5.5);
        }
    }
    painter.setPen(QPen(theme.paper, 1.5));
    painter.setBrush(QColor(selectionColor));
    painter.drawEllipse(places.first(), 5, 5);
    const auto& own = neighborhood.members.front();
    paintBadge(painter, area, Qt::AlignLeft | Qt::AlignBottom,
               QString::fromStdString(titleOf(neighborhood.metric)) + ": the " +
                   formatCount(static_cast<double>(places.size() - 1)) + " nearest to " +
                   rowName(subject, own.row, own.color) +
                   (subject.info.columns > space.axes.size() ? ", in all columns" : ""),
               theme);
    painter.restore();
}

} // namespace lloyd
