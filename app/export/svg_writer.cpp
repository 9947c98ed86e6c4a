#include "app/export/svg_writer.h"

#include "app/formats/images/qt_images.h"

#include <QXmlStreamWriter>

namespace lloyd {
namespace {

class SvgWriter {
public:
    SvgWriter(QByteArray& file, Pacer& pacer) : m_xml(&file), m_pacer(&pacer) {
        m_xml.setAutoFormatting(true);
        m_xml.setAutoFormattingIndent(0);
    }

    void write(const VectorPicture& picture, QSize pixels) {
        m_xml.writeStartDocument();
        m_xml.writeStartElement("svg");
        set("xmlns", "http://www.w3.org/2000/svg");
        set("xmlns:xlink", "http://www.w3.org/1999/xlink");
        set("width", pixels.width());
        set("height", pixels.height());
        set("viewBox", listOf({0, 0, picture.size.width(), picture.size.height()}));
        set("stroke-linejoin", "round");
        const std::vector<Mark>& marks = picture.marks;
        for (std::size_t i = 0; i < marks.size();) {
            const QRegion& clip = marks[i].clip;
            startGroup(clip, QString("clip%1").arg(i));
            for (; i < marks.size() && marks[i].clip == clip; ++i) {
                if (i % 1024 == 0) m_pacer->poll();
                std::visit([&](const auto& shape) { writeShape(shape, marks[i]); }, marks[i].shape);
                m_xml.writeEndElement();
            }
            m_xml.writeEndElement();
        }
        m_xml.writeEndDocument();
    }

private:
    static QString listOf(const QList<double>& numbers, double factor = 1) {
        QStringList texts;
        for (const double number : numbers) texts << QString::number(number * factor);
        return texts.join(' ');
    }

    void set(const char* attribute, const QString& value) { m_xml.writeAttribute(attribute, value); }
    void set(const char* attribute, double value) { set(attribute, QString::number(value)); }

    void setPaint(const QByteArray& role, const QColor& color) {
        set(role, color.isValid() ? color.name() : "none");
        if (color.isValid() && color.alpha() < 255) set(role + "-opacity", QString::number(color.alphaF(), 'g', 3));
    }

    void startGroup(const QRegion& clip, const QString& id) {
        m_xml.writeStartElement("defs");
        m_xml.writeStartElement("clipPath");
        set("id", id);
        m_xml.writeEmptyElement("path");
        set("d", pathData(clip));
        m_xml.writeEndElement();
        m_xml.writeEndElement();
        m_xml.writeStartElement("g");
        set("clip-path", "url(#" + id + ')');
    }

    void startElement(const char* name, const Mark& mark) {
        m_xml.writeStartElement(name);
        if (const QTransform& map = mark.transform; !map.isIdentity())
            set("transform",
                "matrix(" + listOf({map.m11(), map.m12(), map.m21(), map.m22(), map.dx(), map.dy()}) + ')');
        if (mark.opacity < 1) set("opacity", mark.opacity);
        setPaint("fill", mark.fill);
        if (!mark.stroke.isValid()) return;
        setPaint("stroke", mark.stroke);
        set("stroke-width", mark.strokeWidth);
        set("stroke-linecap", capName(mark));
        if (!mark.dashes.isEmpty()) set("stroke-dasharray", listOf(mark.dashes, mark.strokeWidth));
    }

    void writeShape(const QPainterPath& path, const Mark& mark) {
        startElement("path", mark);
        if (mark.fill.isValid() && path.fillRule() == Qt::OddEvenFill) set("fill-rule", "evenodd");
        set("d", pathData(path));
    }

    void writeShape(const Mark::Ellipse& ellipse, const Mark& mark) {
        startElement("ellipse", mark);
        set("cx", ellipse.bounds.center().x());
        set("cy", ellipse.bounds.center().y());
        set("rx", ellipse.bounds.width() / 2);
        set("ry", ellipse.bounds.height() / 2);
    }

    void writeShape(const Mark::Text& text, const Mark& mark) {
        startElement("text", mark);
        set("x", text.origin.x());
        set("y", text.origin.y());
        set("font-family", text.family + ", sans-serif");
        set("font-size", text.pixelSize);
        if (text.bold) set("font-weight", "bold");
        if (text.italic) set("font-style", "italic");
        set("xml:space", "preserve");
        m_xml.writeCharacters(text.text);
    }

    void writeShape(const Mark::Bitmap& bitmap, const Mark& mark) {
        startElement("image", mark);
        set("x", bitmap.area.x());
        set("y", bitmap.area.y());
        set("width", bitmap.area.width());
        set("height", bitmap.area.height());
        set("preserveAspectRatio", "none");
        set("xlink:href", "data:image/png;base64," + encodePng(bitmap.image.copy(bitmap.part), *m_pacer).toBase64());
    }

    QXmlStreamWriter m_xml;
    Pacer* m_pacer;
};

} // namespace

QByteArray encodeSvg(const VectorPicture& picture, QSize pixels, Pacer& pacer) {
    QByteArray file;
    SvgWriter(file, pacer).write(picture, pixels);
    return file;
}

} // namespace lloyd
