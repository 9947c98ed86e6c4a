#include "app/tables/npy_header.h"
#include "tests/app/cli/cli_process.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/stat.h>

namespace lloyd::test {

/// What the real program leaves behind when the disk, the memory or the user stops it.
class CliFaultsTest : public QObject {
    Q_OBJECT

    /// Each row's name is a command line that writes over a file called "old".
    static void addEveryOutput() {
        QTest::addColumn<bool>("unused");
        for (const char* line :
             {"blobs -o old.csv", "blobs -o old.npy", "cluster rows.csv -k 2 --labels old.csv",
              "cluster rows.csv -k 2 --centroids old.npy", "cluster rows.csv -k 2 -o old.csv",
              "cluster rows.csv -k 2 --save old.lloyd", "sweep rows.csv -k 1:2 --trace old.json",
              "predict rows.csv --model model.lloyd -o old.csv", "replay model.lloyd --labels old.csv",
              "distances rows.csv -o old.npy", "distances rows.csv --neighbors 2 -o old.csv",
              "quantize in/old.png -k 4 -o old.png", "quantize in/old.png -k 4 -o old.gif",
              "quantize in/old.png -k 4 -o old.webp", "quantize in/old.png in/old.png -k 4 -o . --force",
              "quantize in/old.png -k 4 -o /dev/null --palette-out old.gpl",
              "quantize in/old.png -k 4 -o /dev/null --masks ."})
            QTest::newRow(line) << false;
    }

    CliResult attempt(const QString& arguments, const std::function<void()>& prepare = {}) const {
        return CliProcess(*m_folder, arguments + " --backend cpu --threads 2", {}, prepare).finish();
    }

    /// Writes past `bytes` fail; or with SIG_DFL, end the process on the spot.
    static std::function<void()> fillingAt(rlim_t bytes, sighandler_t handler = SIG_IGN) {
        return [=] {
            std::signal(SIGXFSZ, handler);
            limiting(RLIMIT_FSIZE, bytes)();
            limiting(RLIMIT_CORE, 0)();
        };
    }

    std::unique_ptr<ScratchFolder> m_folder;
    QByteArray m_model;

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        m_folder->add("rows.csv", QByteArray("1,5\n2,6\n9,0\n").repeated(10));
        if (m_model.isEmpty()) {
            QCOMPARE(attempt("cluster rows.csv -k 2 --save model.lloyd").status, 0);
            m_model = contentsOf(m_folder->filePath("model.lloyd"));
        }
        m_folder->add("model.lloyd", m_model);
        QVERIFY(QDir(m_folder->path()).mkdir("in"));
        m_folder->add("in/old.png", qtFile(noiseImage(), "png"));
        for (const char* suffix : {"csv", "npy", "lloyd", "json", "png", "gif", "webp", "gpl"})
            m_folder->add(QString("old.") + suffix, "earlier results");
    }

    void aFullDiskChangesNothing_data() { addEveryOutput(); }
    void aFullDiskChangesNothing() {
        const auto before = snapshotOf(*m_folder);
        const CliResult result = attempt(QTest::currentDataTag(), fillingAt(10));
        LLOYD_VERIFY_CONTAINS(result.errors, FullDisk::cause);
        QCOMPARE(result.status, 1);
        QCOMPARE(snapshotOf(*m_folder), before);
    }

