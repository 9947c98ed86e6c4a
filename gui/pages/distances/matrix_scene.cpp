#include "gui/pages/distances/matrix_scene.h"

#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "app/runs/cluster_names.h"
#include "gui/views/distance_words.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

constexpr double tickLength = 4, inset = 10;

QString widestLabel(const Subject& subject) {
    if (subject.image()) return subject.info.columns > 3 ? "#00000000" : "#000000";
    return formatCount(static_cast<double>(subject.empty() ? 0 : subject.rowNumber(subject.info.rows - 1)));
}

/// Paints one scene. Whatever runs along an edge is painted for the rows, and then mirrored for the columns.
class MatrixPainter {
public:
    MatrixPainter(QPainter& painter, const MatrixScene& scene, const Theme& theme)
        : m_painter(painter),
          m_scene(scene),
          m_part(*scene.drawing.part),
          m_theme(theme),
          m_metrics(theme.smallFont),
          m_square(QPointF(), scene.viewport.size),
          m_line(m_metrics.height()),
          m_cell(scene.viewport.projection.scale) {}

    void paint() {
        m_painter.setFont(m_theme.smallFont);
        m_painter.save();
        m_painter.setClipRect(m_square);
        m_painter.fillRect(m_square, m_theme.grid);
        if (m_cell < 256 * m_scene.request.viewport.projection.scale)
            paintLayer(m_painter, {m_scene.drawing, m_scene.request.viewport}, m_scene.viewport.projection);
        paintValues();
        paintMarks();
        m_painter.restore();
        for (const Qt::Orientation way : {Qt::Vertical, Qt::Horizontal}) {
            paintClusters(way);
            namesRows() ? paintRowNumbers(way) : paintPlaces(way);
        }
        paintColorBar();
        paintWords();
    }

private:
    bool namesRows() const { return m_part.down.step == 1 && m_cell >= m_line; }

    double pixelOf(double place, Qt::Orientation way) const {
        const QPointF position = m_scene.viewport.projection.map({place, place, 0});
        return way == Qt::Vertical ? position.y() : position.x();
    }

    double middleOf(std::size_t place, Qt::Orientation way) const {
        return pixelOf(static_cast<double>(place) + 0.5, way);
    }

    bool inView(double pixel, double slack = 0.5) const { return pixel >= -slack && pixel <= m_square.width() + slack; }

    static QPointF mirrored(QPointF point, Qt::Orientation way) {
        return way == Qt::Vertical ? point : point.transposed();
    }

    QRectF boxOf(std::size_t rowPlace, std::size_t columnPlace, double leastSide = 0) const {
        QRectF box(0, 0, std::max(m_cell, leastSide), std::max(m_cell, leastSide));
        box.moveCenter({middleOf(columnPlace, Qt::Horizontal), middleOf(rowPlace, Qt::Vertical)});
        return box;
    }

    void paintValues() {
        if (m_part.down.step > 1 || m_cell < m_metrics.horizontalAdvance("00.0") + 6) return;
        const auto indicesInView = [&](const MatrixPart::Side& side, Qt::Orientation way) {
            std::vector<std::size_t> indices;
            for (std::size_t index = 0; index < side.rows.size(); ++index)
                if (inView(middleOf(side.first + index, way), m_cell / 2)) indices.push_back(index);
            return indices;
        };
        const std::vector<std::size_t> columns = indicesInView(m_part.across, Qt::Horizontal);
        for (const std::size_t row : indicesInView(m_part.down, Qt::Vertical))
            for (const std::size_t column : columns)
                paintValue(boxOf(m_part.down.first + row, m_part.across.first + column), m_part.cell(row, column));
    }

    void paintValue(const QRectF& box, double value) {
        m_painter.setPen(QColor(128, 128, 128, 70));
        m_painter.drawLines(QList<QLineF>{{box.topLeft(), box.topRight()}, {box.topLeft(), box.bottomLeft()}});
        for (int digits = cellDigits; digits > 1; --digits) {
            const QString text = formatNumber(value, digits);
            if (m_metrics.horizontalAdvance(text) > box.width() - 6) continue;
            // A number that is clipped by the edge would be misread.
            if (!m_square.contains(m_metrics.boundingRect(box, Qt::AlignCenter, text))) return;
            m_painter.setPen(inkOn(heatColor(m_part.shareOf(value), m_scene.request.metric)));
            return paintText(m_painter, box.center(), Qt::AlignCenter, text);
        }
    }

    /// The selected row and its column are outlined, and its cells with each neighbour are boxed.
    void paintMarks() {
        if (m_part.markedPlaces.empty()) return;
        const std::size_t own = m_part.markedPlaces.front();
        const auto outline = [&](const QRectF& box, double width) {
            if (!box.intersects(m_square)) return;
            m_painter.setBrush(Qt::NoBrush);
            for (const QPen& pen : {QPen(Qt::white, width + 1.5), QPen(QColor(selectionColor), width)}) {
                m_painter.setPen(pen);
                m_painter.drawRect(box);
            }
        };
        const QRectF cell = boxOf(own, own, 0.01), beyond = m_square.adjusted(-4, -4, 4, 4);
        m_painter.setRenderHint(QPainter::Antialiasing);
        outline({beyond.left(), cell.top(), beyond.width(), cell.height()}, 1);
        outline({cell.left(), beyond.top(), cell.width(), beyond.height()}, 1);
        for (const std::size_t place : std::span(m_part.markedPlaces).subspan(1)) {
            outline(boxOf(own, place, 7), 2);
            outline(boxOf(place, own, 7), 2);
        }
    }

