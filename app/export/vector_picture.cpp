#include "app/export/vector_picture.h"

#include <QFontInfo>
#include <QPaintEngine>
#include <QPainter>

#include <cmath>
#include <optional>
#include <span>

namespace lloyd {
namespace {

/// Cuts a line to `area`, so that a picture does not tell where a point outside it lies.
std::optional<QLineF> partWithin(const QLineF& line, const QRectF& area) {
    double from = 0, to = 1;
    for (const auto& [start, step, low, high] : {std::array{line.x1(), line.dx(), area.left(), area.right()},
                                                 {line.y1(), line.dy(), area.top(), area.bottom()}}) {
        if (step == 0 && (start < low || start > high)) return std::nullopt;
        if (step == 0) continue;
        from = std::max(from, ((step > 0 ? low : high) - start) / step);
        to = std::min(to, ((step > 0 ? high : low) - start) / step);
    }
    return from <= to ? std::optional(QLineF(line.pointAt(from), line.pointAt(to))) : std::nullopt;
}

/// A paint device and its engine in one. Unlike Qt 6.4's `QSvgGenerator` and `QPicture`, it honours a widget's clip and
/// compresses no image while it records.
class Recorder : public QPaintDevice, public QPaintEngine {
public:
    // QPainter rasterizes whatever needs a feature that is not listed here, such as a gradient.
    Recorder(VectorPicture& picture, int dotsPerInch)
        : QPaintEngine(PrimitiveTransform | PixmapTransform | AlphaBlend | ConstantOpacity | PainterPaths |
                       Antialiasing),
          m_picture(&picture),
          m_bounds(QRectF(QPointF(), picture.size).toAlignedRect()),
          m_dotsPerInch(dotsPerInch) {}

    QPaintEngine* paintEngine() const override { return const_cast<Recorder*>(this); }
    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    Type type() const override { return SVG; }

    void updateState(const QPaintEngineState& now) override {
        if (now.state() & (DirtyClipRegion | DirtyClipPath | DirtyClipEnabled | DirtyTransform)) m_ownClip.reset();
    }

    void drawPath(const QPainterPath& path) override { addShape({path}, path.controlPointRect(), true); }
    void drawEllipse(const QRectF& area) override { addShape({Mark::Ellipse{area}}, area, true); }

    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode) path.closeSubpath();
        if (mode == WindingMode) path.setFillRule(Qt::WindingFill);
        addShape({path}, path.controlPointRect(), mode != PolylineMode);
    }

    /// Lines go in batches, so that the frames of a growing tree have most of their marks in common.
    void drawLines(const QLineF* lines, int count) override {
        constexpr int batch = 64, margin = 4;
        const QRectF view = state->transform().inverted().mapRect(
            QRectF(clip().boundingRect()).adjusted(-margin, -margin, margin, margin));
        for (int first = 0; first < count; first += batch) {
            QPainterPath path;
            for (const QLineF& line : std::span(lines + first, std::min(batch, count - first))) {
                const std::optional<QLineF> part = partWithin(line, view);
                if (!part) continue;
                path.moveTo(part->p1());
                path.lineTo(part->p2());
            }
            if (!path.isEmpty()) addShape({path}, path.controlPointRect(), false);
        }
    }

    void drawImage(const QRectF& area, const QImage& image, const QRectF& part, Qt::ImageConversionFlags) override {
        const QTransform toArea = QTransform::fromTranslate(-part.x(), -part.y()) *
                                  QTransform::fromScale(area.width() / part.width(), area.height() / part.height()) *
                                  QTransform::fromTranslate(area.x(), area.y());
        const QRectF unclipped = (toArea * state->transform()).inverted().mapRect(QRectF(clip().boundingRect()));
        const QRect shown = (unclipped & part).toAlignedRect() & image.rect();
        if (!shown.isEmpty()) add({Mark::Bitmap{image, shown, toArea.mapRect(QRectF(shown))}});
    }

