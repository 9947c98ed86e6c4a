#pragma once

#include "app/tables/grouping.h"
#include "gui/paint/theme.h"

#include <QPointF>

#include <optional>

class QPainter;

namespace lloyd {

/// The key to points that are coloured by a column: its name and its groups, in lines of a given width. Groups that do
/// not fit in three lines are summed up as "and N more".
class Legend {
public:
    Legend(const Grouping& grouping, double width, const Theme& theme);

    int height() const;

    /// `agreement` is the adjusted Rand index, where that is known.
    void paint(QPainter& painter, QPointF corner, std::optional<double> agreement) const;

private:
    struct Entry {
        QPointF place; ///< The middle of the entry's left edge.
        QString text;
        int group = -1;
    };

    Theme m_theme;
    double m_line, m_width;
    std::vector<Entry> m_entries;
};

} // namespace lloyd
