#include "app/report/markup.h"

#include <QBuffer>
#include <QColor>

namespace lloyd {

Markup::Markup(const QString& text) : m_html(text.toHtmlEscaped().replace(QChar(0), QChar::ReplacementCharacter)) {}

Markup Markup::trusted(QString html) {
    Markup markup;
    markup.m_html = std::move(html);
    return markup;
}

Markup& Markup::operator+=(const Markup& more) {
    m_html += more.m_html;
    return *this;
}

Markup tag(const QString& opening, const Markup& content) {
    return Markup::trusted('<' + opening + '>' + content.html() + "</" + opening.section(' ', 0, 0) + '>');
}

Markup tableRow(const char* cell, const QStringList& texts) {
    Markup cells;
    for (const QString& text : texts) cells += tag(cell, text);
    return tag("tr", cells) + QString('\n');
}

QString dataUrlOf(const QImage& image) {
    QBuffer file;
    if (!image.save(&file, "PNG")) throw Error("A picture for the report could not be made.");
    return "data:image/png;base64," + file.data().toBase64();
}

QString cssColor(Argb color) {
    return QColor(color).name();
}

Markup badgeOf(const GroupHeading& heading) {
    return tag("span class=swatch style=\"background:" + cssColor(heading.color) + '"') +
           (heading.number.isEmpty() ? Markup() : tag("span class=number", heading.number) + QString(' ')) +
           tag(heading.suggested ? "bdi class=suggested" : "bdi", heading.name);
}

} // namespace lloyd
