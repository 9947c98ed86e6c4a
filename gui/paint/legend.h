#pragma once

#include "app/explore/shading.h"
#include "compute/core/pixels.h"
#include "gui/paint/theme.h"

#include <QRectF>

#include <optional>

class QPainter;

namespace lloyd {

/// The colour of each label of a shading. A ramp runs from violet to yellow, with equal steps in OKLab's lightness and
/// hue. It is lighter on a dark background, so that neither end fades away.
std::vector<Argb> shadingColors(const Shading& shading, const Theme& theme);

/// The key to points that are coloured by a column: its name, and its ramp or its groups, in lines of a given width.
/// Groups that do not fit in three lines are summed up as "and N more".
class Legend {
public:
    Legend(const Shading& shading, double width, const Theme& theme);

    int height() const;

    /// `agreement` is the adjusted Rand index, where that is known.
    void paint(QPainter& painter, QPointF corner, std::optional<double> agreement) const;

private:
    struct Entry {
        QPointF place; ///< The middle of the entry's left edge.
        QString text;
        int group = -1;
    };

    void add(const QString& text, int group);
    void addGroups(double room);
    void addRamp();
    void paintRamp(QPainter& painter) const;

    Shading m_shading;
    Theme m_theme;
    double m_line, m_width;
    QPointF m_next; ///< The place of the next entry.
    std::vector<Entry> m_entries;
    QRectF m_ramp; ///< Empty if there is none.
};

} // namespace lloyd
