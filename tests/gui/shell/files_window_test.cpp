#include "compute/image/colors.h"
#include "tests/app/cli/cli_process.h"
#include "tests/app/quantize/test_images.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QComboBox>
#include <QDir>
#include <QXmlStreamReader>

namespace lloyd::test {

/// The files that the window writes: which they may replace, and that they agree with the screen and the command line.
class FilesWindowTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    /// Returns the text of the question about replacing files, or nothing if none is asked.
    static QString answer(WindowDriver& driver, bool replace) {
        auto* box = driver.settle() ? driver.window.findChild<QMessageBox*>("replace files") : nullptr;
        if (!box) return {};
        QString question = box->text();
        (replace ? driver.find<QAbstractButton>("Replace") : box->button(QMessageBox::Cancel))->click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return driver.settle() ? question : QString();
    }

    static QStringList textsIn(const QByteArray& svg) {
        QStringList texts;
        for (QXmlStreamReader xml(svg); !xml.atEnd();)
            if (xml.readNext() == QXmlStreamReader::Characters) texts << xml.text().toString();
        return texts;
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        // It has clear, translucent and opaque pixels of many colours.
        const QImage logo =
            painted(48, 32, [](int x, int y) { return qRgba(5 * x, 8 * y, 255 - 3 * x, qBound(0, 9 * x - 50, 255)); });
        QVERIFY(logo.save(path("logo.png")) && colorRamps(32, 24).save(path("photo.png")));
        requireCurrentBackend();
    }

    void imagesHaveTheCommandLinesBytes_data() {
        QTest::addColumn<RunSettings>("settings");
        QTest::addColumn<FinishSettings>("finishing");
        const auto add = [](const char* words, const Options& options, const ImageSettings& image = {},
                            const FinishSettings& finishing = {}) {
            QTest::newRow(words) << settingsFor(options, image) << finishing;
        };
        add("-k 16", {.k = 16});
        add("-k 1", {.k = 1});
        add("-k 6 --space lab --dither floyd-steinberg", {.k = 6}, {.form = {ColorSpace::Lab}},
            {Dither::FloydSteinberg});
        add("-k 6 --space oklab --dither ordered --dither-strength 0.5", {.k = 6}, {.form = {ColorSpace::Oklab}},
            {Dither::Ordered, 0.5});
        add("-k 6 --resize 20x20 --despeckle 2", {.k = 6}, {.form = {.fitWithin = {20, 20}}}, {.despeckle = 2});
        add("-k 6 --lock #804080 --recolor #804080=#00ff00", {.k = 6}, {.locked = {0xff804080}},
            {.recolored = {{0xff804080, 0xff00ff00}}});
        add("-k 6 --lock #ff000080", {.k = 6}, {.locked = {0x80ff0000}});
        add("--palette given.hex", {.k = 3}, {.locked = {0, 0xff0000ff, 0xffffff00}});
        add("-k 6 --init random --seed 5 --restarts 3 --max-iter 4",
            {.k = 6, .seeding = Seeding::Random, .seed = 5, .restarts = 3, .maxIterations = 4});
        add("-k 6 --restarts 1 --refine --tol 0.01", {.k = 6, .tolerance = 0.01, .refine = true},
            {.automaticEffort = false});
    }
    void imagesHaveTheCommandLinesBytes() {
        QFETCH(RunSettings, settings);
        QFETCH(FinishSettings, finishing);
        m_folder->add("given.hex", "00000000\n0000ff\nffff00\n");
        const QStringList formats{"png", "gif", "webp"}, names{"logo", "photo"};
        WindowDriver driver(currentBackend());
        settings.backend = driver.document.settings().backend;
        QVERIFY(QDir().mkdir(path("window")));
        for (const QString& name : names) {
            driver.document.openSetup({ImageFile{{path(name + ".png")}}, settings, {}, Setup::atEnd, false, finishing});
            QVERIFY(driver.finish());
            for (const QString& format : formats) QVERIFY(driver.exportImage(path("window/" + name + '.' + format)));
        }
        driver.choose("Quantize Many Files");
        driver.answerFileDialog(R"("logo.png" "photo.png")");
        for (const QString& format : formats) {
            driver.find<QComboBox>("Format")->setCurrentIndex(static_cast<int>(formats.indexOf(format)));
            driver.click("Start Batch");
            QVERIFY(driver.settle());
            const QString command =
                "quantize logo.png photo.png -o cli --format " + format + ' ' + QTest::currentDataTag();
            QCOMPARE(CliProcess(*m_folder, command).finish().status, 0);
            for (const QString& name : names)
                for (const QString folder : {"window/", "quantized/"}) {
                    const QString file = name + '.' + format;
                    QVERIFY2(contentsOf(path(folder + file)) == contentsOf(path("cli/" + file)),
                             qPrintable(folder + file));
                }
        }
    }