    void paintClusters(Qt::Orientation way) {
        const double side = m_square.width();
        const auto paintStrip = [&](double from, double to, const QColor& color) {
            const QRectF strip(mirrored({-m_line - 2, from}, way), mirrored({-2, to}, way));
            m_painter.fillRect(strip, color);
            return strip;
        };
        if (m_part.starts.empty()) paintStrip(0, side, m_theme.grid);
        for (std::size_t run = 0; run < m_part.runLabels.size(); ++run) {
            const int cluster = m_part.runLabels[run];
            const auto edge = [&](std::size_t index) {
                return std::round(std::clamp(pixelOf(static_cast<double>(m_part.starts[index]), way), 0.0, side));
            };
            const double from = edge(run), to = edge(run + 1);
            if (from == to) continue;
            const QColor color(m_scene.request.palette[cluster]);
            const QRectF strip = paintStrip(from, to, color);
            const bool noise = cluster == m_scene.request.labelledBy->count();
            const QString name = clusterName(m_scene.styles, *m_scene.request.labelledBy, cluster);
            const bool named = !name.isEmpty() && m_metrics.horizontalAdvance(name) + 4 < strip.width();
            const QString label = named ? name : noise ? QString() : QString::number(cluster);
            m_painter.setPen(inkOn(color));
            if (m_metrics.horizontalAdvance(label) < strip.width() && m_line <= strip.height())
                paintText(m_painter, strip.center(), Qt::AlignCenter, label);
        }
    }

    void paintTick(double pixel, const QString& label, Qt::Orientation way) {
        if (!inView(pixel)) return;
        const bool upright = way == Qt::Vertical;
        const QPointF foot = upright ? QPointF(-m_line - 2, pixel) : QPointF(pixel, m_square.bottom());
        const QPointF outward = upright ? QPointF(-tickLength, 0) : QPointF(0, tickLength);
        m_painter.setPen(m_theme.mutedInk);
        m_painter.drawLine(foot, foot + outward);
        paintText(m_painter, foot + outward * (upright ? 1.6 : 1),
                  upright ? Qt::AlignRight | Qt::AlignVCenter : Qt::AlignHCenter | Qt::AlignTop, label);
    }

    void paintPlaces(Qt::Orientation way) {
        const double count = m_square.width() / m_cell, low = -pixelOf(0, way) / m_cell;
        const double room = m_metrics.horizontalAdvance(formatCount(low + count)) + 24;
        for (const double place :
             ticksBetween(low, low + count, std::max(1.0, tickStep(count, m_square.width() / room))))
            paintTick(pixelOf(place, way), formatCount(place), way);
    }

    void paintRowNumbers(Qt::Orientation way) {
        const MatrixPart::Side& side = way == Qt::Vertical ? m_part.down : m_part.across;
        const Subject& subject = m_scene.subject;
        const auto labelOf = [&](std::size_t index) {
            return subject.image() ? rowName(subject, side.rows[index], side.colors[index])
                                   : formatCount(static_cast<double>(subject.rowNumber(side.rows[index])));
        };
        const double room = way == Qt::Vertical ? m_line : m_metrics.horizontalAdvance(widestLabel(subject)) + 6;
        const auto every = static_cast<std::size_t>(std::ceil(room / m_cell));
        for (std::size_t index = 0; index < side.rows.size(); ++index)
            if (const double pixel = middleOf(side.first + index, way);
                (side.first + index) % every == 0 && inView(pixel))
                paintTick(pixel, labelOf(index), way);
    }

