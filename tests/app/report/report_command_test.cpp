#include "app/formats/table_reader.h"
#include "compute/core/random.h"
#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QStandardPaths>
#include <QXmlStreamReader>

namespace lloyd::test {

/// The report and the workbook of profiles, as the command line writes them.
class ReportCommandTest : public CliSuite {
    Q_OBJECT

    /// Two groups of 30 rows and one far row. All that a report must not give away has "secret" or 7654321 in it.
    static QByteArray people(const QByteArray& header = "customer_id,spend,visits,plan,email,photo",
                             const QByteArray& plan = "Pro") {
        QByteArray text = header + '\n';
        for (int row = 0; row < 60; ++row)
            text += "secret-" + QByteArray::number(row) + ',' + QByteArray::number(row % 2 * 100 + row % 7) + ',' +
                    QByteArray::number(row % 5) + ',' +
                    (row == 8  ? "secret plan"
                     : row % 2 ? plan
                               : "Free") +
                    ",secret" + QByteArray::number(row % 2) + "@example.org,/secret/" + QByteArray::number(row % 2) +
                    ".png\n";
        return text + "secret-60,7654321,3,Free,secret0@example.org,/secret/0.png\n";
    }

    /// The page without its pictures, whose encoding may spell anything.
    QString page(const QString& name = "r.html") const {
        return QString::fromUtf8(contents(name)).remove(QRegularExpression("data:image/png;base64,[^\"]*"));
    }

    /// Gives the report's command to a shell, and returns the labels that it writes.
    QByteArray repeated() const {
        QXmlStreamReader element("<pre>" + page().section("<pre id=command>", 1).section("</pre>", 0, 0) + "</pre>");
        element.readNextStartElement();
        const QString command = element.readElementText();
        QProcess shell;
        shell.setWorkingDirectory(folder->path());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QCoreApplication::applicationDirPath());
        shell.setProcessEnvironment(environment);
        QFile::remove(folder->filePath("labels.txt"));
        shell.start("/bin/sh", {"-c", command});
        shell.waitForFinished(-1);
        return shell.exitCode() == 0 ? contents("labels.txt") : shell.readAllStandardError();
    }

private Q_SLOTS:
    void holdsNothingOfARowUnlessAsked() {
        QDir(folder->path()).mkdir("secret folder");
        const QString path = folder->add("secret folder/t.csv", people());
        run("cluster \"" + path + "\" -k 3 --as-is --report r.html");
        for (const char* leak : {"secret", "7654321", "7,654,321", "7,657,"}) QVERIFY2(!page().contains(leak), leak);
        QVERIFY(!page().contains(folder->path()));
        for (const char* wanted :
             {"plan Pro, high spend", "(other values)", "leave out 1 row", "identifier", " stable", ">3,088</td>"})
            QVERIFY2(page().contains(wanted), wanted);
        run("cluster \"" + path + "\" -k 3 --as-is --report r.html --report-rows");
        LLOYD_VERIFY_CONTAINS(page(), "<td>secret-60</td><td>7654321</td>");
        QVERIFY(!page().contains("secret folder"));
    }

    void aFewValuesCannotBeFoundFromTheTotals() {
        QByteArray text = "x,y,bonus\n";
        for (int row = 0; row < 40; ++row)
            text += (row < 25 ? "0.5,1.5," : "90.5,7.5,") +
                    QByteArray(row < 25    ? "10"
                               : row == 30 ? "5000"
                                           : "") +
                    '\n';
        folder->add("t.csv", text);
        run("cluster t.csv -k 2 --columns x,y --report r.html");
        LLOYD_VERIFY_CONTAINS(page(), "<td>250</td>");
        QVERIFY(!page().contains("5,250"));
    }

    void aGroupThatIsNotDescribedLosesItsName() {
        folder->add("t.csv", people());
        run("cluster t.csv -k 3 --as-is --save s.lloyd");
        QJsonObject scene = QJsonDocument::fromJson(contents("s.lloyd")).object();
        QJsonArray styles;
        for (int cluster = 0; cluster < 3; ++cluster) styles << QJsonObject{{"cluster", cluster}, {"name", "Mine"}};
        scene["clusters"] = styles;
        folder->add("s.lloyd", QJsonDocument(scene).toJson());
        run("replay s.lloyd --report r.html");
        const QString overview = page().section("<h2>The clusters", 1).section("</table>", 0, 0);
        QCOMPARE(overview.count("Mine"), 2);
    }

