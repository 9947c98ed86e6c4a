#include "app/scenes/course.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/lessons/lecture_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QDockWidget>
#include <QJsonDocument>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTextDocumentFragment>
#include <QToolBar>

namespace lloyd::test {

/// Going through a course, and making one.
class CourseTest : public QObject {
    Q_OBJECT

    static QString shown(const WindowDriver& driver, const QString& label = "lesson") {
        return driver.find(label)->isVisible() ? QTextDocumentFragment::fromHtml(driver.text(label)).toPlainText() : "";
    }

    /// A scene in the first released format.
    static QByteArray lessonFile(const QJsonObject& lesson = {}) {
        const QJsonObject data{{"kind", "blobs"}, {"shape", "moons"},        {"points", 90}, {"dimensions", 2},
                               {"blobs", 2},      {"spread", QJsonArray{1}}, {"seed", 0}};
        return QJsonDocument(QJsonObject{{"format", "lloydscope-scene"},
                                         {"version", 1},
                                         {"settings", QJsonObject{{"k", 2}}},
                                         {"lesson", lesson},
                                         {"data", data}})
            .toJson();
    }

    static QByteArray table(int offset) {
        QByteArray text = "width,height\n";
        for (int row = 0; row < 40; ++row)
            text += QString("%1.5,%2.25\n").arg(row % 2 * 50 + row % 7 + offset).arg(row % 5).toLatin1();
        return text;
    }

    static bool refocus(WindowDriver& driver) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        driver.window.activateWindow();
        return QTest::qWaitForWindowActive(&driver.window) && driver.settle();
    }

    static bool saveLesson(WindowDriver& driver, const QString& title, const QString& path) {
        driver.find<QLineEdit>("Title")->setText(title);
        driver.click("Save Lesson");
        if (!path.isEmpty()) driver.answerFileDialog(path);
        return driver.settle() && refocus(driver) && !driver.window.findChild<QDialog*>("lesson dialog");
    }

    static QStringList titlesIn(const QListWidget& gallery) {
        QStringList titles;
        for (int row = 0; row < gallery.count(); ++row) titles << gallery.item(row)->text();
        return titles;
    }

