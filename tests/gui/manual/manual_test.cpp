#include "gui/manual/manual_pages.h"
#include "tests/gui/window_driver.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QTest>
#include <QTextBrowser>

namespace lloyd::test {

class ManualTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void everyLinkLeadsSomewhere() {
        QMap<QString, QString> pages;
        for (QDirIterator each(":/manual", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); each.hasNext();) {
            const QUrl url("qrc" + each.next());
            pages[url.path()] = manualHtml(manualSource(url), 100);
        }
        QCOMPARE_GE(pages.size(), manualContents().size());
        QCOMPARE_GT(manualContents().size(), 20);
        const QRegularExpression link("<(?:a href|img src)=\"([^\":]+)\"");
        QStringList broken;
        for (const auto& [path, html] : pages.asKeyValueRange())
            for (const QRegularExpressionMatch& match : link.globalMatch(html)) {
                const QUrl target = QUrl("qrc:" + path).resolved(QUrl(match.captured(1)));
                const bool found = target.hasFragment()
                                       ? pages.value(target.path()).contains("<a name=\"" + target.fragment() + '"')
                                       : QFile::exists(':' + target.path());
                if (!found) broken << path + " -> " + match.captured(1);
            }
        QCOMPARE(broken.join('\n'), "");
    }

    void followsLinksToPagesAndAnchors() {
        const WindowDriver driver(BackendChoice::Cpu);
        driver.press(Qt::Key_F1, Qt::ShiftModifier);
        auto* browser = driver.find<QTextBrowser>("Manual page");
        QVERIFY(browser->toPlainText().startsWith("The window"));
        browser->setSource(QUrl("methods/dbscan.md"));
        QCOMPARE(driver.find<QListWidget>("Pages of the manual")->currentItem()->text(), "DBSCAN");
        browser->setSource(QUrl("../architecture.md#threads"));
        QTextCursor top = browser->cursorForPosition({40, 12});
        top.select(QTextCursor::BlockUnderCursor);
        QCOMPARE(top.selectedText().trimmed(), "Threads");
        browser->backward();
        QVERIFY(browser->toPlainText().startsWith("DBSCAN"));
    }

    void searchGoesOnInOtherPages() {
        const WindowDriver driver(BackendChoice::Cpu);
        driver.choose("Manual");
        auto* search = driver.find<QLineEdit>("Search the manual");
        QTest::keyClicks(search, "glossary\r");
        const auto* list = driver.find<QListWidget>("Pages of the manual");
        QVERIFY(list->isRowHidden(0));
        QCOMPARE(list->currentItem()->text(), "Architecture");
        QCOMPARE(driver.find<QTextBrowser>("Manual page")->textCursor().selectedText(), "glossary");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ManualTest)
#include "manual_test.moc"
