#include "gui/manual/manual_pages.h"

#include "gui/paint/theme.h"

#include <QFile>
#include <QGuiApplication>
#include <QPalette>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextTable>

namespace lloyd {
namespace {

QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

void styleBlock(const QTextBlock& block, const Theme& theme) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(format.headingLevel() == 1 ? 0 : 22);
        format.setBottomMargin(8);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(blend(theme.paper, theme.ink, 0.06F));
        format.setNonBreakableLines(false);
    } else if (!cursor.currentTable()) {
        format.setLineHeight(118, QTextBlockFormat::ProportionalHeight);
    }
    if (block.text().contains(QChar::ObjectReplacementCharacter))
        format.setLineHeight(0, QTextBlockFormat::SingleHeight);
    cursor.setBlockFormat(format);
}

void styleLinksAndPictures(const QTextBlock& block, const Theme& theme, int imageWidth) {
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat change;
        if (range.format.isImageFormat()) change.setProperty(QTextFormat::ImageWidth, imageWidth);
        if (!range.format.anchorHref().isEmpty()) change.setForeground(blend(theme.accent, theme.ink, 0.2F));
        if (change.properties().isEmpty()) continue;
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(change);
    }
}

void styleTable(QTextTable& table, const Theme& theme) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(blend(theme.paper, theme.ink, 0.2F));
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(6);
    table.setFormat(format);
    // Qt 6.4 loses the bold type of the first heading after a block of code.
    QTextCursor heading = table.cellAt(0, 0).firstCursorPosition();
    heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    heading.mergeCharFormat(bold);
}

} // namespace

QUrl manualUrl(const QString& page) {
    return QUrl("qrc:/manual/docs/").resolved(QUrl(page));
}

QString manualSource(const QUrl& url) {
    QFile file(':' + url.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QList<ManualPage> manualContents() {
    static const QRegularExpression row(R"(^\| \[(.+?)\]\(docs/(.+?)\))", QRegularExpression::MultilineOption);
    QList<ManualPage> pages{{"Overview", manualUrl("../README.md")}};
    for (const QRegularExpressionMatch& match : row.globalMatch(manualSource(pages.first().url)))
        pages.append({match.captured(1), manualUrl(match.captured(2))});
    return pages;
}

QString manualHtml(const QString& markdown, int imageWidth) {
    const Theme theme(QGuiApplication::palette(), QGuiApplication::font());
    QTextDocument document;
    document.setMarkdown(markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleBlock(block, theme);
        styleLinksAndPictures(block, theme, imageWidth);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) styleTable(*table, theme);
    return document.toHtml();
}

} // namespace lloyd
