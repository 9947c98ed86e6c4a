#include "app/streams/chrome_trace.h"
#include "app/streams/outcome_json.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QJsonDocument>

namespace lloyd::test {
namespace {

StreamsOutcome sample() {
    return {.setup = {StreamsJob::MatrixProduct, 2, false, {2, IssueOrder::StageByStage, true}},
            .device = "Card \"X\"",
            .copyEngines = 3,
            .spans = {{SpanKind::Upload, "upload", 1, 0, 0.25, 0, 4096},
                      {SpanKind::Kernel, "product", 1, 0.25, 1.000001, 0},
                      {SpanKind::Kernel, "cudaMemset", Span::defaultStreamLane, 1.000001, 1.5, 0},
                      {SpanKind::Download, "download", 2, 1.25, 2, 1, std::size_t{1} << 33}},
            .oneStreamMilliseconds = 3,
            .matchesCpu = true};
}

auto fieldsOf(const Span& span) {
    return std::tie(span.kind, span.name, span.lane, span.begin, span.end, span.chunk, span.bytes);
}

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hasANamedLaneForEachStream() {
        const QJsonDocument trace = QJsonDocument::fromJson(encodeTrace(sample().spans, "Title"));
        QMap<int, QString> lanes;
        QStringList bars;
        for (const QJsonValue event : trace["traceEvents"].toArray()) {
            QCOMPARE(event["pid"], 1);
            if (event["name"] == "process_name") QCOMPARE(event["args"]["name"], "Title");
            if (event["name"] == "thread_name") lanes[event["tid"].toInt()] = event["args"]["name"].toString();
            if (event["ph"] == "X")
                bars << QString("%1: %2 at %3 for %4")
                            .arg(lanes[event["tid"].toInt()], event["cat"].toString())
                            .arg(event["ts"].toDouble(), 0, 'g', 10)
                            .arg(event["dur"].toDouble(), 0, 'g', 10);
        }
        QCOMPARE(bars,
                 (QStringList{"Stream 1: upload at 0 for 250", "Stream 1: kernel at 250 for 750.001",
                              "Default stream: kernel at 1000.001 for 499.999", "Stream 2: download at 1250 for 750"}));
    }

    void anOutcomeReadsBackFromItsTrace() {
        const ScratchFolder folder;
        const StreamsOutcome written = sample();
        const StreamsOutcome read = readOutcome(folder.add("t.json", encodeOutcome(written)));
        QVERIFY(read.setup == written.setup);
        QCOMPARE(jsonOf(read), jsonOf(written));
        QVERIFY(std::ranges::equal(read.spans, written.spans, {}, fieldsOf, fieldsOf));
    }

    void aFaultIsNamed_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const QByteArray good = encodeOutcome(sample());
        QTest::newRow("cut short") << good.left(300) << "not a trace in JSON";
        QTest::newRow("another command's") << encodeTrace(sample().spans, "") << "\"otherData.job\" is missing";
        QTest::newRow("no bars") << QByteArray(good).replace(R"("ph":"X")", R"("ph":"i")") << "take time";
        QTest::newRow("no such lane") << QByteArray(good).replace("\"tid\":4", "\"tid\":40") << ".tid";
    }
    void aFaultIsNamed() {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        const ScratchFolder folder;
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readOutcome(folder.add("t.json", text)); }), cause);
    }
};

LLOYD_SUITE(TraceTest)

} // namespace lloyd::test

#include "trace_test.moc"
