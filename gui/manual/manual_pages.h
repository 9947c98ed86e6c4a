#pragma once

#include <QList>
#include <QUrl>

// The manual is README.md and docs/, compiled into the program as Markdown under qrc:/manual/.

namespace lloyd {

struct ManualPage {
    QString title;
    QUrl url;
};

/// The address of a file in docs/.
QUrl manualUrl(const QString& page);

/// The README, and then the pages that its table lists, in that order.
QList<ManualPage> manualContents();

/// The content of the manual's file at this address.
QString manualSource(const QUrl& url);

/// Turns a page into HTML that QTextBrowser shows well. Each heading gets the anchor that GitHub would give it, and
/// each picture is `imageWidth` wide.
QString manualHtml(const QString& markdown, int imageWidth);

} // namespace lloyd
