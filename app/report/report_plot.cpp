#include "app/report/report_plot.h"

#include "app/render/axis_ticks.h"
#include "app/render/markers.h"
#include "app/render/ticks.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/image/color_point.h"
#include "compute/maps/neighbor_map.h"

#include <algorithm>

namespace lloyd {
namespace {

// These are in the SVG's own units, which are also the cells of the grid.
constexpr int width = 760, height = 440, leftMargin = 76, topMargin = 8, bottomMargin = 46, rightMargin = 16;
constexpr int pixelRatio = 2;

/// A name is placed by counts of its cluster's rows in blocks of this many cells a side.
constexpr int block = 20, blocksAcross = width / block;
constexpr std::size_t mostNamed = 60;

/// A side of the plot.
struct Scale {
    std::size_t axis = 0;
    double low = -1, high = 1;

    /// The place from 0 to 1. Halving prevents overflow.
    double shareOf(double value) const { return (value / 2 - low / 2) / (high / 2 - low / 2); }
    int cellOf(double value, int cells) const {
        const double share = shareOf(value);
        return share > 0 ? static_cast<int>(std::min(share * cells, cells - 1.0)) : 0;
    }
    void widen(double factor) {
        const double more = (high / 2 - low / 2) * (factor - 1);
        if (std::isfinite(high + more) && std::isfinite(low - more)) *this = {axis, low - more, high + more};
    }
};

/// Calls `visit` with the place and the group of each row of the groups that are described.
template <typename Visit>
void visitPlaces(const Dataset& points, const PlotSpace& space, const Findings& findings, Pacer& pacer, Visit visit) {
    std::vector<Vec3> places;
    for (std::size_t first = 0; first < points.info().rows; first += places.size()) {
        places.resize(std::min<std::size_t>(points.info().rows - first, 1 << 17));
        parallelFor(places.size(), 256, pacer, [&](std::size_t begin, std::size_t end) {
            space.placeRows(points, first + begin, std::span(places).subspan(begin, end - begin));
        });
        for (std::size_t i = 0; i < places.size(); ++i)
            if (const int group = findings.partition.labels[first + i]; findings.describes(group))
                visit(places[i], group);
    }
}

/// The space's own box would show how far the rows reach that are not drawn.
Box boxOf(const Dataset& points, const PlotSpace& space, const Findings& findings, Pacer& pacer) {
    Box box{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    visitPlaces(points, space, findings, pacer, [&](const Vec3& place, int) {
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            box.low[axis] = std::min(box.low[axis], place[axis]);
            box.high[axis] = std::max(box.high[axis], place[axis]);
        }
    });
    return box;
}

std::array<Scale, 2> scalesOf(const PlotSpace& space, const Box& box, std::size_t upward, const Table& table) {
    std::array<Scale, 2> scales{{{0}, {upward}}};
    for (Scale& scale : scales) {
        const double low = box.low[scale.axis], high = box.high[scale.axis];
        // A principal component may hold nothing but rounding error, and then gets the first one's extent.
        const double first = box.high[0] - box.low[0];
        const bool empty = !space.axes.front().table && high - low < 1e-6 * first;
        const double padding = empty ? first / 2 : high > low ? 0 : std::max(std::abs(low) / 10, 1.0);
        scale = {scale.axis, low - padding, high + padding};
        scale.widen(1.06);
    }
    // A map, and a table of places, keep their proportions.
    const bool places =
        table.preparation.unit == Preparation::Unit::Metres && space.axes.size() == 2 && space.axes[0].table;
    if (space.stretched && !places) return scales;
    const auto perCell = [&](const Scale& scale, int cells) {
        return (scale.high - scale.low) / cells *
               (places ? 1 / table.preparation.scaling.deviation[space.axes[scale.axis].first] : 1);
    };
    const double ratio = perCell(scales[0], width) / perCell(scales[1], height);
    ratio > 1 ? scales[1].widen(ratio) : scales[0].widen(1 / ratio);
    return scales;
}

struct Cell {
    std::array<double, 3> colorSums{};
    std::uint32_t rows = 0;
    bool clustered = false; ///< Whether any of its rows is in a cluster. Noise then does not count.
};

struct Grid {
    std::vector<Cell> cells = std::vector<Cell>(std::size_t{width} * height);
    std::vector<std::vector<std::uint32_t>> blocks; ///< For each group; empty unless it gets a name.
};

Grid gridOf(const Dataset& points, const PlotSpace& space, const std::array<Scale, 2>& scales, const Findings& findings,
            Pacer& pacer) {
    Grid grid{.blocks = std::vector<std::vector<std::uint32_t>>(findings.headings.size())};
    for (const std::size_t group : findings.largest(mostNamed))
        if (!findings.headings[group].number.isEmpty()) grid.blocks[group].resize(blocksAcross * height / block);
    visitPlaces(points, space, findings, pacer, [&](const Vec3& place, int group) {
        const int x = scales[0].cellOf(place[scales[0].axis], width);
        const int y = height - 1 - scales[1].cellOf(place[scales[1].axis], height);
        const bool clustered = group < findings.partition.clusters;
        if (!grid.blocks[group].empty()) ++grid.blocks[group][y / block * blocksAcross + x / block];
        Cell& cell = grid.cells[y * width + x];
        if (clustered && !cell.clustered) cell = {.clustered = true};
        if (clustered != cell.clustered) return;
        ++cell.rows;
        for (int channel = 0; channel < 3; ++channel)
            cell.colorSums[channel] += channelOf(findings.headings[group].color, channel);
    });
    return grid;
}

QImage pictureOf(const Grid& grid, Pacer& pacer) {
    std::vector<Marker> markers;
    for (int index = 0; const Cell& cell : grid.cells) {
        const auto [y, x] = std::div(index++, width);
        if (cell.rows == 0) continue;
        const auto mean = [&](int channel) { return static_cast<int>(cell.colorSums[channel] / cell.rows); };
        // Noise is painted first, and otherwise the order is scrambled, so that no direction lies on top.
        markers.push_back({QPointF(x + 0.5, y + 0.5) * pixelRatio,
                           static_cast<float>(Random(0).uniform(index)) + (cell.clustered ? 1.0F : 0.0F),
                           qRgb(mean(0), mean(1), mean(2))});
    }
    std::ranges::stable_sort(markers, {}, &Marker::nearness);
    const double radius = std::min(markerRadius(markers.size()), 3.5) * pixelRatio;
    return paintMarkers(markers, radius, 0, QSize(width, height) * pixelRatio, pacer).image;
}

Markup textAt(double x, double y, const QString& attributes, const Markup& text) {
    return tag(QString("text x=%1 y=%2 ").arg(qRound(x)).arg(qRound(y)) + attributes, text);
}

Markup axesOf(const PlotSpace& space, const std::array<Scale, 2>& scales, bool namesLevels) {
    Markup all;
    for (const Scale& scale : scales) {
        if (scale.axis >= space.axes.size()) continue;
        const PlotAxis& axis = space.axes[scale.axis];
        const bool across = &scale == scales.data();
        const double step = tickStep(scale.high - scale.low, across ? 7 : 8);
        for (const auto& [position, label] :
             space.isMap ? std::vector<Tick>() : ticksOf(axis, scale.low, scale.high, step)) {
            const int x = qRound(scale.shareOf(position) * width), y = qRound((1 - scale.shareOf(position)) * height);
            all += tag(across ? QString("path class=grid d=\"M%1 0V%2\"").arg(x).arg(height)
                              : QString("path class=grid d=\"M0 %1H%2\"").arg(y).arg(width));
            all +=
                across ? textAt(x, height + 16, "class=tick", label) : textAt(-6, y + 4, "class=\"tick end\"", label);
        }
        const bool level = axis.table && axis.table->codingOf(axis.first).form == Coding::Form::Levels;
        const QString name = level && !namesLevels ? axis.name.section(" = ", 0, 0) + " = one value" : axis.name;
        all += across ? textAt(width / 2.0, height + 38, "class=axis", name.left(90))
                      : textAt(-height / 2.0, 14 - leftMargin, "class=axis transform=\"rotate(-90)\"", name.left(60));
    }
    return all;
}

/// Puts each name on its cluster's fullest block where there is room, and otherwise only the cluster's number.
Markup namesOn(const Grid& grid, const Findings& findings) {
    constexpr double letter = 6.8, line = 16;
    const bool few = findings.partition.clusters <= 8; // More suggested names would crowd the points.
    std::vector<QRectF> taken;
    Markup all;
    for (std::size_t group = 0; group < grid.blocks.size(); ++group) {
        const std::vector<std::uint32_t>& counts = grid.blocks[group];
        if (counts.empty()) continue;
        const auto [row, column] =
            std::div(static_cast<int>(std::ranges::max_element(counts) - counts.begin()), blocksAcross);
        const GroupHeading& heading = findings.headings[group];
        const QString full = !few && heading.suggested     ? heading.number
                             : heading.title().size() > 44 ? heading.title().left(43) + "…"
                                                           : heading.title();
        for (const auto& [text, lines] : {std::pair{full, -1}, {full, 1}, {full, -2}, {full, 2}, {heading.number, 0}}) {
            const double length = letter * static_cast<double>(text.size());
            const QRectF area(std::clamp((column + 0.5) * block - length / 2, 2.0, width - length - 2),
                              std::clamp(row * block + 2 + lines * line, 0.0, height - line), length, line);
            if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(area); })) continue;
            taken.push_back(area);
            all += textAt(area.center().x(), area.bottom() - 4, "class=label", text);
            break;
        }
    }
    return all;
}

} // namespace

