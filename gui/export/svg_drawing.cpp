#include "gui/export/svg_drawing.h"

#include <QBuffer>
#include <QFontInfo>
#include <QPaintEngine>
#include <QPainterPath>
#include <QXmlStreamWriter>

#include <cmath>

namespace lloyd {
namespace {

struct Element {
    QString name;
    QXmlStreamAttributes attributes = {};
    QString text = {};
    QImage image = {};
    QRect clip = {}; ///< Null for none.

    Element& set(const char* attribute, const QString& value) {
        attributes.append(attribute, value);
        return *this;
    }
    Element& set(const char* attribute, double value) { return set(attribute, number(value)); }
    Element& place(const QRectF& area) {
        return set("x", area.x()).set("y", area.y()).set("width", area.width()).set("height", area.height());
    }
    void setPaint(const QByteArray& role, const QColor& color) {
        set(role, color.name());
        if (color.alpha() < 255) set(role + "-opacity", color.alphaF());
    }

    static QString number(double value) { return QString::number(std::round(value * 100) / 100, 'g', 10); }
};

QString pathData(const QPainterPath& path) {
    QString data;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        data += "MLC "[element.type] + Element::number(element.x) + ',' + Element::number(element.y);
    }
    return data;
}

void write(QXmlStreamWriter& xml, const Element& element) {
    xml.writeStartElement(element.name);
    xml.writeAttributes(element.attributes);
    if (!element.image.isNull()) {
        QBuffer png;
        element.image.save(&png, "PNG");
        xml.writeAttribute("xlink:href", "data:image/png;base64," + png.data().toBase64());
    }
    if (!element.text.isEmpty()) xml.writeCharacters(element.text);
    xml.writeEndElement();
}

} // namespace

class SvgDrawing::Engine : public QPaintEngine {
public:
    // QPainter rasterizes whatever needs a feature that is not listed here.
    Engine() : QPaintEngine(PrimitiveTransform | PixmapTransform | AlphaBlend | PainterPaths | Antialiasing) {}

    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    Type type() const override { return SVG; }
    void updateState(const QPaintEngineState&) override {}

    void drawPath(const QPainterPath& path) override { addShape("path", true).set("d", pathData(path)); }

    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        const bool closed = mode != PolylineMode;
        addShape("path", closed).set("d", pathData(path) + (closed ? "Z" : ""));
    }

    void drawEllipse(const QRectF& area) override {
        Element& ellipse = addShape("ellipse", true).set("cx", area.center().x()).set("cy", area.center().y());
        ellipse.set("rx", area.width() / 2).set("ry", area.height() / 2);
    }

    void drawImage(const QRectF& area, const QImage& image, const QRectF& part, Qt::ImageConversionFlags) override {
        add("image").place(area).image = image.copy(part.toRect());
    }

    void drawPixmap(const QRectF& area, const QPixmap& pixmap, const QRectF& part) override {
        drawImage(area, pixmap.toImage(), part, {});
    }

    void drawTextItem(const QPointF& origin, const QTextItem& item) override {
        const QFontInfo font(item.font());
        Element& text = add("text").set("x", origin.x()).set("y", origin.y());
        text.set("font-family", font.family() + ", sans-serif").set("font-size", font.pixelSize());
        if (font.bold()) text.set("font-weight", "bold");
        text.setPaint("fill", state->pen().color());
        text.text = item.text();
    }

    using QPaintEngine::drawEllipse;
    using QPaintEngine::drawPolygon;

    std::vector<Element> elements;

private:
    Element& add(const char* name) {
        Element& element = elements.emplace_back(Element{name});
        const QTransform map = state->transform();
        element.clip = systemClip().boundingRect();
        if (painter()->hasClipping()) {
            const QRect own = map.mapRect(painter()->clipBoundingRect()).toRect();
            element.clip = element.clip.isNull() ? own : element.clip & own;
            if (element.clip.isEmpty()) element.set("display", "none");
        }
        if (map.isIdentity()) return element;
        QStringList terms;
        for (const double term : {map.m11(), map.m12(), map.m21(), map.m22(), map.dx(), map.dy()})
            terms << QString::number(term);
        return element.set("transform", "matrix(" + terms.join(' ') + ')');
    }

    Element& addShape(const char* name, bool filled) {
        Element& shape = add(name);
        if (filled && state->brush() != Qt::NoBrush)
            shape.setPaint("fill", state->brush().color());
        else
            shape.set("fill", "none");
        const QPen pen = state->pen();
        if (pen.style() == Qt::NoPen) return shape;
        shape.setPaint("stroke", pen.color());
        if (pen.widthF() > 0) shape.set("stroke-width", pen.widthF());
        QStringList dashes;
        for (const double length : pen.dashPattern()) dashes << Element::number(length * std::max(pen.widthF(), 1.0));
        return dashes.isEmpty() ? shape : shape.set("stroke-dasharray", dashes.join(' '));
    }
};

SvgDrawing::SvgDrawing(const QPaintDevice& model)
    : m_size(model.width(), model.height()), m_dotsPerInch(model.logicalDpiY()), m_engine(std::make_unique<Engine>()) {}

SvgDrawing::~SvgDrawing() = default;

QByteArray SvgDrawing::bytes() const {
    QByteArray file;
    QXmlStreamWriter xml(&file);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(0);
    xml.writeStartDocument();
    Element root{"svg"};
    root.set("xmlns", "http://www.w3.org/2000/svg").set("xmlns:xlink", "http://www.w3.org/1999/xlink");
    root.set("width", m_size.width()).set("height", m_size.height()).set("stroke-linejoin", "round");
    root.set("viewBox", QString("0 0 %1 %2").arg(m_size.width()).arg(m_size.height()));
    xml.writeStartElement(root.name);
    xml.writeAttributes(root.attributes);

    const std::vector<Element>& elements = m_engine->elements;
    for (std::size_t i = 0; i < elements.size();) {
        const QRect clip = elements[i].clip;
        const QString id = QString("clip%1").arg(i);
        xml.writeStartElement("defs");
        xml.writeStartElement("clipPath");
        xml.writeAttribute("id", id);
        write(xml, Element{"rect"}.place(clip.isNull() ? QRect(QPoint(), m_size) : clip));
        xml.writeEndElement();
        xml.writeEndElement();
        xml.writeStartElement("g");
        xml.writeAttribute("clip-path", "url(#" + id + ')');
        for (; i < elements.size() && elements[i].clip == clip; ++i) write(xml, elements[i]);
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return file;
}

QPaintEngine* SvgDrawing::paintEngine() const {
    return m_engine.get();
}

int SvgDrawing::metric(PaintDeviceMetric metric) const {
    switch (metric) {
    case PdmWidth: return m_size.width();
    case PdmHeight: return m_size.height();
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

} // namespace lloyd
