#pragma once

#include "app/portrait/portrait.h"

namespace lloyd {

// A portrait as a table of figures, which the window, the report and the workbook all show.

enum class Statistic { Mean, Median, Sum, Share, Deviation, Least, Greatest };

/// A line of the table: a column of numbers or dates, or one level of a category.
struct ProfileLine {
    const PortraitColumn* column = nullptr;
    std::size_t level = 0;

    /// "mass", or "plan = Basic".
    QString title() const;

    /// Whether the figure is a share, from 0 to 1.
    bool givesShare(Statistic statistic) const;
};

std::vector<ProfileLine> linesOf(const Portrait& portrait);

/// A group's figure, or NaN if it has none. `Share` is the group's part of the sum over all groups. A level's `Sum` is
/// the number of rows that have it, and its `Mean` and `Median` are their share of the group.
double figureOf(const Portrait& portrait, const ProfileLine& line, std::size_t group, Statistic statistic);

/// The same in words, or a dash.
QString figureText(const Portrait& portrait, const ProfileLine& line, std::size_t group, Statistic statistic);

/// How far a group's mean is above that of all rows, in their standard deviations.
double standingOf(const Portrait& portrait, const ProfileLine& line, std::size_t group);

} // namespace lloyd