    void aReadOnlyFolderChangesNothing_data() { addEveryOutput(); }
    void aReadOnlyFolderChangesNothing() {
        const auto before = snapshotOf(*m_folder);
        QVERIFY(QFile::setPermissions(m_folder->path(), QFile::ReadOwner | QFile::ExeOwner));
        // Without that capability, permissions apply to root too.
        const CliResult result = attempt(QTest::currentDataTag(), [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
        QVERIFY(QFile::setPermissions(m_folder->path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
        LLOYD_VERIFY_CONTAINS(result.errors, "its folder is read-only");
        QCOMPARE(result.status, 1);
        QCOMPARE(snapshotOf(*m_folder), before);
    }

    void beingKilledWhileWritingKeepsTheEarlierFile_data() { addEveryOutput(); }
    void beingKilledWhileWritingKeepsTheEarlierFile() {
        const auto before = snapshotOf(*m_folder);
        QCOMPARE(attempt(QTest::currentDataTag(), fillingAt(10, SIG_DFL)).status, -1);
        QCOMPARE(withoutDrafts(snapshotOf(*m_folder)), before);
    }

    void outputsAppearTogetherOrNotAtAll() {
        const auto before = snapshotOf(*m_folder);
        // The labels fit, and the scene does not.
        const CliResult result = attempt("cluster rows.csv -k 2 --labels old.csv --save old.lloyd", fillingAt(100));
        LLOYD_VERIFY_CONTAINS(result.errors, R"(Cannot write "old.lloyd")");
        QCOMPARE(snapshotOf(*m_folder), before);
    }

    void ctrlCEndsWorkThatCannotPoll_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("table") << "cluster pipe -k 2";
        QTest::newRow("image") << "quantize pipe -k 2 -o /dev/null";
    }
    void ctrlCEndsWorkThatCannotPoll() {
        QFETCH(QString, arguments);
        const QByteArray pipe = QFile::encodeName(m_folder->filePath("pipe"));
        QCOMPARE(mkfifo(pipe, 0600), 0);
        CliProcess process(*m_folder, arguments + " --backend cpu");
        // This opens once the program reads, and then sends it nothing.
        QFile silent;
        QTRY_VERIFY_WITH_TIMEOUT(
            silent.isOpen() ||
                [&] {
                    const int handle = open(pipe, O_WRONLY | O_NONBLOCK);
                    return handle >= 0 && silent.open(handle, QIODevice::WriteOnly, QFile::AutoCloseHandle);
                }(),
            60'000);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        const CliResult result = process.finish();
        QCOMPARE(result.errors, "Cancelled.\n");
        QCOMPARE(result.status, -1);
    }

    void anEnormousClaimIsRefusedUnderAMemoryCap_data() {
        const auto header = [](std::size_t rows, std::size_t columns) {
            return QByteArray::fromStdString(encodeNpyHeader({"<f4", {rows, columns}}));
        };
        const auto scene = [](const QByteArray& data) {
            return R"({"format": "lloydscope-scene", "version": 2, "settings": {"k": 2}, "data": )" + data + '}';
        };
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<qint64>("hole");
        QTest::addColumn<QString>("cause");
        QTest::newRow("rows that are not there")
            << header(1'000'000'000'000, 3) << 24LL << "cut short, with the bytes for 2 of";
        QTest::newRow("a size that overflows") << header(1ULL << 62, 4) << 16LL << "cut short";
        QTest::newRow("columns") << header(2, 1ULL << 40) << 16LL << "16,384";
        QTest::newRow("rows that are there")
            << header(500'000'000, 2) << 4'000'000'000LL << "not enough memory for 500,000,000 rows";
        QTest::newRow("a header's length") << QByteArray("\x93NUMPY\2\0\xff\xff\xff\xff{", 13) << 0LL << "header";
        QTest::newRow("a scene's blobs")
            << scene(
                   R"({"kind": "blobs", "shape": "blobs", "points": 4e9, "dimensions": 16384, "blobs": 2, "seed": 0})")
            << 0LL << "not enough memory for 4,000,000,000 rows";
        QTest::newRow("a scene's brush")
            << scene(R"({"kind": "painting", "strokes": [{"radius": 1, "points_per_dab": 1e8, "dabs": [0,0,1,1]}]})")
            << 0LL << "not enough memory for the painted points";
    }
    void anEnormousClaimIsRefusedUnderAMemoryCap() {
        QFETCH(QByteArray, start);
        QFETCH(qint64, hole);
        QFETCH(QString, cause);
        if (!buildFitsMemoryLimit) QSKIP("The memory of this build cannot be limited.");
        QVERIFY(QFile::resize(m_folder->add("vast", start), start.size() + hole));
        const CliResult result =
            attempt(start.startsWith('{') ? "replay vast --labels old.csv" : "cluster vast -k 2 --labels old.csv",
                    limiting(RLIMIT_AS, 1'000'000'000));
        LLOYD_VERIFY_CONTAINS(result.errors, cause);
        QCOMPARE(result.status, 1);
        QCOMPARE(contentsOf(m_folder->filePath("old.csv")), "earlier results");
    }
};

LLOYD_SUITE(CliFaultsTest)

} // namespace lloyd::test

#include "cli_faults_test.moc"