    void drawPixmap(const QRectF& area, const QPixmap& pixmap, const QRectF& part) override {
        drawImage(area, pixmap.toImage(), part, {});
    }

    void drawTextItem(const QPointF& origin, const QTextItem& item) override {
        if (!shows({origin.x(), origin.y() - item.ascent(), item.width(), item.ascent() + item.descent()})) return;
        const QFontInfo font(item.font());
        add({.shape = Mark::Text{item.text(), origin, item.width(), font.family(), font.pixelSize(), font.bold(),
                                 item.font().italic()},
             .fill = state->pen().color()});
    }

    using QPaintEngine::drawEllipse;
    using QPaintEngine::drawLines;
    using QPaintEngine::drawPolygon;

private:
    int metric(PaintDeviceMetric metric) const override {
        switch (metric) {
        case PdmWidth: return m_bounds.width();
        case PdmHeight: return m_bounds.height();
        case PdmDepth: return 32;
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY: return m_dotsPerInch;
        case PdmDevicePixelRatio: return 1;
        case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
        default: return 0;
        }
    }

    QRegion clip() {
        if (!m_ownClip)
            m_ownClip = painter()->hasClipping() ? state->transform().map(painter()->clipRegion()) : m_bounds;
        return systemClip().isEmpty() ? *m_ownClip : *m_ownClip & systemClip();
    }

    bool shows(const QRectF& bounds) {
        const double reach = std::max(state->pen().widthF(), 1.0);
        const QRectF covered = bounds.normalized().adjusted(-reach, -reach, reach, reach);
        return state->transform().mapRect(covered).intersects(clip().boundingRect());
    }

    void add(Mark mark) {
        mark.transform = state->transform();
        mark.clip = clip();
        mark.opacity = state->opacity();
        m_picture->marks.push_back(std::move(mark));
    }

    void addShape(Mark mark, const QRectF& bounds, bool filled) {
        if (!shows(bounds)) return;
        if (filled && state->brush() != Qt::NoBrush) mark.fill = state->brush().color();
        if (const QPen pen = state->pen(); pen.style() != Qt::NoPen) {
            mark.stroke = pen.color();
            mark.strokeWidth = pen.widthF() > 0 ? pen.widthF() : 1;
            mark.dashes = pen.dashPattern();
            mark.cap = pen.capStyle();
        }
        // Rectangles and cells are filled without antialiasing so that no seam shows between them.
        mark.antialiased = state->renderHints().testFlag(QPainter::Antialiasing) || mark.stroke.isValid() ||
                           std::holds_alternative<Mark::Ellipse>(mark.shape);
        add(std::move(mark));
    }

    VectorPicture* m_picture;
    QRect m_bounds;
    int m_dotsPerInch;
    std::optional<QRegion> m_ownClip; ///< The painter's clip in the picture's coordinates, until its state changes.
};

} // namespace

VectorPicture recordPainting(QSizeF size, int dotsPerInch, const std::function<void(QPainter&)>& paint) {
    VectorPicture picture{size};
    Recorder recorder(picture, dotsPerInch);
    QPainter painter(&recorder);
    paint(painter);
    painter.end();
    return picture;
}

QString pathData(const QPainterPath& path) {
    const auto number = [](double value) { return QString::number(std::round(value * 100) / 100, 'g', 10); };
    QString data;
    QPointF start;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        if (element.isMoveTo()) start = element;
        if (element.isLineTo() && QPointF(element) == start)
            data += 'Z';
        else
            data += "MLC "[element.type] + number(element.x) + ',' + number(element.y);
    }
    return data;
}

QString pathData(const QRegion& region) {
    QString data;
    for (const QRect& part : region)
        data += QString::asprintf("M%d,%dh%dv%dH%dZ", part.x(), part.y(), part.width(), part.height(), part.x());
    return data;
}

const char* capName(const Mark& mark) {
    return mark.cap == Qt::RoundCap ? "round" : mark.cap == Qt::SquareCap ? "square" : "butt";
}

} // namespace lloyd
