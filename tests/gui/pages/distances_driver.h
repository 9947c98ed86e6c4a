#pragma once

#include "gui/pages/distances/distances_page.h"
#include "gui/pages/distances/matrix_view.h"
#include "tests/gui/table_driver.h"

namespace lloyd::test {

/// A window with the means to work on the Distances tab.
class DistancesDriver : public TableDriver {
public:
    using TableDriver::TableDriver;

    /// Goes to the tab, at the run's last frame.
    [[nodiscard]] bool showDistances() {
        if (!finish()) return false;
        choose("Distances");
        return settle() && matrix().part();
    }

    MatrixView& matrix() const { return *find<MatrixView>("Distance matrix"); }
    const MatrixPart& part() const { return *matrix().part(); }
    NeighborFinder& finder() const { return window.findChild<DistancesPage*>()->finder(); }
    QString description(const QString& widget) const { return find(widget)->accessibleDescription(); }

    /// Where the middle of a cell is in the view, by its places.
    QPoint cellAt(double down, double across) const {
        return matrix().viewport().projection.map({across + 0.5, down + 0.5, 0}).toPoint() +
               matrix().viewportRect().topLeft();
    }

    /// A row of blobs or a table, in the user's units.
    std::vector<double> point(std::size_t row) const {
        return run().subject->info.toUser(rowsAt(run().subject->dataset()->view(), {&row, 1}));
    }

    /// By the definition, in double.
    double distance(std::size_t first, std::size_t second) const {
        const std::vector<double> a = point(first), b = point(second);
        double absolute = 0, squares = 0, dot = 0, aa = 0, bb = 0;
        for (std::size_t j = 0; j < a.size(); ++j) {
            absolute += std::abs(a[j] - b[j]);
            squares += (a[j] - b[j]) * (a[j] - b[j]);
            dot += a[j] * b[j];
            aa += a[j] * a[j];
            bb += b[j] * b[j];
        }
        return std::array{absolute, std::sqrt(squares), 1 - dot / std::sqrt(aa * bb),
                          dot}[static_cast<std::size_t>(finder().metric())];
    }

    /// The greatest error among some cells from all over the part that is drawn, as a share of the colour bar's top.
    double cellError() const {
        const MatrixPart& drawn = part();
        double error = 0;
        for (std::size_t row = 0; row < drawn.down.rows.size(); ++row) {
            const std::size_t column = row * 7 % drawn.across.rows.size();
            error = std::max(
                error, std::abs(drawn.cell(row, column) - distance(drawn.down.rows[row], drawn.across.rows[column])));
        }
        return error / drawn.range.high;
    }
};

} // namespace lloyd::test
