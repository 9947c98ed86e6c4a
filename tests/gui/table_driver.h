#pragma once

#include "app/explore/survey.h"
#include "tests/gui/hand_driver.h"

#include <QTableView>

namespace lloyd::test {

/// Three groups of four rows, with columns of very different scale, and then a row with no numbers.
inline QByteArray threeGroups(const QByteArray& header = "kind,length,mass") {
    return header + "\nant,0.10,1000\nant,0.11,1010\nant,0.12,1020\nant,0.15,1050\n"
                    "bee,0.50,9000\nbee,0.52,9020\nbee,0.54,9040\nbee,0.56,9060\n"
                    "fly,0.90,3000\nfly,0.91,3100\nfly,0.92,3200\nfly,0.95,3300\n"
                    "ant,NA,\n";
}

inline bool isNear(QColor color, QColor wanted) {
    return std::max({std::abs(color.red() - wanted.red()), std::abs(color.green() - wanted.green()),
                     std::abs(color.blue() - wanted.blue())}) < 40;
}

/// A window with the means to work on a table.
class TableDriver : public HandDriver {
public:
    using HandDriver::HandDriver;
    using WindowDriver::click;

    /// Takes the preview, and waits for the best of many starts.
    [[nodiscard]] bool cluster(int k) {
        if (!acceptPreview()) return false;
        RunSettings settings = withStarts(document.settings(), 10);
        settings.setK(k);
        document.runWith(settings);
        return finish();
    }

    ScatterView& view() const { return *find<ScatterView>("Points"); }

    /// Where a place on the axes is in the view.
    QPoint at(const Vec3& place) const {
        return view().viewport().projection.map(place).toPoint() + view().viewportRect().topLeft();
    }

    /// The colour of a row's dot, taken beside its centre, where the stem of a cluster's number may end.
    QColor dotColor(const Vec3& place) const { return picture("Points").pixel(at(place) + QPoint(2, 0)); }

    QStringList axisNames() const {
        QStringList names;
        for (const PlotAxis& axis : view().space()->axes) names << axis.name;
        return names;
    }

    /// What the card says with the mouse at `position` in the view.
    QString hover(QPoint position) {
        // Qt drops a move to where the last test left the pointer.
        for (const QPoint place : {position - QPoint(1, 0), position})
            QTest::mouseMove(window.windowHandle(), inWindow(place));
        return settle() ? find("row card")->accessibleDescription() : "timed out";
    }

    QAbstractItemModel& model(const QString& table) const { return *find<QTableView>(table)->model(); }

    /// A row of a table with its cells joined by "|", from column `first` on.
    QString row(const QString& table, int index, int first = 0) const {
        QStringList cells;
        for (int column = first; column < model(table).columnCount(); ++column)
            cells << model(table).index(index, column).data().toString();
        return cells.join('|');
    }

    [[nodiscard]] bool write(const QString& entry, const QStringList& paths) {
        choose(entry);
        for (const QString& path : paths) answerFileDialog(path);
        return settle();
    }
};

} // namespace lloyd::test
