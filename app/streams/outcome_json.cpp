#include "app/streams/outcome_json.h"

#include "app/io/input_file.h"
#include "app/streams/chrome_trace.h"
#include "compute/streams/lab.h"

#include <QJsonDocument>

namespace lloyd {
namespace {

StreamsSetup setupOf(const JsonField& json) {
    return {.job = static_cast<StreamsJob>(json["job"].choice(streamsJobNames())),
            .chunks = static_cast<int>(json["chunks"].whole(1, StreamsSetup::mostChunks)),
            .pinned = json["pinned"].flag(),
            .issuing = {.streams = static_cast<int>(json["streams"].whole(1, Chunking::mostStreams)),
                        .order = static_cast<IssueOrder>(json["order"].choice(issueOrderNames())),
                        .defaultStreamCall = json["default_stream"].flag()}};
}

StreamsOutcome outcomeOf(const JsonField& trace) {
    constexpr int mostCopyEngines = 1024;
    const JsonField json = trace["otherData"];
    StreamsOutcome outcome{.setup = setupOf(json),
                           .device = json["device"].text().toStdString(),
                           .copyEngines = static_cast<int>(json["copy_engines"].whole(0, mostCopyEngines)),
                           .spans = spansOfTrace(trace),
                           .oneStreamMilliseconds = json["one_stream_ms"].number(0),
                           .matchesCpu = json["matches_cpu"].flag()};
    trace["traceEvents"].require(outcome.milliseconds() > 0, "a list of events that take time");
    return outcome;
}

} // namespace

QStringList streamsJobNames() {
    return {"kmeans", "distances", "product"};
}

QStringList issueOrderNames() {
    return {"chunk", "stage"};
}

QJsonObject jsonOf(const StreamsOutcome& outcome) {
    const StreamsSetup& setup = outcome.setup;
    return {{"job", streamsJobNames().at(static_cast<int>(setup.job))},
            {"description", QString::fromStdString(describe(setup.job))},
            {"streams", setup.issuing.streams},
            {"chunks", setup.chunks},
            {"pinned", setup.pinned},
            {"order", issueOrderNames().at(static_cast<int>(setup.issuing.order))},
            {"default_stream", setup.issuing.defaultStreamCall},
            {"device", QString::fromStdString(outcome.device)},
            {"copy_engines", outcome.copyEngines},
            {"total_ms", outcome.milliseconds()},
            {"one_stream_ms", outcome.oneStreamMilliseconds},
            {"speedup", outcome.speedup()},
            {"overlapped_share", outcome.overlappedShare()},
            {"explanation", QString::fromStdString(outcome.explanation())},
            {"matches_cpu", outcome.matchesCpu}};
}

QByteArray encodeOutcome(const StreamsOutcome& outcome) {
    return encodeTrace(outcome.spans, QString::fromStdString(describe(outcome.setup.job) + ", on " + outcome.device),
                       jsonOf(outcome));
}

StreamsOutcome readOutcome(const QString& path) try {
    QFile file(path);
    openInput(file);
    const QJsonDocument document = QJsonDocument::fromJson(file.readAll());
    if (!document.isObject()) throw readError(path, "it is not a trace in JSON");
    return outcomeOf(JsonField(document.object()));
} catch (const FieldError& error) {
    throw readError(path, QString("it is not the trace of an experiment with streams: ") + error.what());
}

} // namespace lloyd
