#pragma once

#include "app/report/findings.h"

#include <QImage>

namespace lloyd {

/// A piece of HTML. A string becomes one only by being escaped, so a user's text cannot turn into markup by oversight.
class Markup {
public:
    Markup() = default;
    Markup(const QString& text);

    /// Takes HTML that the program wrote. No text of the user's may be part of it.
    static Markup trusted(QString html);

    Markup& operator+=(const Markup& more);
    friend Markup operator+(Markup first, const Markup& second) { return first += second; }
    const QString& html() const { return m_html; }

private:
    QString m_html;
};

/// An element. `opening` is its name and any attributes, such as "td class=name", and must hold no text of the user's.
Markup tag(const QString& opening, const Markup& content = {});

/// A row of a table, of `th` or `td` elements.
Markup tableRow(const char* cell, const QStringList& texts);

/// A PNG file as a URL that holds it.
QString dataUrlOf(const QImage& image);

QString cssColor(Argb color);

/// A group's colour, number and name.
Markup badgeOf(const GroupHeading& heading);

} // namespace lloyd