    void anImprovedGifIsThatOfRefine() {
        WindowDriver driver(currentBackend(), path("logo.png"));
        QVERIFY(driver.finish());
        driver.choose("Improve");
        QVERIFY(driver.finish() && driver.run().edits.size() == 1 && driver.exportImage(path("window.gif")));
        QCOMPARE(CliProcess(*m_folder, "quantize logo.png -k 6 --refine -o cli.gif").finish().status, 0);
        QCOMPARE(contentsOf(path("window.gif")), contentsOf(path("cli.gif")));
    }

    void aCutOutKeepsItsResolutionAndTheCommandLinesBytes() {
        QImage image = painted(48, 32, [](int x, int y) { return qRgba(5 * x, 8 * y, 9, qMin(60 * x, 255 - y % 2)); });
        image.setDotsPerMeterX(8000);
        image.setDotsPerMeterY(4000);
        QVERIFY(image.save(path("cut-out.png")));
        WindowDriver driver(currentBackend());
        RunSettings settings;
        settings.backend = driver.document.settings().backend;
        driver.document.openSetup({ImageFile{{path("cut-out.png")}}, settings, {}, Setup::atEnd, false});
        QVERIFY(driver.finish() && driver.exportImage(path("window.png")));
        QCOMPARE(QImage(path("window.png")).dotsPerMeterY(), 4000);
        QCOMPARE(CliProcess(*m_folder, "quantize cut-out.png -k 6 -o cli.png").finish().status, 0);
        QVERIFY(contentsOf(path("window.png")) == contentsOf(path("cli.png")));
    }

