// Measures how long Cancel, Ctrl-C and Quit can take. Arguments choose among the groups of rows: image, table, k-means,
// wide, far, centroids, distances and stop.

#include "app/bench/photo.h"
#include "app/distances/matrix_writer.h"
#include "app/distances/neighbor_writer.h"
#include "app/formats/images/qt_images.h"
#include "app/formats/table_reader.h"
#include "app/formats/text/table_export.h"
#include "app/portrait/portrait.h"
#include "app/quantize/downscale.h"
#include "app/quantize/export.h"
#include "app/quantize/finish.h"
#include "app/quantize/palette_search.h"
#include "app/scenes/scene.h"
#include "compute/core/limits.h"
#include "compute/maps/principal_components.h"
#include "compute/methods/kmeans/backends.h"
#include "compute/methods/kmeans/sweep.h"
#include "compute/open_backend.h"
#include "tests/app/cli/cli_process.h"
#include "tests/bench/bench_main.h"
#include "tests/gui/window_driver.h"

#include <QImageWriter>
#include <QTest>

#include <cstdio>

namespace lloyd::test {
namespace {

constexpr double targetMilliseconds = 200, watchedMilliseconds = 3000;

class Bench {
public:
    bool run() {
        QLocale::setDefault(QLocale::English);
        std::printf("%s; target %g ms\n\n%-52s %12s %9s\n", m_backend->deviceName().c_str(), targetMilliseconds, "",
                    "longest wait", "watched");
        if (wanted("image")) images();
        if (wanted("table")) tables();
        if (wanted("k-means")) clusterings({{100'000'000, 3, 8}, {1'000'000, 3, 65'535}, {200'000, 128, 1024}});
        if (wanted("wide"))
            clusterings({{10'000, 4096, 256}, {2000, 16'384, 32}, {3000, 8192, 1000}, {140'000, 768, 65'535}});
        if (wanted("far")) farRows({{20'000'000, 3, 256}, {1'000'000, 128, 4096}, {20'000, 4096, 2048}});
        if (wanted("centroids")) manyCentroids();
        if (wanted("distances")) distances();
        if (wanted("stop")) programs();
        return m_met;
    }

private:
    static bool wanted(const QString& group) {
        const QStringList groups = QCoreApplication::arguments().mid(1);
        return groups.isEmpty() || groups.contains(group);
    }

    void report(const QString& name, double longest, double watched) {
        m_met = m_met && longest <= targetMilliseconds;
        std::printf("%-52s %9.0f ms %7.1f s   %s\n", qPrintable(name), longest, watched / 1e3,
                    longest <= targetMilliseconds ? "ok" : "OVER");
        std::fflush(stdout);
    }

    /// The longest time from one poll to the next. Work that goes on for long is cancelled, and its way out counts too.
    void measure(const QString& name, const std::function<void(Pacer&)>& work, double watched = watchedMilliseconds) {
        const Pacer clock;
        Stopwatch gap(clock);
        double longest = 0;
        Pacer pacer([&](const Progress&) {
            longest = std::max(longest, gap.lap());
            return clock.milliseconds() < watched;
        });
        try {
            work(pacer);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the work has been watched for long enough.
        }
        report(name, std::max(longest, gap.lap()), clock.milliseconds());
    }

    void measureWriting(const QString& name, const std::function<void(OutputFile&, Pacer&)>& fill) {
        measure(name, [&](Pacer& pacer) {
            OutputFile file(m_folder.filePath("written"), pacer);
            fill(file, pacer);
            file.commit();
        });
        QFile::remove(m_folder.filePath("written"));
    }

    void images() {
        const LoadedImage photo = bench::photoOfSize({}, {8000, 6000}, 0, m_idle);
        const QString path = m_folder.filePath("image");
        const auto read = [&](Pacer& pacer) { readImage(path, pacer); };
        for (const char* format : {"jpeg", "bmp", "tiff"}) {
            QImageWriter writer(path, format);
            writer.setProgressiveScanWrite(true);
            if (!writer.write(photo.image)) throw Error(writer.errorString().toStdString());
            measure(QString("48 MP: read %1").arg(format), read);
        }
        measure("48 MP: paste", [&](Pacer& pacer) { adoptImage(photo.image, pacer); });
        measure("48 MP: save a pasted image in a scene", [&](Pacer& pacer) {
            encodeScene({{PastedImage{.image = photo.image, .reading = photo.reading}, {}}}, path, pacer);
        });
        measure("48 MP: resize", [&](Pacer& pacer) { downscaled(photo, {100, 100}, pacer); });
        measure("48 MP: find the colours",
                [&](Pacer& pacer) { m_backend->loadImage(photo.pixels(), pacer, ColorSpace::Oklab); });
        const auto colors = m_backend->loadImage(photo.pixels(), m_idle);
        const PlacedImage source{*m_backend, photo, *colors};
        measure("48 MP: 256 colours", [&](Pacer& pacer) { choosePalette(source, {{.k = 256}}, pacer); });
        const std::vector<Argb> palette = choosePalette(source, {{.k = 64}, false}, m_idle).palette;
        for (const auto& row : {std::pair{"diffuse", FinishSettings{Dither::FloydSteinberg}},
                                {"order", {Dither::Ordered}},
                                {"despeckle 8", {.despeckle = 8}},
                                {"despeckle 10,000,000", {.despeckle = 10'000'000}}})
            measure(QString("48 MP: %1").arg(row.first),
                    [&](Pacer& pacer) { finish(source, palette, row.second, pacer); });
        const IndexedImage result = finish(source, palette, {}, m_idle);
        for (const ImageFormat& format : writtenImageFormats()) {
            if (format.trace) continue;
            const QString suffix = format.suffixes.front();
            measure("48 MP: write " + suffix, [&](Pacer& pacer) { encode(result, format, photo, 0, pacer); });
            writeFile(path, encode(result, format, photo, 0, m_idle).bytes);
            measure("48 MP: read " + suffix, read);
        }
    }

    void tables() {
        for (const auto& [rows, columns, suffix] :
             {std::tuple{3'000'000, 8, "csv"}, {1000, 16'384, "csv"}, {50'000'000, 4, "npy"}}) {
            const QString path = m_folder.filePath(QString("table.") + suffix),
                          name = QString("%L1 x %L2 %3: ").arg(rows).arg(columns).arg(suffix);
            const RowSource blobs = blobRows({static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)});
            const auto write = [&](OutputFile& file, Pacer& pacer) {
                writeTable(file, tableFormatOf(path), blobs, NumberType::Float32, pacer);
            };
            measureWriting(name + "write", write);
            OutputFile file(path, m_idle);
            write(file, m_idle);
            file.commit();
            measure(name + "preview", [&](Pacer& pacer) { previewTable(path, {}, pacer); });
            measure(name + "read, standardize, prepare",
                    [&](Pacer& pacer) { Dataset(readTable(path, {.standardize = true}, pacer).source, pacer); });
            const Table table = readTable(path, {}, m_idle);
            const auto dataset = std::make_shared<const Dataset>(table.source, m_idle);
            const Partition partition{cluster(*m_backend->load(dataset, m_idle),
                                              {{.k = 6, .seeding = Seeding::Random, .maxIterations = 1}}, m_idle)
                                          .assignment->rowLabels(m_idle),
                                      6};
            measure(name + "principal components", [&](Pacer& pacer) { principalComponents(*dataset, pacer); });
            measure(name + "profiles", [&](Pacer& pacer) {
                ColumnStore store(table);
                portraitOf(store, partition, false, pacer);
            });
            measureWriting(name + "export rows",
                           [&](OutputFile& out, Pacer& pacer) { exportRows(out, {table, partition}, pacer); });
            if (tableFormatOf(path) == TableFormat::Csv) {
                if (QFile text(path); text.open(QIODevice::Append)) text.write("1,x\n\nThe end\n");
                measure(name + "read, with faults at the end", [&](Pacer& pacer) { readTable(path, {}, pacer); });
            }
            measure(name + "replace by a small file", [&](Pacer& pacer) { writeFile(path, "1", pacer); });
        }
    }

    void clusterings(std::initializer_list<std::array<int, 3>> shapes) {
        for (const auto& [rows, columns, k] : shapes) {
            const QString name = QString("%L1 x %L2, k=%L3: ").arg(rows).arg(columns).arg(k);
            const RowSource blobs = blobRows({static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)});
            measure(name + "make and load",
                    [&](Pacer& pacer) { m_backend->load(std::make_shared<const Dataset>(blobs, pacer), pacer); });
            const auto points = m_backend->load(std::make_shared<const Dataset>(blobs, m_idle), m_idle);
            const Options brief{.k = k, .seeding = Seeding::Random, .maxIterations = 2, .refine = true};
            measure(name + "k-means++", [&](Pacer& pacer) { cluster(*points, {{.k = k}}, pacer); });
            measure(name + "iterate, improve", [&](Pacer& pacer) { cluster(*points, {brief}, pacer); });
            measure(name + "silhouette", [&](Pacer& pacer) {
                sweep(*points, {{.seeding = Seeding::Random, .maxIterations = 1}}, 2, 2, pacer);
            });
        }
    }

    /// A pass in which the middle third of the rows turns out to need the search in double.
    void farRows(std::initializer_list<std::array<std::size_t, 3>> shapes) {
        for (const auto& [rows, columns, k] : shapes) {
            RowSource source = blobRows({rows, columns});
            std::vector<double> start(k * columns);
            source.read(0, k, start.data());
            source.read = [read = source.read, all = rows, width = columns](std::size_t first, std::size_t count,
                                                                            double* out) {
                read(first, count, out);
                for (std::size_t i = 0; i < count; ++i)
                    if (3 * (first + i) / all == 1) out[i * width] += 1e9;
            };
            const auto points = m_backend->load(std::make_shared<const Dataset>(source, m_idle), m_idle);
            const std::vector<float> centroids = points->info().fromUser(start);
            measure(QString("%L1 x %L2, k=%L3: far rows").arg(rows).arg(columns).arg(k),
                    [&, clusters = static_cast<int>(k)](Pacer& pacer) {
                        makeAssignment(*points, clusters)->assign(centroids, pacer);
                    });
        }
    }

    /// Whole runs, since it is the steps between their passes that grow with the centroids' 33 million coordinates.
    void manyCentroids() {
        constexpr int k = 2048;
        const auto points =
            m_backend->load(std::make_shared<const Dataset>(blobRows({k + k / 8, maxColumns}), m_idle), m_idle);
        const QString name = QString("%L1 columns, k=%L2: ").arg(maxColumns).arg(k);
        const FrameSink frames = [](const Frame&) {};
        Plan plan{{.k = k, .seeding = Seeding::Random, .maxIterations = 3, .tolerance = 1e-9}};
        measure(
            name + "a whole run",
            [&](Pacer& pacer) {
                plan.start =
                    resultOf(cluster(*points, plan, pacer, frames), *points, *m_backend, pacer).model.centroids;
            },
            INFINITY);
        std::copy_n(plan.start.begin(), maxColumns, plan.start.end() - maxColumns); // Leaves a cluster to repair.
        plan.refine = true;
        measure(
            name + "restart, repair, improve", [&](Pacer& pacer) { cluster(*points, plan, pacer, frames); },
            30 * watchedMilliseconds);
    }

    void distances() {
        for (const auto& [rows, columns] : {std::pair{20'000, 3}, {3000, 16'384}}) {
            const QString name = QString("%L1 x %L2: ").arg(rows).arg(columns);
            const PairTables tables(blobRows({static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)}), {},
                                    Metric::Euclidean, m_idle);
            const auto pairs = m_backend->loadPairs(tables, m_idle);
            const MatrixRows all = MatrixRows::allOf(tables);
            measureWriting(name + "matrix as npy", [&](OutputFile& file, Pacer& pacer) {
                writeMatrix(file, TableFormat::Npy, *pairs, all, pacer);
            });
            measureWriting(name + "matrix as csv", [&](OutputFile& file, Pacer& pacer) {
                writeMatrix(file, TableFormat::Csv, *pairs, all, pacer);
            });
            measureWriting(name + "2,000 neighbours", [&](OutputFile& file, Pacer& pacer) {
                writeNeighbors(file, TableFormat::Csv, *pairs, 2000, all, pacer);
            });
        }
    }

    /// From the signal to the end of the process, and from Quit to the end of the window and its worker.
    void programs() {
        constexpr int busyMilliseconds = 3000;
        CliProcess(m_folder, "blobs -n 50000 -o rows.npy").finish();
        for (const char* line :
             {"blobs -n 1e9 -o out.npy", "distances rows.npy -o out.npy", "bench --only \"cpu 1Mx3\""}) {
            CliProcess process(m_folder, line);
            if (process.waitForFinished(busyMilliseconds)) throw Error(std::string(line) + " ended too soon.");
            Stopwatch watch(m_idle);
            kill(static_cast<pid_t>(process.processId()), SIGINT);
            process.finish();
            report(QString("Ctrl-C: ") + line, watch.lap(), busyMilliseconds);
        }
        for (const bool comparing : {false, true}) {
            auto driver = std::make_unique<WindowDriver>(BackendChoice::Auto);
            driver->document.openSetup(
                {BlobRecipe{30'000'000, 3},
                 settingsFor(
                     {.k = 6, .seeding = Seeding::Random, .restarts = comparing ? 1 : 1000, .maxIterations = 20})});
            const Comparer& comparer = driver->document.comparer();
            if (comparing && driver->finish()) driver->choose("Compare");
            if (!waitFor([&] { return !comparing || comparer.current().name == "OpenCV"; }))
                throw Error("OpenCV never began.");
            QTest::qWait(comparing ? 1500 : busyMilliseconds);
            Stopwatch watch(m_idle);
            driver.reset();
            report(comparing ? "Quit: 30,000,000 points in cv::kmeans" : "Quit: 30,000,000 points in a run",
                   watch.lap(), comparing ? 1500 : busyMilliseconds);
        }
    }

    std::unique_ptr<Backend> m_backend = openBackend(BackendChoice::Auto).backend;
    ScratchFolder m_folder;
    Pacer m_idle;
    bool m_met = true;
};

} // namespace
} // namespace lloyd::test

int main(int argc, char** argv) {
    lloyd::test::runWithWindows(argc, argv, [] { return lloyd::test::Bench().run(); });
}
