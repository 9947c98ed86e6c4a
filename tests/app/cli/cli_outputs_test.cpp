#include "app/io/output_file.h"
#include "app/io/replacing.h"
#include "tests/app/cli/cli_process.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QDir>

namespace lloyd::test {

/// Which files a command may replace, and what the names of its outputs promise.
class CliOutputsTest : public QObject {
    Q_OBJECT

    CliResult run(const QString& arguments) const {
        return CliProcess(*m_folder, arguments + " --backend cpu").finish();
    }
    QString path(const QString& name) const { return m_folder->filePath(name); }

    /// Gives its errors, if it fails with this status and changes no file.
    QString refusal(const QString& arguments, int status = 1) const {
        const auto before = snapshotOf(*m_folder);
        const CliResult result = run(arguments);
        if (snapshotOf(*m_folder) != before) return "It changed a file.";
        return result.status == status ? result.errors : QString("Its status was %1.").arg(result.status);
    }

    static void addRows(const QStringList& rows) {
        QTest::addColumn<QString>("arguments");
        for (const QString& row : rows) QTest::newRow(qPrintable(row)) << row;
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        QVERIFY(colorRamps(24, 16).save(path("a.png")) && softDisc().save(path("b.png")) && QDir().mkdir(path("out")));
        m_folder->add("t.csv", "x,y\n1,2\n3,4\n");
    }

    void unrelatedFilesAreRefusedBeforeAnyIsRead() {
        m_folder->add("bad.png", "text");
        m_folder->add("out/bad.png", "");
        QVERIFY(softDisc().save(path("out/b.png")));
        const QString errors = refusal("quantize bad.png a.png b.png -k 4 -o out");
        LLOYD_VERIFY_CONTAINS(errors, "\"out/bad.png\" and \"out/b.png\"");
        LLOYD_VERIFY_CONTAINS(errors, "--force");
        QVERIFY(!errors.contains("Cannot read"));
        LLOYD_VERIFY_CONTAINS(refusal("quantize b.png -k 4 -o out/"), "--force");

        QCOMPARE(run("quantize a.png b.png -k 4 -o out --force").status, 0);
        QCOMPARE(QImage(path("out/b.png")).colorCount(), 4);
    }

    void aCommandCanBeRepeatedButNotChanged_data() { addRows({"png", "gif", "webp", "png --shared-palette"}); }
    void aCommandCanBeRepeatedButNotChanged() {
        QFETCH(QString, arguments);
        const QString command = "quantize a.png b.png -o out --masks m --format " + arguments;
        QCOMPARE(run(command + " -k 4").status, 0);
        const auto written = snapshotOf(*m_folder);
        QCOMPARE(run(command + " -k 4").status, 0);
        QVERIFY(snapshotOf(*m_folder) == written);

        // The first image's name is free now, and still it must not be written.
        QVERIFY(QDir(path("m")).removeRecursively() &&
                QFile::remove(QDir(path("out")).entryInfoList({"a.*"}).value(0).filePath()));
        LLOYD_VERIFY_CONTAINS(refusal(command + " -k 1"), "\"out/b.");
        QCOMPARE(run(command + " -k 4").status, 0);
        QVERIFY(snapshotOf(*m_folder) == written);
    }

    void aMaskKeepsAnotherFileOfItsName_data() { addRows({"b.png -o b-2.png", "a.png b.png -o out"}); }
    void aMaskKeepsAnotherFileOfItsName() {
        QFETCH(QString, arguments);
        const QString command = "quantize -k 3 --lock #000 --lock #fff --masks out " + arguments;
        for (const char* name : {"out/b-02-ffffff.png", "out/b-2-02-ffffff.png"}) m_folder->add(name, "mine");
        LLOYD_VERIFY_CONTAINS(refusal(command), "-02-ffffff.png\": a file with other contents");
        QCOMPARE(run(command + " --force").status, 0);
        QCOMPARE(snapshotOf(*m_folder).values().count("mine"), 1);
    }

    void aLinkProtectsItsTarget() {
        QVERIFY(QFile::link(path("t.csv"), path("out/a.png")));
        LLOYD_VERIFY_CONTAINS(refusal("quantize a.png -k 2 -o out"), "--force");
    }

    void forceReplacesNoInput() {
        LLOYD_VERIFY_CONTAINS(refusal("quantize a.png b.png -k 2 -o . --force"), "overwrite the input");
    }

