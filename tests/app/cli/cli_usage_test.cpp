#include "tests/app/cli/cli_process.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QImage>

#include <csignal>

namespace lloyd::test {
namespace {

/// The bytes that a running process has written so far.
qint64 bytesWrittenBy(const QProcess& process) {
    const QList<QByteArray> words = contentsOf(QString("/proc/%1/io").arg(process.processId())).simplified().split(' ');
    return words.value(words.indexOf("wchar:") + 1).toLongLong();
}

} // namespace

/// How the real program answers, fails and stops.
class CliUsageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void answersOnStandardOutput_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("answer");
        QTest::newRow("help") << "--help" << "quantize";
        QTest::newRow("a command's help") << "cluster --help" << "--max-iter";
        QTest::newRow("version") << "--version" << "lloydscope-cli " LLOYD_VERSION;
        QTest::newRow("option before the command") << "--json devices" << "\"devices\":[";
        QTest::newRow("summary") << "cluster rows.csv -k 2" << "2 clusters in 3 rows of 2 columns (x, y)";
        QTest::newRow("distances") << "distances rows.csv --metric l1" << "farthest  9   rows 1 and 3";
        QTest::newRow("neighbours") << "distances rows.csv --metric l1 --neighbors 2" << "3    2 (5)         1 (9)";
    }
    void answersOnStandardOutput() {
        QFETCH(QString, arguments);
        QFETCH(QString, answer);
        const ScratchFolder folder;
        folder.add("rows.csv", "x,y\n1,2\n3,4\n5,7\n");
        const CliResult result = CliProcess(folder, arguments).finish();
        QCOMPARE(result.errors, "");
        QCOMPARE(result.status, 0);
        LLOYD_VERIFY_CONTAINS(result.output, answer);
    }

    void failsWithACauseAndTouchesNothing_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("--json") << 2 << "A command is needed";
        QTest::newRow("clutser") << 2 << "clutser";
        QTest::newRow("cluster rows.csv") << 2 << "-k is required";
        QTest::newRow("cluster rows.csv -k 0") << 2 << "-k must be a whole number from 1 to 65,535";
        QTest::newRow("cluster rows.csv -k 2.5") << 2 << "\"2.5\"";
        QTest::newRow("cluster rows.csv -k 2 --seed -1") << 2 << "--seed";
        QTest::newRow("cluster rows.csv -k 2 --tol nan") << 2 << "--tol";
        QTest::newRow("cluster rows.csv -k 2 --backend gpu") << 2 << "auto, cuda or cpu";
        QTest::newRow("cluster rows.csv -k 2 --colour") << 2 << "--colour";
        QTest::newRow("cluster rows.csv -k 2 --init start.csv --restarts 2") << 2 << "--restarts";
        QTest::newRow("cluster rows.csv -k 2 --labels a --centroids ./a") << 2 << "Two outputs";
        QTest::newRow("cluster rows.csv -k 2 --header --no-header") << 2 << "cannot go with";
        QTest::newRow("cluster rows.csv -k 2 --delimiter commas") << 2 << "--delimiter must be";
        QTest::newRow("cluster rows.csv -k 2 -o new.ods") << 2 << "cannot be saved as .ods";
        QTest::newRow("predict rows.csv") << 2 << "--model is required";
        QTest::newRow("cluster rows.csv -k 2 -o rows.csv") << 1 << "overwrite the input";
        QTest::newRow("blobs -d 2 --spread 1,2,3 -o old.csv") << 2 << "--spread has 3 values";
        QTest::newRow("bench --only nothing") << 2 << "cpu 1Mx3 k=6";
        QTest::newRow("cluster gone.csv -k 2 --labels old.csv") << 1 << "\"gone.csv\": there is no such file";
        QTest::newRow("cluster . -k 2") << 1 << "folder";
        QTest::newRow("cluster empty.csv -k 2") << 1 << "no rows";
        QTest::newRow("cluster image.png -k 2") << 1 << "image";
        QTest::newRow("cluster rows.csv -k 2 --init kmeans") << 1 << "--init takes";
        QTest::newRow("cluster rows.csv -k 3 --init start.csv --labels old.csv") << 1 << "2 centroids, but k is 3";
        QTest::newRow("cluster rows.csv -k 2 --labels ./rows.csv") << 1 << "overwrite the input";
        QTest::newRow("cluster rows.csv -k 2 --init start.csv --centroids start.csv") << 1 << "overwrite the input";
        QTest::newRow("cluster empty.csv -k 2 --labels new.csv --centroids gone/c.csv") << 1 << "no folder \"gone\"";
        QTest::newRow("cluster rows.csv -k 2 --streams 9") << 2 << "from 1 to 8";
        QTest::newRow("cluster rows.csv -k 2 --trace rows.csv") << 1 << "overwrite the input";
        QTest::newRow("cluster rows.csv -k 2 --trace a --labels a") << 2 << "Two outputs";
        QTest::newRow("cluster empty.csv -k 2 --trace new.json") << 1 << "no rows";
        QTest::newRow("sweep rows.csv -k 1:2 --trace rows.csv") << 1 << "overwrite the input";
        QTest::newRow("quantize image.png -k 2 -o new.png --trace image.png") << 1 << "overwrite the input";
        QTest::newRow("distances rows.csv --metric l3") << 2 << "l1, l2, cosine or dot";
        QTest::newRow("distances rows.csv -o new.xlsx") << 2 << "End the name in .csv";
        QTest::newRow("distances rows.csv start.csv -o start.csv") << 1 << "overwrite the input";
        QTest::newRow("distances rows.csv wide.csv -o old.csv") << 1 << "1 column (1), but \"wide.csv\" has 2 (x, y)";
        QTest::newRow("distances rows.csv --neighbors 3 -o old.csv") << 1 << "only 2 to choose from";
        QTest::newRow("bench --only cpu --export new") << 2 << "one row";
        QTest::newRow("quantize image.png -k 2 -o image.png") << 1 << "overwrite the input";
        QTest::newRow("quantize image.png -k 512 -o new.png") << 1 << "at most 256 colours";
        QTest::newRow("quantize image.png -k 2 -o new.jpg") << 1 << ".png";
        QTest::newRow("quantize rows.csv -k 2 -o new.png") << 1 << "Cannot read \"rows.csv\"";
    }
    void failsWithACauseAndTouchesNothing() {
        QFETCH(int, status);
        QFETCH(QString, cause);
        const ScratchFolder folder;
        folder.add("rows.csv", "1\n2\n3\n");
        folder.add("start.csv", "1\n2\n");
        folder.add("wide.csv", "x,y\n1,2\n");
        folder.add("empty.csv", "");
        folder.add("old.csv", "earlier results");
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(folder.filePath("image.png")));
        const auto before = snapshotOf(folder);

        const CliResult result = CliProcess(folder, QTest::currentDataTag()).finish();
        LLOYD_VERIFY_CONTAINS(result.errors, cause);
        QCOMPARE(result.status, status);
        QCOMPARE(result.output, "");
        QCOMPARE(snapshotOf(folder), before);
    }

    void refusesNamesThatAreNotUtf8() {
        const ScratchFolder folder;
        const auto errorsOf = [&](const QString& arguments) {
            QProcess shell;
            shell.setWorkingDirectory(folder.path());
            shell.start("sh", {"-c", R"(name=$(printf 'caf\351.csv'); "$0" )" + arguments,
                               QCoreApplication::applicationDirPath() + "/lloydscope-cli"});
            shell.waitForFinished(-1);
            return QString::fromUtf8(shell.readAllStandardError());
        };
        LLOYD_VERIFY_CONTAINS(errorsOf("blobs -o $name"), "-o must be valid UTF-8");
        LLOYD_VERIFY_CONTAINS(errorsOf("cluster $name -k 2"), "its name is not valid UTF-8");
        LLOYD_VERIFY_CONTAINS(errorsOf("cluster $name/t.csv -k 2"), "a folder above it is not valid UTF-8");
        QVERIFY(snapshotOf(folder).isEmpty());
    }

    void worksInAFolderThatIsNotNamedInUtf8() {
        const ScratchFolder folder;
        QProcess shell;
        shell.setWorkingDirectory(folder.path());
        shell.start("sh", {"-ec", R"(name=$(printf 'caf\351'); trap 'cd "$1"; rm -r "$name"' EXIT
            mkdir -p "$name/below"; cd "$name"; ln -s below/labels link; touch below/labels
            "$0" blobs -n 30 -o t.csv
            "$0" cluster t.csv -k 2 --labels link --centroids ../centroids.csv --save below/s.lloyd
            "$0" replay below/s.lloyd
            echo "$(wc -l < below/labels) labels"
            "$0" blobs -o gone/t.csv || "$0" cluster t.csv -k 2 --save ../s.lloyd)",
                           QCoreApplication::applicationDirPath() + "/lloydscope-cli", folder.path()});
        shell.waitForFinished(-1);
        const QString errors = QString::fromUtf8(shell.readAllStandardError());
        QVERIFY2(shell.readAllStandardOutput().contains("30 labels"), qPrintable(errors));
        LLOYD_VERIFY_CONTAINS(errors, R"(Cannot write "gone/t.csv": there is no folder "gone")");
        LLOYD_VERIFY_CONTAINS(errors, "a folder between them is not valid UTF-8");
        QCOMPARE(snapshotOf(folder).keys(), QStringList("centroids.csv"));
    }

    void saysWhyThereIsNoGpu() {
        const ScratchFolder folder;
        folder.add("rows.csv", "1\n2\n3\n");
        const auto runWithoutGpu = [&](const QString& arguments) {
            return CliProcess(folder, arguments, {"CUDA_VISIBLE_DEVICES=-1"}).finish();
        };
        const QString reason = runWithoutGpu("devices --json").json().value("devices")[0]["reason"].toString();
        QVERIFY(!reason.isEmpty());

        const CliResult demanded = runWithoutGpu("cluster rows.csv -k 2 --backend cuda");
        QCOMPARE(demanded.status, 1);
        LLOYD_VERIFY_CONTAINS(demanded.errors, reason);
        QCOMPARE(runWithoutGpu("cluster rows.csv -k 2 --json").json().value("backend"), "cpu");
        LLOYD_VERIFY_CONTAINS(runWithoutGpu("streams").errors, reason);
        QCOMPARE(runWithoutGpu("bench --only 100M --json").json().value("rows")[0]["skipped"], reason);
    }

    void leavesNoPartialFileWhenStopped_data() {
        QTest::addColumn<int>("number");
        QTest::addColumn<QString>("arguments");
        QTest::newRow("Ctrl-C") << SIGINT << "blobs -n 5e7";
        QTest::newRow("kill") << SIGTERM << "blobs -n 5e7";
        QTest::newRow("within a matrix") << SIGINT << "distances rows.csv --backend cpu --trace new.json";
    }
    void leavesNoPartialFileWhenStopped() {
        QFETCH(int, number);
        QFETCH(QString, arguments);
        const ScratchFolder folder;
        folder.add("rows.csv", QByteArray("0.1\n0.8\n").repeated(5000));
        folder.add("old.csv", "earlier results");
        const auto before = snapshotOf(folder);

        CliProcess process(folder, arguments + " -o old.csv");
        QTRY_VERIFY_WITH_TIMEOUT(bytesWrittenBy(process) > 100'000, 60'000);
        kill(static_cast<pid_t>(process.processId()), number);
        const CliResult result = process.finish();
        QCOMPARE(result.errors, "Cancelled.\n");
        QCOMPARE(result.status, -1);
        QCOMPARE(snapshotOf(folder), before);
    }
};

LLOYD_SUITE(CliUsageTest)

} // namespace lloyd::test

#include "cli_usage_test.moc"
