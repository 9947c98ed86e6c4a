#pragma once

#include "gui/paint/theme.h"

#include <QRectF>

#include <optional>
#include <vector>

class QPainter;

namespace lloyd {

/// What is written on a cluster in a plot.
struct ClusterLabel {
    int number = 0, id = 0;
    QPointF position;
    QColor color;
    QString name = {};
    /// Whether a centre's pin stands at `position`. The label then only adds the name beside it.
    bool pinned = false;
};

/// Lays labels out in a viewport so that none covers another. Where there is no room, earlier labels win. A pin that an
/// earlier one covers gets its number again, on a stem.
class ClusterLabels {
public:
    ClusterLabels(const std::vector<ClusterLabel>& labels, QSize room, const Theme& theme);

    void paint(QPainter& painter) const;

    /// The cluster whose pin, number or name is at `position`.
    std::optional<ClusterLabel> at(QPointF position) const;

private:
    struct Placed {
        ClusterLabel label;
        QRectF mark;       ///< The pin or the number.
        bool stemmed;      ///< Whether `mark` is a number that stands off from the label's position.
        QRectF plate = {}; ///< The name's. Empty if it has none, or if there is no room.
    };

    bool isFree(const QRectF& area) const;
    void placeOnStem(const ClusterLabel& label, const QRectF& bounds);
    void placeName(Placed& placed, const QRectF& bounds) const;

    Theme m_theme;
    QFont m_font;
    std::vector<Placed> m_placed;
};

} // namespace lloyd
