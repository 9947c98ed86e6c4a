#include "tests/app/scratch_folder.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QTest>

namespace lloyd::test {

/// Runs the fuzzers' checks on their starting inputs, among which are all that ever made one fail.
class FuzzCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsItsContract_data() {
        QTest::addColumn<QFileInfo>("file");
        for (QDirIterator files(":/corpus", QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            QTest::newRow(qPrintable(file.dir().dirName() + '/' + file.fileName())) << file;
        }
    }
    void keepsItsContract() {
        QFETCH(QFileInfo, file);
        const std::map<QString, void (*)(std::string_view)> targets{
            {"table", fuzz::table},     {"npy", fuzz::npy},     {"workbook", fuzz::workbook},
            {"palette", fuzz::palette}, {"scene", fuzz::scene}, {"animation", fuzz::animation},
            {"search", fuzz::search}};
        const std::string bytes = contentsOf(file.filePath()).toStdString();
        QVERIFY(!bytes.empty());
        QVERIFY_THROWS_NO_EXCEPTION(targets.at(file.dir().dirName())(bytes));
    }
};

LLOYD_SUITE(FuzzCorpusTest)

} // namespace lloyd::test

#include "fuzz_corpus_test.moc"