    /// A picture that is missing has one colour.
    static bool allHavePictures(const QListWidget& gallery) {
        for (int row = 0; row < gallery.count(); ++row) {
            const QImage picture = gallery.item(row)->icon().pixmap(gallery.iconSize()).toImage();
            QImage blank = picture;
            blank.fill(picture.pixelColor(0, 0));
            if (picture == blank) return false;
        }
        return true;
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void theGalleryPicturesEveryLessonAndOpensOne() {
        WindowDriver driver(currentBackend());
        driver.press(Qt::Key_G);
        QVERIFY(driver.settle());
        auto* gallery = driver.find<QListWidget>("Lessons");
        QCOMPARE(gallery->count(), lessonPaths().size());
        QVERIFY(allHavePictures(*gallery));
        QTest::mouseClick(gallery->viewport(), Qt::LeftButton, {}, gallery->visualItemRect(gallery->item(2)).center());
        QVERIFY(refocus(driver) && !driver.window.findChild<QDialog*>("lesson gallery"));
        QCOMPARE(shown(driver), "A bad start");
    }

    void keysAndButtonsGoThroughTheLectureAndGiveNothingAway() {
        LectureDriver driver(currentBackend());
        QVERIFY(driver.settle());
        driver.press(Qt::Key_Right, Qt::ControlModifier);
        QVERIFY(driver.settle() && !driver.push("Previous"));
        QCOMPARE(shown(driver, "lesson notice"), "");
        driver.press(Qt::Key_A);
        LLOYD_VERIFY_CONTAINS(shown(driver, "lesson notice"), "Assign changes only colours");
        for (const Qt::Key key : {Qt::Key_B, Qt::Key_4}) driver.press(key);
        QVERIFY(driver.display().trueComponents && driver.push("Next") && driver.push("Next"));
        QCOMPARE(shown(driver), "A bad start");
        QCOMPARE(shown(driver, "lesson notice"), "");
        QVERIFY(!driver.display().trueComponents && driver.find<QAction>("Move Centroids")->isChecked());
        for (const QWidget* part : driver.window.findChildren<QWidget*>())
            QVERIFY(!part->isVisible() ||
                    !(qobject_cast<const QDockWidget*>(part) || qobject_cast<const QToolBar*>(part)));
        QVERIFY(driver.push("Previous"));
        driver.press(Qt::Key_PageUp, Qt::ControlModifier);
        QVERIFY(driver.settle());
        QCOMPARE(shown(driver), "Six blobs in 2-D");
        driver.choose("Coffee Photo");
        QVERIFY(driver.settle());
        QCOMPARE(shown(driver), "");
    }

    void nextSkipsNoLessonAfterPaintedPointsWereKept() {
        HandDriver driver(currentBackend(), lessonPaths().first());
        QVERIFY(driver.finish() && driver.paintAStroke());
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Discard}) {
            driver.choose("Next Lesson");
            driver.answer(answer);
        }
        QVERIFY(driver.settle());
        QCOMPARE(shown(driver), builtInCourse().entries[1].lesson.title);
    }

    void nothingDoneInClassReplacesTheLesson() {
        const ScratchFolder folder;
        const QString path = folder.add("1.lloyd", lessonFile({{"title", "Old"}}));
        HandDriver driver(currentBackend(), path);
        QVERIFY(driver.finish() && driver.paintAStroke());
        driver.choose("Edit This Lesson");
        QVERIFY(saveLesson(driver, "New", {}));
        QCOMPARE(shown(driver), "New");
        QVERIFY(!strokesOf(driver.run().subject->recipe).empty());
        const QByteArray edited = contentsOf(path);
        QVERIFY(edited.contains("New") && !edited.contains("strokes"));

        driver.choose("Restart Lesson");
        driver.answer(QMessageBox::Save);
        driver.answerFileDialog(folder.filePath("scribbles.lloyd"));
        QVERIFY(driver.settle() && refocus(driver));
        driver.choose("Close Lesson");
        driver.choose("Save Scene");
        driver.answerFileDialog(folder.filePath("plain.lloyd"));
        QVERIFY(driver.settle() && contentsOf(folder.filePath("scribbles.lloyd")).contains("strokes"));
        QCOMPARE(contentsOf(path), edited);
    }

    void nextLeavesTheUsersOwnTableOnScreen() {
        const ScratchFolder folder;
        WindowDriver driver(currentBackend(), folder.add("sizes.csv", table(0)));
        QVERIFY(driver.acceptPreview() && !driver.find<QAction>("Next Lesson")->isEnabled());
    }

    void aFolderIsACourseWhateverItsBadFiles() {
        const ScratchFolder folder;
        folder.add("10 last.lloyd", lessonFile());
        folder.add("2.lloyd", lessonFile({{"title", "Second"}, {"try", "Old"}, {"notice", "Whole"}, {"tab", "Seeds"}}));
        folder.add("1.lloyd", lessonFile({{"title", "First"}}));
        folder.add("3 cut.lloyd", lessonFile().left(40));
        folder.add("4 odd.lloyd", lessonFile({{"controls", 7}}));
        folder.add("notes.txt", "Not a lesson.");
        WindowDriver driver(currentBackend(), folder.path());
        QVERIFY(driver.settle());
        auto* gallery = driver.find<QListWidget>("Lessons");
        QCOMPARE(titlesIn(*gallery), (QStringList{"1. First", "2. Second", "3. 10 last"}));
        for (const char* name : {"3 cut.lloyd", "4 odd.lloyd"})
            LLOYD_VERIFY_CONTAINS(driver.text("course faults"), name);
        QVERIFY(allHavePictures(*gallery));
        driver.find<QDialog>("lesson gallery")->reject();

        QVERIFY(QFile::remove(folder.filePath("1.lloyd")));
        driver.choose("Next Lesson");
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "1.lloyd");
        driver.choose("Next Lesson");
        QVERIFY(driver.settle());
        driver.choose("Show What to Notice");
        QCOMPARE(shown(driver, "lesson try") + shown(driver, "lesson notice"), "Try: OldNotice: Whole");
        QCOMPARE(driver.window.findChild<PageTabs*>()->page().info().id, "seeds");
        driver.choose("Next Lesson");
        QVERIFY(driver.settle() && !driver.find<QAction>("Next Lesson")->isEnabled());
        QCOMPARE(shown(driver), "10 last");
    }

    void aFolderWithoutLessonsIsRefused() {
        const ScratchFolder folder;
        WindowDriver driver(currentBackend(), folder.path());
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "no lessons");
        QCOMPARE(driver.run().subject->info.rows, 600);
    }

    void aTeachersLessonTravelsWithItsData() {
        const ScratchFolder data, folder;
        const QString title = "<b>R&D</b> %1", words = "a < b &amp; <img src=x>\nand  more";
        QVERIFY(QDir(folder.path()).mkdir("course"));
        const QString other = folder.add("course/sizes.csv", table(1));
        {
            WindowDriver driver(currentBackend(), data.add("sizes.csv", table(0)));
            QVERIFY(driver.acceptPreview());
            driver.choose("Make a Lesson");
            driver.find<QPlainTextEdit>("Try")->setPlainText(words);
            driver.find<QListWidget>("Controls")
                ->findItems("Method", Qt::MatchExactly)
                .first()
                ->setCheckState(Qt::Checked);
            QVERIFY(saveLesson(driver, title, folder.filePath("course/1.lloyd")));
            QCOMPARE(shown(driver), title);
        }
        QCOMPARE(contentsOf(other), table(1));
        QVERIFY(QFile::remove(data.filePath("sizes.csv")) && QDir(folder.path()).rename("course", "moved"));
        LectureDriver driver(currentBackend(), folder.filePath("moved"));
        QVERIFY(driver.settle());
        auto* gallery = driver.find<QListWidget>("Lessons");
        QVERIFY(allHavePictures(*gallery));
        QTest::keyClick(gallery, Qt::Key_Return);
        QVERIFY(refocus(driver));
        QCOMPARE(shown(driver, "lesson try"), "Try: " + words);
        QCOMPARE(driver.moment().index, 0);
        QVERIFY(driver.set("Method", "DBSCAN"));

        QVERIFY(QFile::remove(folder.filePath("moved/sizes-2.csv")));
        folder.add("moved/2.lloyd", lessonFile());
        Pacer pacer;
        LLOYD_VERIFY_CONTAINS(readCourse(folder.filePath("moved"), pacer).faults.join(""), "sizes-2.csv\", is missing");
    }

    void editingTheWordsKeepsTheScene() {
        const ScratchFolder folder;
        const QString path = folder.add(
            "own.lloyd", lessonFile({{"title", "Old"}, {"notice", "Kept"}, {"controls", QJsonArray{"eps"}}}));
        WindowDriver driver(currentBackend(), path);
        QVERIFY(driver.settle());
        driver.type("k", "5");
        QVERIFY(driver.finish());
        driver.choose("Edit This Lesson");
        {
            const FullDisk full;
            QVERIFY(!saveLesson(driver, "New", {}));
        }
        LLOYD_VERIFY_CONTAINS(driver.text("lesson message"), FullDisk::cause);
        QVERIFY(saveLesson(driver, "New", {}));
        QVERIFY(readScene(path).lesson == (Lesson{.title = "New", .notice = "Kept", .controls = QStringList{"eps"}}));
        QVERIFY(readScene(path).setup.settings.k() == 2 && driver.run().settings.k() == 5);

        driver.choose("Edit This Lesson");
        driver.select("Opens", "As on screen, playing");
        QVERIFY(saveLesson(driver, "New", {}));
        QVERIFY(readScene(path).setup.playing && readScene(path).setup.settings.k() == 5);
    }

    void aLongLessonDoesNotGrowTheWindow() {
        const ScratchFolder folder;
        const QString words = QString("word ").repeated(3000) + QString(500, 'x');
        WindowDriver driver(currentBackend(), folder.add("long.lloyd", lessonFile({{"try", words}})));
        QVERIFY(driver.settle());
        QCoreApplication::processEvents();
        QCOMPARE(driver.window.size(), QSize(1280, 720));
        QCOMPARE_GT(driver.find("Points")->height(), 250);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::CourseTest)
#include "course_test.moc"