    void aDownscaledImageIsNotCalledLossless() {
        QVERIFY(painted(8, 8, [](int x, int) { return grey(x / 4 * 200); }).save(path("two.png")));
        WindowDriver driver(currentBackend(), path("two.png"));
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("outcome"), "lossless");
        Setup setup = driver.document.setup();
        setup.settings.image.form.fitWithin = {4, 4};
        driver.document.openSetup(setup);
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("outcome"), "exact but for the downscaling");
    }

    void aGifKeepsARecolouredSwatch() {
        WindowDriver driver(currentBackend(), path("logo.png"));
        QVERIFY(driver.finish());
        Setup setup = driver.document.setup();
        const std::vector<Argb> palette = colorsOf(driver.moment().frame()->shown->centers, driver.run().subject->info);
        setup.finishing = {.recolored = {{std::ranges::max(palette), 0xff00ff00}}};
        driver.document.openSetup(setup);
        QVERIFY(driver.finish() && driver.exportImage(path("out.gif")));
        Pacer pacer;
        QVERIFY(colorSet(readImage(path("out.gif"), pacer).image).contains(0xff00ff00));
    }

    void anAddedSuffixIsAskedAbout() {
        m_folder->add("mine.png", "mine");
        WindowDriver driver(currentBackend(), path("photo.png"));
        QVERIFY(driver.finish() && driver.exportImage(path("mine")));
        LLOYD_VERIFY_CONTAINS(answer(driver, false), "\"mine.png\" already exists");
        QCOMPARE(contentsOf(path("mine.png")), "mine");
        QVERIFY(driver.exportImage(path("mine")) && !answer(driver, true).isEmpty());
        QCOMPARE(QImage(path("mine.png")).size(), QSize(32, 24));
    }

    void aBatchAsksBeforeItStarts() {
        QVERIFY(QDir().mkdir(path("quantized")));
        m_folder->add("quantized/photo.png", "mine");
        const auto before = snapshotOf(*m_folder);
        WindowDriver driver(currentBackend(), path("photo.png"));
        QVERIFY(driver.finish());
        driver.choose("Quantize Many Files");
        driver.answerFileDialog(R"("logo.png" "photo.png")");
        driver.click("Start Batch");
        LLOYD_VERIFY_CONTAINS(answer(driver, false), "\"photo.png\" already exists");
        QVERIFY(snapshotOf(*m_folder) == before);
        driver.click("Start Batch");
        QVERIFY(!answer(driver, true).isEmpty());
        QCOMPARE(driver.text("batch status"), "Wrote 2 files.");
    }

    void masksAreAskedAbout() {
        WindowDriver driver(currentBackend(), path("photo.png"));
        const auto exportWithMasks = [&](bool replace) {
            driver.choose("Export Image");
            driver.click("Masks", {6, 8});
            return driver.exportImage(path("out.png")) ? answer(driver, replace) : "It did not end.";
        };
        QVERIFY(driver.finish());
        QCOMPARE(exportWithMasks(false), "");
        const auto written = snapshotOf(*m_folder);
        const QString mask = QDir(path("out-masks")).entryList(QDir::Files).last();
        m_folder->add("out-masks/" + mask, "mine");
        QVERIFY(QFile::remove(path("out.png")));
        const auto before = snapshotOf(*m_folder);
        LLOYD_VERIFY_CONTAINS(exportWithMasks(false), mask + "\" already exists");
        QVERIFY(snapshotOf(*m_folder) == before);
        QVERIFY(!exportWithMasks(true).isEmpty());
        QVERIFY(snapshotOf(*m_folder) == written);
    }

    void aNameThatPromisesAnotherFormatIsRefused() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        QVERIFY(driver.cluster(3));
        const auto before = snapshotOf(*m_folder);
        const QList<QStringList> exports{{"Export Rows with Cluster", "x.csv.gz"},
                                         {"Export Rows with Cluster", "x.npy"},
                                         {"Export Centroids", "x.json"},
                                         {"Distance Matrix", "x.npz"},
                                         {"Iterations as CSV", "x.tsv"},
                                         {"Save Scene As", "x.csv"},
                                         {"View as PNG", "x.txt"},
                                         {"Run as Numbered Frames", "x.mp4"}};
        for (const QStringList& each : exports) {
            QVERIFY(driver.write(each[0], {path(each[1])}));
            LLOYD_VERIFY_CONTAINS(driver.text("message"), "Cannot write \"" + path(each[1]));
        }
        QVERIFY(snapshotOf(*m_folder) == before);
        QVERIFY(driver.write("Export Rows with Cluster", {path("x.tsv")}));
        QVERIFY(contentsOf(path("x.tsv")).startsWith("kind\tlength\tmass\tcluster\n"));
    }

    void aClusterHasOneNumberWhateverItsId() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        QVERIFY(driver.cluster(3));
        Setup setup = driver.document.setup();
        setup.edits = {{-1, driver.centroids(), {73, 147, 111}}}; // As Improve and edits by hand leave them.
        driver.document.openSetup(setup);
        QVERIFY(driver.finish());
        QCOMPARE(driver.frame().shown->ids, setup.edits[0].ids);
        QVERIFY(driver.write("Export Rows with Cluster", {path("rows.csv")}));
        const QString bees = QString(contentsOf(path("rows.csv"))).section("bee,0.50,9000,", 1).left(1);

        LLOYD_VERIFY_CONTAINS(driver.row("Clusters", bees.toInt()), bees + "|4|0.53");
        LLOYD_VERIFY_CONTAINS(driver.hover(driver.at({0.5, 9000, 0})), "cluster " + bees + '\n');
        for (const QString tab : {"Points", "Profiles", "Distances"}) {
            if (tab != "Points") driver.choose(tab);
            QVERIFY(driver.settle() && driver.write("View as SVG", {path(tab + ".svg")}));
            const QStringList texts = textsIn(contentsOf(path(tab + ".svg")));
            QVERIFY2(texts.contains("2") && !texts.contains("147"), qPrintable(tab));
        }
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::FilesWindowTest)

#include "files_window_test.moc"
