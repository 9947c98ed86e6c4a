#include "tests/app/cli/cli_process.h"
#include "tests/app/formats/format_files.h"
#include "tests/app/formats/raw_table.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QtEndian>

namespace lloyd::test {

/// Tables in compressed files and ZIP archives.
class ArchivesTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    const QByteArray m_text = "x,y\n1,2\n3,5\n";

private Q_SLOTS:
    void givesWhatIsInside_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray array = npy<double>({"<f8", {2, 2}, true}, {1, 3, 2, 5});
        for (const char* filter : {"gzip", "zstd", "xz", "bzip2"}) QTest::newRow(filter) << compressed(m_text, filter);
        QTest::newRow("gzip in two parts") << compressed(m_text.left(6), "gzip") + compressed(m_text.mid(6), "gzip");
        QTest::newRow("array") << compressed(array, "gzip");
        QTest::newRow("zip, any name") << zipOf({{"export", m_text}});
        QTest::newRow("zip with other files")
            << zipOf({{"README.txt", "Hello"}, {"__MACOSX/._t.csv", "?"}, {"d/t.csv", m_text}, {"a.png", "?"}});
        QTest::newRow("gzip in zip") << zipOf({{"t.csv.gz", compressed(m_text, "gzip")}});
        if (hasWorkbooks())
            QTest::newRow("workbook") << zipOf({{"t.xlsx", xlsxOf({{"Data", sheetData("x|y\n1|2\n3|5")}})}});
    }
    void givesWhatIsInside() {
        QFETCH(QByteArray, bytes);
        const QString path = m_folder.add("packed", bytes);
        QCOMPARE(valuesOf(rawTable(path)), (Values{1, 2, 3, 5}));
        Pacer pacer;
        QCOMPARE(joined(previewTable(path, {}, pacer).rows.at(1)), "3|5");
    }

    void readsPastThePreviewsShare() {
        const QByteArray text = longTable(300'000);
        QCOMPARE(valuesOf(rawTable(m_folder.add("long", compressed(text, "zstd")))),
                 valuesOf(rawTable(m_folder.add("plain", text))));
    }

    void severalTablesAreChosenAsSheetsAre() {
        const QString path = m_folder.add("two.zip", zipOf({{"a.csv", m_text}, {"b.csv", "z\n7\n9\n"}}));
        LLOYD_VERIFY_CONTAINS(joined(rawTable(path).notes), R"(Read the file "a.csv", and not "b.csv")");
        QCOMPARE(valuesOf(rawTable(path, {.sheet = "b.csv"})), (Values{7, 9}));
    }

    void refuses_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QByteArray gzip = compressed(longTable(1000), "gzip");
        QTest::newRow("gzip cut short") << gzip.left(gzip.size() / 2) << "damaged";
        QTest::newRow("zstd cut short") << compressed(longTable(1000), "zstd").chopped(20) << "damaged";
        QTest::newRow("three times") << compressed(zipOf({{"a", zipOf({{"b", m_text}})}}), "gzip") << "three times";
        QTest::newRow("no table") << zipOf({{"a.png", "?"}, {"b.png", "?"}}) << "none is named as a table";
        gzip[gzip.size() - 8] = static_cast<char>(~gzip[gzip.size() - 8]);
        QTest::newRow("wrong checksum") << gzip << "checksum";
    }
    void refuses() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { tableFrom(bytes); }), cause);
    }

    void refusesWhatUnpacksPastTheLimitInLittleMemory_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("8 GB of zstd") << compressed(QByteArray("1,2\n").repeated(1'000'000), "zstd").repeated(2000);
        // The size is stated after the data, and again in the directory at the end.
        const auto claiming = [](QByteArray zip, const QByteArray& name) {
            const qsizetype entry = zip.lastIndexOf(name) - 46;
            qToLittleEndian<quint32>(3'000'000'000, zip.data() + entry + 24);
            qToLittleEndian<quint32>(3'000'000'000, zip.data() + zip.indexOf(name) - 30 + 22);
            return zip;
        };
        QTest::newRow("zip") << claiming(zipOf({{"t.csv", m_text}}), "t.csv");
        if (hasWorkbooks()) QTest::newRow("workbook") << claiming(odsOf(""), "content.xml");
    }
    void refusesWhatUnpacksPastTheLimitInLittleMemory() {
        if (!buildFitsMemoryLimit) QSKIP("This build needs more address space.");
        QFETCH(QByteArray, bytes);
        m_folder.add("large", bytes);
        const CliResult result =
            CliProcess(m_folder, "cluster large -k 2 --backend cpu --threads 2", {}, limiting(RLIMIT_AS, 500'000'000))
                .finish();
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, "unpacks to more than 2 GB");
    }
};

LLOYD_SUITE(ArchivesTest)

} // namespace lloyd::test

#include "archives_test.moc"
