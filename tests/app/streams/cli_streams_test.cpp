#include "app/streams/chrome_trace.h"
#include "app/streams/outcome_json.h"
#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QImage>

#include <set>

namespace lloyd::test {
namespace {

/// As viewers demand of the bars in one lane.
bool nestOrStayApart(const Span& a, const Span& b) {
    const auto holds = [](const Span& outer, const Span& inner) {
        return outer.begin <= inner.begin && inner.end <= outer.end;
    };
    return a.lane != b.lane || a.end <= b.begin || b.end <= a.begin || holds(a, b) || holds(b, a);
}

std::set<int> lanesOf(const std::vector<Span>& spans, SpanKind kind) {
    std::set<int> lanes;
    for (const Span& span : spans)
        if (span.kind == kind) lanes.insert(span.lane);
    return lanes;
}

} // namespace

/// --trace, the options for data in chunks, and the `streams` command.
class CliStreamsTest : public CliSuite {
    Q_OBJECT

    static bool onGpu() { return currentBackend() == BackendChoice::Cuda; }

    std::vector<Span> spansIn(const QString& name) const {
        return spansOfTrace(JsonField(QJsonDocument::fromJson(contents(name)).object()));
    }

private Q_SLOTS:
    void everyCommandWritesATrace_data() {
        QTest::addColumn<QStringList>("phases");
        QTest::newRow("devices") << QStringList{"Looking for devices"};
        QTest::newRow("blobs -o new.csv") << QStringList{"Writing"};
        QTest::newRow("cluster t.csv -k 3") << QStringList{"Reading", "Preparing", "Seeding", "Iterating"};
        QTest::newRow("predict t.csv --model s.lloyd") << QStringList{"Reading", "Labelling"};
        QTest::newRow("replay s.lloyd") << QStringList{"Reading", "Iterating"};
        QTest::newRow("sweep t.csv -k 2:3") << QStringList{"k = 2 of 3", "Seeding", "k = 3 of 3"};
        QTest::newRow("quantize i.png -k 2 -o new.png") << QStringList{"Reading", "Writing"};
        QTest::newRow("distances t.csv") << QStringList{"Reading", "Preparing", "Measuring distances"};
        QTest::newRow("bench --list") << QStringList{"Opening the backend"};
    }
    void everyCommandWritesATrace() {
        QFETCH(QStringList, phases);
        run("blobs -o t.csv");
        run("cluster t.csv -k 2 --save s.lloyd");
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(folder->filePath("i.png")));

        run(QTest::currentDataTag() + QString(" --trace trace.json"));
        const std::vector<Span> spans = spansIn("trace.json");
        for (const Span& span : spans) {
            QVERIFY(std::ranges::all_of(spans, [&](const Span& other) { return nestOrStayApart(span, other); }));
            if (!phases.isEmpty() && span.name == phases.first().toStdString()) phases.removeFirst();
        }
        QCOMPARE(phases, QStringList());
    }

    void streamedDataGivesTheSameResultAndSaysSo() {
        run("blobs -n 5e5 -d 3 -o t.npy");
        const QString limited = " --device-memory 4 --streams 3";
        const QJsonObject whole = run("cluster t.npy -k 5 --max-iter 4 --labels a.npy");
        const QJsonObject streamed = run("cluster t.npy -k 5 --max-iter 4 --save s.lloyd --trace trace.json" + limited);
        QCOMPARE(whole["streamed"], false);
        QCOMPARE(streamed["streamed"], onGpu());
        QCOMPARE(streamed["centroids"], whole["centroids"]);
        QCOMPARE(streamed["inertia"], whole["inertia"]);
        QCOMPARE(lanesOf(spansIn("trace.json"), SpanKind::Kernel), (onGpu() ? std::set{1, 2, 3} : std::set<int>()));

        QCOMPARE(run("predict t.npy --model s.lloyd --labels b.npy --pageable" + limited)["streamed"], onGpu());
        QVERIFY(contents("a.npy") == contents("b.npy"));
        QCOMPARE(run("replay s.lloyd" + limited)["streamed"], onGpu());
    }

    void anExperimentIsCheckedAndTraced() {
        const QString command = "streams --job product --streams 2 --chunks 5 --order stage --default-stream "
                                "--pageable --trace trace.json";
        if (!onGpu()) {
            LLOYD_VERIFY_CONTAINS(attempt(command).errors, "Streams need a GPU");
            return;
        }
        const QJsonObject json = run(command);
        QCOMPARE(json["matches_cpu"], true);
        const StreamsOutcome outcome = readOutcome(folder->filePath("trace.json"));
        QVERIFY(
            (outcome.setup == StreamsSetup{StreamsJob::MatrixProduct, 5, false, {2, IssueOrder::StageByStage, true}}));
        QVERIFY(std::abs(outcome.milliseconds() - json["total_ms"].toDouble()) < 1e-6);
        QCOMPARE(lanesOf(outcome.spans, SpanKind::Upload), (std::set{1, 2}));
        QCOMPARE(lanesOf(outcome.spans, SpanKind::Kernel), (std::set{Span::defaultStreamLane, 1, 2}));
    }
};

LLOYD_SUITE(CliStreamsTest)

} // namespace lloyd::test

#include "cli_streams_test.moc"
