#include "app/io/output_file.h"

#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace lloyd::test {
namespace {

QString errorFromWriting(const QString& path, const QByteArray& bytes = "new") {
    return errorFrom([&] { writeFile(path, bytes); });
}

/// Writes as if the disk had room for only 100 bytes.
QString errorFromFillingDisk(const QString& path, const QByteArray& bytes) {
    const FullDisk disk(100);
    return errorFromWriting(path, bytes);
}

QStringList filesIn(const ScratchFolder& folder) {
    return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden);
}

} // namespace

class OutputFileTest : public QObject {
    Q_OBJECT
    Pacer m_pacer;

private Q_SLOTS:
    void replacesFileOnlyOnCommit() {
        const ScratchFolder folder;
        const QString path = folder.add("größe 色.txt", "old");
        OutputFile file(path, m_pacer);
        file.write("new ");
        file.write("text");
        QCOMPARE(contentsOf(path), "old");
        file.commit();
        QCOMPARE(contentsOf(path), "new text");
    }

    void leavesNothingWithoutCommit() {
        const ScratchFolder folder;
        OutputFile(folder.filePath("out"), m_pacer).write("text");
        QCOMPARE(filesIn(folder), QStringList());
    }

    void replacesALargeFileUnlessCancelledMidway() {
        const ScratchFolder folder;
        const QByteArray first = QByteArray("first").repeated(20'000'000), second = first.sliced(1);
        const QString path = folder.add("out", first);
        int polls = 0;
        Pacer pacer([&](const Progress&) { return ++polls < 20; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, OutputFile(path, pacer).write(second));
        QVERIFY(contentsOf(path) == first);
        writeFile(path, second);
        QVERIFY(contentsOf(path) == second);
        QCOMPARE(filesIn(folder), QStringList("out"));
    }

    void keepsOldFileWhenDiskFills_data() {
        QTest::addColumn<int>("size");
        QTest::newRow("while writing") << 1'000'000;
        QTest::newRow("in the last buffer") << 200;
    }
    void keepsOldFileWhenDiskFills() {
        QFETCH(int, size);
        const ScratchFolder folder;
        const QString path = folder.add("out", "old");
        QCOMPARE(errorFromFillingDisk(path, QByteArray(size, 'x')), "Cannot write \"" + path + "\": file too large.");
        QCOMPARE(contentsOf(path), "old");
        QCOMPARE(filesIn(folder), QStringList("out"));
    }

    void namesAFullDisk() {
        QCOMPARE(errorFromWriting("/dev/full"), R"(Cannot write "/dev/full": no space left on device.)");
    }

    void knowsWhetherItsDraftHasAName() {
        const ScratchFolder folder;
        OutputFile file(folder.filePath("out"), m_pacer);
        QCOMPARE(OutputFile::anyDraftHasAName(), !filesIn(folder).isEmpty());
        file.commit();
        QVERIFY(!OutputFile::anyDraftHasAName());
    }

    void namesMissingFolder() {
        const ScratchFolder folder;
        LLOYD_VERIFY_CONTAINS(errorFromWriting(folder.filePath("gone/out")), "no folder \"" + folder.filePath("gone"));
    }

    void refusesFolderAsFile() { LLOYD_VERIFY_CONTAINS(errorFromWriting(ScratchFolder().path()), "it is a folder"); }

    void refusesEmptyName() { LLOYD_VERIFY_CONTAINS(errorFromWriting(""), "no name"); }

    void namesReadOnlyFolder() {
        const OrdinaryUser user;
        const ScratchFolder folder;
        QVERIFY(QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::ExeOwner));
        LLOYD_VERIFY_CONTAINS(errorFromWriting(folder.filePath("out")), "folder is read-only");
    }

    void keepsReadOnlyFile() {
        const OrdinaryUser user;
        const ScratchFolder folder;
        const QString path = folder.add("out", "old");
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner));
        LLOYD_VERIFY_CONTAINS(errorFromWriting(path), "file is read-only");
        QCOMPARE(contentsOf(path), "old");
    }

    void writesIntoPipe() {
        const ScratchFolder folder;
        const QByteArray path = QFile::encodeName(folder.filePath("pipe"));
        QCOMPARE(mkfifo(path, 0600), 0);
        QFile reader;
        QVERIFY(reader.open(open(path, O_RDONLY | O_NONBLOCK), QIODevice::ReadOnly, QFile::AutoCloseHandle));
        writeFile(path, "text");
        QCOMPARE(reader.readAll(), "text");
    }

    void refusesToOverwriteInput_data() {
        QTest::addColumn<QString>("output");
        QTest::newRow("same name") << "in";
        QTest::newRow("other spelling") << "./in";
        QTest::newRow("symbolic link") << "soft";
        QTest::newRow("hard link") << "hard";
    }
    void refusesToOverwriteInput() {
        QFETCH(QString, output);
        const ScratchFolder folder;
        const QStringList inputs = {folder.add("other", "data"), folder.add("in", "data")};
        QVERIFY(QFile::link(inputs[1], folder.filePath("soft")));
        QCOMPARE(link(qPrintable(inputs[1]), qPrintable(folder.filePath("hard"))), 0);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { refuseToOverwrite(folder.filePath(output), inputs); }),
                              "overwrite the input \"" + inputs[1]);
    }

    void allowsOtherOutputs() {
        const ScratchFolder folder;
        const QStringList inputs = {folder.add("in", "data")};
        QVERIFY_THROWS_NO_EXCEPTION(refuseToOverwrite(folder.add("copy", "data"), inputs));
        QVERIFY_THROWS_NO_EXCEPTION(refuseToOverwrite(folder.filePath("new"), inputs));
    }
};

LLOYD_SUITE(OutputFileTest)

} // namespace lloyd::test

#include "output_file_test.moc"