Markup plotOf(const Subject& subject, const PlotSpace& space, const Findings& findings, Pacer& pacer) {
    if (findings.portrait.sizes.back() == 0) return {};
    const std::shared_ptr<const Dataset> points = space.hostPoints(subject, pacer);
    const Box box = boxOf(*points, space, findings, pacer);
    Markup views;
    for (std::size_t upward = 1; upward < std::max<std::size_t>(space.axes.size(), 2); ++upward) {
        const std::array<Scale, 2> scales = scalesOf(space, box, upward, *subject.tableFile());
        const Grid grid = gridOf(*points, space, scales, findings, pacer);
        const QString size = QString("width=%1 height=%2").arg(width).arg(height);
        views += tag(QString(R"(svg role=img aria-label="The rows, coloured by cluster" viewBox="%1 %2 %3 %4")")
                         .arg(-leftMargin)
                         .arg(-topMargin)
                         .arg(leftMargin + width + rightMargin)
                         .arg(topMargin + height + bottomMargin),
                     axesOf(space, scales, findings.portrait.leastRows == 0) + tag("rect class=frame " + size) +
                         tag("image " + size + " href=\"" + dataUrlOf(pictureOf(grid, pacer)) + '"') +
                         namesOn(grid, findings));
    }
    const bool components = !space.isMap && !space.axes.front().table;
    const QString caption =
        space.isMap             ? mapCaveat
        : components            ? "The axes are principal components: the directions in which the rows differ "
                                  "most, each with its share of the variance. Clusters that overlap here may lie apart in others."
        : subject.hasUnitRows() ? "Each row is scaled to length 1, so the axes are not in the table's units."
                                : "";
    return tag("figure", views + (caption.isEmpty() ? Markup() : tag("figcaption", caption)));
}

} // namespace lloyd
