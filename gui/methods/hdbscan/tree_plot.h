#pragma once

#include "gui/paint/theme.h"

#include <QRectF>

#include <functional>

class QPainter;

namespace lloyd {

namespace hdbscan {
class TreeClusters;
struct TreeOutline;
} // namespace hdbscan

struct PointsInfo;

/// The condensed tree laid out in a rectangle, with distance upwards on a logarithmic axis.
class TreePlot {
public:
    /// `outline` must have limbs. It and `theme` must outlive the plot.
    TreePlot(const hdbscan::TreeOutline& outline, const QRectF& area, const Theme& theme);

    /// Both keep to the plot's range.
    double yOf(double distance) const;
    double distanceAt(double y) const;

    /// Paints the axis and the tree, with `clusters` in their colours.
    void paint(QPainter& painter, const hdbscan::TreeClusters& clusters, const PointsInfo& info,
               const std::function<QRgb(int id)>& colorOfId) const;

    /// Paints a line across the tree, which has a handle if it is the user's own.
    void paintLevel(QPainter& painter, double distance, bool handle, bool focused) const;

private:
    void paintAxis(QPainter& painter) const;
    double xOf(double share) const { return m_area.left() + share * m_area.width(); }

    const hdbscan::TreeOutline& m_outline;
    const Theme& m_theme;
    QRectF m_area;
    std::vector<double> m_ticks;
};

} // namespace lloyd