    /// Paints the colour bar, whose pointed ends stand for the few values beyond the range.
    void paintColorBar() {
        const Metric metric = m_scene.request.metric;
        const auto [low, high] = m_part.range;
        const double width = std::round(0.8 * m_line);
        const QRectF bar(m_square.right() + inset, width, width, m_square.height() - 2 * width);
        QImage ramp(bar.size().toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        for (int y = 0; y < ramp.height(); ++y)
            std::fill_n(reinterpret_cast<Argb*>(ramp.scanLine(y)), ramp.width(),
                        heatColor(1 - (y + 0.5) / ramp.height(), metric));
        m_painter.drawImage(bar, ramp);
        const QPointF peak(bar.center().x(), 0);
        const QPointF foot(bar.center().x(), low == 0 && metric != Metric::Dot ? bar.bottom() : m_square.bottom());
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(QColor(heatColor(1, metric)));
        m_painter.drawPolygon(QPolygonF{bar.topLeft(), peak, bar.topRight()});
        m_painter.setBrush(QColor(heatColor(0, metric)));
        m_painter.drawPolygon(QPolygonF{bar.bottomLeft(), foot, bar.bottomRight()});
        m_painter.setPen(m_theme.rule);
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawPolygon(
            QPolygonF{bar.topLeft(), peak, bar.topRight(), bar.bottomRight(), foot, bar.bottomLeft()});
        m_painter.restore();
        m_painter.setPen(m_theme.mutedInk);
        for (const double tick : ticksBetween(low, high, tickStep(high - low, bar.height() / (2.5 * m_line)))) {
            const QPointF start(bar.right(), bar.bottom() - m_part.shareOf(tick) * bar.height());
            m_painter.drawLine(start, start + QPointF(tickLength, 0));
            paintText(m_painter, start + QPointF(tickLength + 2, 0), Qt::AlignLeft | Qt::AlignVCenter,
                      std::abs(tick) >= 1e4 && std::abs(tick) < 1e15 ? formatCompact(tick) : formatNumber(tick, 7));
        }
    }

    void paintWords() {
        const QMargins margins = matrixMargins(m_scene.subject, m_theme);
        const QPointF corner(inset - margins.left(), inset / 2 - margins.top());
        const double width = m_square.width() + margins.left() + margins.right() - inset;
        const auto write = [&](double line, const QString& text, const QColor& color) {
            m_painter.setPen(color);
            paintText(m_painter, corner + QPointF(0, line * m_line), Qt::AlignLeft | Qt::AlignTop,
                      m_metrics.elidedText(text, Qt::ElideRight, width));
        };
        write(0, matrixTitle(m_scene.subject, m_scene.request.metric), m_theme.ink);
        write(1, m_scene.method(), m_part.down.step > 1 ? m_theme.ink : m_theme.mutedInk);
        const QString order = m_part.starts.empty() ? "their own order: no clusters yet"
                              : m_part.isDendrogram ? "the dendrogram’s order"
                                                    : "order of cluster";
        const QString noun = QString(m_scene.subject.words.row);
        paintText(m_painter, {m_square.center().x(), m_square.bottom() + tickLength + m_line},
                  Qt::AlignHCenter | Qt::AlignTop,
                  (namesRows() ? noun + "s in " : "Place among the " + noun.toLower() + "s in ") + order);
        if (const QString reading = m_scene.reading(); m_scene.pointer && !reading.isEmpty()) {
            const bool low = m_scene.pointer->y() > m_square.center().y();
            m_painter.setRenderHint(QPainter::Antialiasing);
            paintBadge(m_painter, m_square, Qt::AlignHCenter | (low ? Qt::AlignTop : Qt::AlignBottom), reading,
                       m_theme);
        }
    }

    QPainter& m_painter;
    const MatrixScene& m_scene;
    const MatrixPart& m_part;
    const Theme& m_theme;
    QFontMetricsF m_metrics;
    QRectF m_square;
    double m_line, m_cell;
};

} // namespace

std::optional<QPoint> MatrixScene::cellAt(QPointF position) const {
    if (!QRectF(QPointF(), viewport.size).contains(position)) return {};
    const Vec3 place = viewport.projection.unmap(position);
    const auto column = drawing.part->across.indexAt(place[0]), row = drawing.part->down.indexAt(place[1]);
    if (!row || !column) return {};
    return QPoint(static_cast<int>(*column), static_cast<int>(*row));
}

QString MatrixScene::reading() const {
    const std::optional<QPoint> cell = pointer ? cellAt(*pointer) : std::nullopt;
    if (!cell) return {};
    const MatrixPart& part = *drawing.part;
    const auto nameOf = [&](const MatrixPart::Side& side, int index) {
        return rowName(subject, side.rows[index], side.colors.empty() ? 0 : side.colors[index]);
    };
    return nameOf(part.down, cell->y()) + " to " + nameOf(part.across, cell->x()) + ": " +
           formatCell(subject, request.metric, part.cell(cell->y(), cell->x()));
}

QString MatrixScene::method() const {
    if (const std::size_t step = drawing.part->down.step; step > 1)
        return "Overview of 1 " + QString(subject.words.row).toLower() + " in " +
               formatCount(static_cast<double>(step)) + ", evenly spaced. Zoom in for all.";
    const bool shared = request.viewport.projection.scale * request.viewport.pixelRatio < 1;
    return shared ? "Every cell, averaged where several share a pixel." : "Every cell in view.";
}

QMargins matrixMargins(const Subject& subject, const Theme& theme) {
    const QFontMetricsF metrics(theme.smallFont);
    const double line = metrics.height();
    return QMarginsF(metrics.horizontalAdvance(widestLabel(subject)) + line + 2 * inset, 3 * line + inset,
                     metrics.horizontalAdvance("−0.000") + line + 1.5 * inset, 2 * line + inset)
        .toMargins();
}

void paintMatrixScene(QPainter& painter, const MatrixScene& scene, const Theme& theme) {
    MatrixPainter(painter, scene, theme).paint();
}

} // namespace lloyd
