#pragma once

#include "gui/paint/theme.h"

#include <QRectF>
#include <QStringList>

#include <vector>

class QPainter;

namespace lloyd {

/// Histograms in rows over one axis, built of a dot for each value, so that each can be pointed at. A dot stands
/// within its own width of its value, and dots overlap where the tallest pile needs that.
class DotPlot {
public:
    struct Value {
        int row = 0;
        double value = 0;
        bool poor = false; ///< Gives its dot a warning colour.
    };

    /// There is a row for each of `captions`. With `whole`, ticks are whole numbers; without, a wide range gets a
    /// logarithmic axis. Values that are not finite are left out.
    DotPlot(const QRectF& area, QStringList captions, const std::vector<Value>& values, bool whole, Theme theme);

    /// The index of the value whose dot is at or near `position`, or -1.
    int indexAt(QPointF position) const;
    QPointF centerOf(int index) const { return m_centers[index]; }

    /// Rings the dot of `chosen`, unless that is -1.
    void paint(QPainter& painter, const QString& title, const QString& reading, int chosen) const;

private:
    QRectF rowBox(int row) const;
    double levelOf(double value) const;
    double xOf(double value) const;
    std::vector<double> ticks() const;

    QRectF m_area, m_box;
    QStringList m_captions;
    Theme m_theme;
    double m_line;
    std::vector<Value> m_values;
    bool m_whole;
    bool m_logarithmic = false;
    double m_low = 0, m_high = 0; ///< The levels at the ends of the axis. Equal if there are no values.
    double m_pitch;               ///< A dot's width, with its gap.
    std::vector<QPointF> m_centers;
};

} // namespace lloyd
