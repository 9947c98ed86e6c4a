#include "app/sheet/sheet_page.h"

#include "app/images/resolution.h"
#include "app/io/color_text.h"
#include "app/trace/svg_path.h"

#include <QByteArrayList>
#include <QtGui/qrgb.h>

namespace lloyd {
namespace {

/// Returns the numbers to two decimals, with spaces between them.
QByteArray numbers(std::initializer_list<double> values) {
    QByteArrayList words;
    for (const double value : values) words << QByteArray::number(std::round(value * 100) / 100);
    return words.join(' ');
}

QByteArray svgPaint(Argb color) {
    return color == 0 ? "none" : hexOf(color).toLatin1();
}

QByteArray pdfPaint(Argb color) {
    QByteArray text;
    for (const int level : {qRed(color), qGreen(color), qBlue(color)})
        text += QByteArray::number(level / 255.0, 'f', 4) + ' ';
    return text;
}

QByteArray pdfContent(const SheetPage& page) {
    QByteArray content = numbers({1, 0, 0, -1, 0, page.size.height()}) + " cm 1 j 1 J\n";
    const auto at = [](const Node& node) { return numbers({node.point().x(), node.point().y()}) + ' '; };
    for (const auto& [outlines, fill, stroke, lineWidth] : page.drawings) {
        content += pdfPaint(fill) + "rg " + pdfPaint(stroke) + "RG " + numbers({lineWidth}) + " w\n";
        for (const Outline& outline : outlines) {
            content += at(outline.front()) + "m\n";
            forSegments(
                outline, [&](const Node& to) { content += at(to) + "l\n"; },
                [&](const Node& a, const Node& b, const Node& to) { content += at(a) + at(b) + at(to) + "c\n"; });
        }
        content += fill == 0 ? "S\n" : "B\n";
    }
    for (const auto& [text, origin, size, color] : page.texts)
        content += "BT " + pdfPaint(color) + "rg /F " + numbers({size}) + " Tf " +
                   numbers({1, 0, 0, -1, origin.x(), origin.y()}) + " Tm (" + text + ") Tj ET\n";
    return content;
}

} // namespace

QByteArray svgOf(const SheetPage& page) {
    const QSizeF millimetres = page.size * (1000 * metresPerInch / 72);
    QByteArray file =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" +
        numbers({millimetres.width()}) + "mm\" height=\"" + numbers({millimetres.height()}) + "mm\" viewBox=\"" +
        numbers({0, 0, page.size.width(), page.size.height()}) +
        R"(" stroke-linejoin="round" stroke-linecap="round" font-family="Helvetica, Arial, sans-serif">)" +
        "\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n";
    for (const auto& [outlines, fill, stroke, lineWidth] : page.drawings)
        file += "<path fill=\"" + svgPaint(fill) + "\" stroke=\"" + svgPaint(stroke) + "\" stroke-width=\"" +
                numbers({lineWidth}) + "\" d=\"" + svgPathData(outlines) + "\"/>\n";
    for (const auto& [text, origin, size, color] : page.texts)
        file += "<text x=\"" + numbers({origin.x()}) + "\" y=\"" + numbers({origin.y()}) + "\" font-size=\"" +
                numbers({size}) + "\" fill=\"" + svgPaint(color) + "\">" + text + "</text>\n";
    return file + "</svg>\n";
}

QByteArray pdfOf(const SheetPage& page) {
    const QByteArray stream = qCompress(pdfContent(page)).mid(4); // Qt puts a length before zlib's stream.
    const QByteArrayList objects{"<< /Type /Catalog /Pages 2 0 R >>", "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
                                 "<< /Type /Page /Parent 2 0 R /MediaBox [" +
                                     numbers({0, 0, page.size.width(), page.size.height()}) +
                                     "] /Resources << /Font << /F 4 0 R >> >> /Contents 5 0 R >>",
                                 "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
                                 "<< /Filter /FlateDecode /Length " + QByteArray::number(stream.size()) +
                                     " >>\nstream\n" + stream + "\nendstream"};
    const QByteArray count = QByteArray::number(objects.size() + 1);
    QByteArray file = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", table = "xref\n0 " + count + "\n0000000000 65535 f \n";
    for (qsizetype i = 0; i < objects.size(); ++i) {
        table += QByteArray::number(file.size()).rightJustified(10, '0') + " 00000 n \n";
        file += QByteArray::number(i + 1) + " 0 obj\n" + objects[i] + "\nendobj\n";
    }
    return file + table + "trailer\n<< /Size " + count + " /Root 1 0 R >>\nstartxref\n" +
           QByteArray::number(file.size()) + "\n%%EOF\n";
}

} // namespace lloyd