    void itsCommandRepeatsTheRun_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("k-means") << "-k 5 --seed 9 --exclude 3 --no-log";
        QTest::newRow("effort") << "-k 5 --restarts 2 --init random --columns 2,3,4 --metric cosine";
        QTest::newRow("mixture") << "--method gmm -k 3 --covariance diag --standardize";
        QTest::newRow("DBSCAN") << "--method dbscan --min-samples 4";
        QTest::newRow("HDBSCAN") << "--method hdbscan --allow-single-cluster";
        QTest::newRow("tree") << "--method agglomerative -k 4 --linkage average --as-is";
        QTest::newRow("map") << "-k 4 --on-map --neighbors 8 --metric cosine";
    }
    void itsCommandRepeatsTheRun() {
        const QByteArray header = "id,\"a, b\",-$x's,plan,email,photo";
        QFETCH(QString, options);
        folder->add("-it's $(a) `b`.csv", people(header));
        run("cluster \"./-it's $(a) `b`.csv\" --report r.html --labels first.txt --save s.lloyd " + options);
        QCOMPARE(repeated(), contents("first.txt"));
        run("replay s.lloyd --report r.html");
        LLOYD_VERIFY_CONTAINS(page(), "lloydscope-cli cluster");
        QCOMPARE(repeated(), contents("first.txt"));
    }

    void aRunFromGivenCentresIsRepeatedToo() {
        folder->add("t.csv", people());
        folder->add("start.csv", "spend,visits\n100,0\n100,4\n0,2\n");
        run("cluster t.csv -k 3 --init start.csv --report r.html --labels first.txt --save s.lloyd");
        QCOMPARE(repeated(), contents("first.txt"));
        run("replay s.lloyd --report r.html");
        LLOYD_VERIFY_CONTAINS(page(), "lloydscope-cli replay s.lloyd --data t.csv");
        QCOMPARE(repeated(), contents("first.txt"));
    }

    void aBrowserShowsTheUsersTextAsText() {
        const QString browser = QStandardPaths::findExecutable("chromium");
        if (browser.isEmpty()) QSKIP("Chromium is not installed.");
        folder->add("<u>&amp;.csv", people("id,<script>x</script>,</svg><b>%1,plan,email,photo", "<img src=x>"));
        run("cluster <u>&amp;.csv -k 2 --columns 2,3 --log 2 --report r.html --report-rows");
        QProcess process;
        process.start(browser, {"--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                                "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
                                "--user-data-dir=" + folder->filePath("profile"), "--dump-dom",
                                QUrl::fromLocalFile(folder->filePath("r.html")).toString()});
        QVERIFY(process.waitForFinished(300'000));
        const QString parsed = QString::fromUtf8(process.readAllStandardOutput());
        for (const char* text :
             {"<h1>Clusters of &lt;u&gt;&amp;amp;.csv</h1>", ">&lt;script&gt;x&lt;/script&gt;</text>",
              ">&lt;/svg&gt;&lt;b&gt;%1</text>", "<td>&lt;img src=x&gt;</td>", "<footer>"})
            LLOYD_VERIFY_CONTAINS(parsed, text);
        QVERIFY(!parsed.contains(QRegularExpression("<(script|img|u|link|iframe)\\b|(src|href)=[\"](?!data:)")));
    }

    void saysWhenThereAreNoRealClusters() {
        QByteArray text = "a,b\n";
        for (int row = 0; row < 500; ++row)
            text +=
                QByteArray::number(Random(1).uniform(row)) + ',' + QByteArray::number(Random(2).uniform(row)) + '\n';
        folder->add("t.csv", text);
        LLOYD_VERIFY_CONTAINS(attempt("cluster t.csv -k 4 --report r.html").errors, "no real clusters");
        LLOYD_VERIFY_CONTAINS(page(), "no real clusters");
    }

    void theWorkbookHasEachFigure() {
        folder->add("t.csv", people("customer_id,=1+1,visits,plan,email,photo"));
        const CliResult result = attempt("cluster t.csv -k 1 --profiles p.xlsx");
        if (result.errors.contains("no workbooks")) QSKIP("This build has no workbooks.");
        Pacer pacer;
        const Table sums = readTable(folder->filePath("p.xlsx"), {.sheet = "Sum", .keepsTotals = true}, pacer);
        QCOMPARE(sums.columns[2].name, "=1+1");
        QCOMPARE(sums.cells->row(0).cells[1], "all rows");
        QCOMPARE(sums.cells->row(0).cells[2], std::to_string(7'654'321 + 3000 + 174));
    }

    void refusesWhatItCannotWrite() {
        folder->add("t.csv", people());
        QCOMPARE(attempt("cluster t.csv -k 2 --report-rows").status, 2);
        LLOYD_VERIFY_CONTAINS(attempt("cluster t.csv -k 2 --report r.pdf").errors, ".html");
        folder->add("wide.csv", (QByteArray("1,").repeated(999) + "2\n").repeated(2001));
        LLOYD_VERIFY_CONTAINS(attempt("cluster wide.csv -k 1 --report r.html --report-rows").errors, "2,000,000 cells");
        QVERIFY(!QFile::exists(folder->filePath("r.html")));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ReportCommandTest)
#include "report_command_test.moc"