    void aTypedNameIsReplaced() {
        m_folder->add("out/a.png", "mine");
        QCOMPARE(run("quantize a.png -k 2 -o out/a.png").status, 0);
        QCOMPARE(QImage(path("out/a.png")).colorCount(), 2);
    }

    void aFileThatAppearsDuringTheWorkIsKept() {
        Pacer pacer;
        OutputFile file(path("late"), pacer);
        file.write("ours");
        m_folder->add("late", "mine");
        QVERIFY_THROWS_EXCEPTION(NamesTaken, Replacing().commit(path("late"), file, pacer));
        QCOMPARE(contentsOf(path("late")), "mine");
        m_folder->add("late", "ours");
        Replacing().commit(path("late"), file, pacer);
    }

    void aBenchExportKeepsOtherFiles() {
        const QString command = "bench --only \"cpu 1Mx3 k=6\" --no-opencv --export out";
        m_folder->add("out/data.npy", "mine");
        LLOYD_VERIFY_CONTAINS(refusal(command), "--force");
        m_folder->add("out/data.npy", "\x93NUMPY mine");
        LLOYD_VERIFY_CONTAINS(refusal(command), "--force");
        QCOMPARE(run(command + " --force").status, 0);
        QCOMPARE(run(command).status, 0);
    }

    void aNameThatPromisesAnotherFormatIsRefused_data() {
        // No input exists, so each is refused before it is read.
        addRows({"cluster no.csv -k 2 -o x.feather", "cluster no.csv -k 2 -o x.csv.gz", "cluster no.csv -k 2 -o x.npy",
                 "cluster no.csv -k 2 -o x.JSON", "cluster no.csv -k 2 --centroids x.xlsx",
                 "cluster no.csv -k 2 --labels x.npz", "cluster no.csv -k 2 --save x.csv",
                 "sweep no.csv -k 1:2 --trace x.json.gz", "blobs -o x.h5", "distances no.csv -o x.png",
                 "distances no.csv --neighbors 1 -o x.feather", "quantize no.png -k 2 -o y.png --save x.png",
                 "quantize no.png a.png -k 2 -o x.zip", "quantize no.png -k 2 -o y.png --masks x.tif"});
    }
    void aNameThatPromisesAnotherFormatIsRefused() {
        QFETCH(QString, arguments);
        LLOYD_VERIFY_CONTAINS(refusal(arguments, 2), "Cannot write \"x.");
    }

    void rowsHaveTheDelimiterThatTheirNamePromises_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QByteArray>("expected");
        const auto add = [](const char* names, const QByteArray& input, const QByteArray& expected) {
            QTest::newRow(names) << input << expected;
        };
        add("in.csv -o o.tsv", "n,x\n\"a,b\",1\nc d,2\ne\tf,3\n",
            "n\tx\tcluster\n\"a,b\"\t1\t0\nc d\t2\t0\n\"e\tf\"\t3\t0\n");
        add("in.tsv -o o.csv", "n\tx\na,b\t1\n=c\t2\n", "n,x,cluster\n\"a,b\",1,0\n'=c,2,0\n");
        add("in.csv -o o.tab", "sep=;\nx;y\n1,5;2\n3;4\n", "x\ty\tcluster\n1,5\t2\t0\n3\t4\t0\n");
        add("in.dat -o o.csv", "# My own data\nx y\n1 2\n3 4\n", "# My own data\nx,y,cluster\n1,2,0\n3,4,0\n");
        add("in.txt -o o.csv", "x;y\n1,5;2\n3;4\n", "x;y;cluster\n1,5;2;0\n3;4;0\n");
        add("in.csv -o o.csv", "x|y\n1|2\n3|4\n", "x|y|cluster\n1|2|0\n3|4|0\n");
        for (const char* names : {"in.tsv -o o.txt", "in.tsv -o o.dat", "in.tsv -o o", "in.tsv -o o.k1"})
            add(names, "x\ty\n1\t2\n3\t4\n", "x\ty\tcluster\n1\t2\t0\n3\t4\t0\n");
    }
    void rowsHaveTheDelimiterThatTheirNamePromises() {
        QFETCH(QByteArray, input);
        const QString names = QTest::currentDataTag();
        m_folder->add(names.section(' ', 0, 0), input);
        QCOMPARE(run("cluster -k 1 " + names).status, 0);
        QTEST(contentsOf(path(names.section(' ', -1))), "expected");
    }
};

LLOYD_SUITE(CliOutputsTest)

} // namespace lloyd::test

#include "cli_outputs_test.moc"
