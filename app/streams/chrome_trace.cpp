#include "app/streams/chrome_trace.h"

#include "compute/backend/backend.h"

#include <QJsonDocument>

#include <cmath>
#include <set>

namespace lloyd {
namespace {

constexpr int process = 1;

/// In the order of `SpanKind`.
QStringList kindNames() {
    return {"host", "upload", "kernel", "download"};
}

/// Maps a lane to a thread id. Viewers treat the process's own id as its main thread, and 0 as the system's.
constexpr int threadOf(int lane) {
    return process + lane - Span::hostLane;
}

QJsonObject metadata(const char* name, int lane, const QJsonObject& arguments) {
    return {{"ph", "M"}, {"name", name}, {"pid", process}, {"tid", threadOf(lane)}, {"args", arguments}};
}

/// Both ends are rounded before the length is taken, so that bars which touch do not come to overlap.
QJsonObject eventOf(const Span& span) {
    const double begin = std::round(span.begin * 1e6), end = std::round(span.end * 1e6);
    QJsonObject event{{"ph", "X"},
                      {"name", QString::fromStdString(span.name)},
                      {"cat", kindNames().at(static_cast<int>(span.kind))},
                      {"pid", process},
                      {"tid", threadOf(span.lane)},
                      {"ts", begin / 1000},
                      {"dur", (end - begin) / 1000}};
    if (span.kind == SpanKind::Host) return event;
    QJsonObject arguments{{"chunk", static_cast<qint64>(span.chunk)}};
    if (span.bytes > 0) arguments["bytes"] = static_cast<qint64>(span.bytes);
    event["args"] = arguments;
    return event;
}

Span spanOf(const JsonField& event) {
    constexpr double longest = 1e15;
    const auto countAt = [&](const char* key) {
        const JsonField field = event["args"][key];
        return static_cast<std::size_t>(field.present() ? field.whole(0, qint64{1} << 53) : 0);
    };
    const double begin = std::round(event["ts"].number(0, longest) * 1000);
    const double length = std::round(event["dur"].number(0, longest) * 1000);
    const qint64 thread = event["tid"].whole(threadOf(Span::hostLane), threadOf(Span::backendLane));
    event["tid"].require(thread <= threadOf(Chunking::mostStreams) || thread == threadOf(Span::backendLane),
                         "that of a lane");
    return {.kind = static_cast<SpanKind>(event["cat"].choice(kindNames())),
            .name = event["name"].text().toStdString(),
            .lane = static_cast<int>(thread) - threadOf(0),
            .begin = begin / 1e6,
            .end = (begin + length) / 1e6,
            .chunk = countAt("chunk"),
            .bytes = countAt("bytes")};
}

QByteArray compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

} // namespace

QString laneName(int lane) {
    if (lane == Span::hostLane) return "Host";
    if (lane == Span::backendLane) return "CUDA backend";
    return lane == Span::defaultStreamLane ? "Default stream" : QString("Stream %1").arg(lane);
}

QByteArray encodeTrace(std::span<const Span> spans, const QString& title, const QJsonObject& otherData) {
    // Events are encoded one per line, because a long run has too many to hold as one JSON document.
    QByteArray text = R"({"displayTimeUnit":"ms","otherData":)" + compact(otherData) + ",\n\"traceEvents\":[\n" +
                      compact(metadata("process_name", Span::hostLane, {{"name", title}}));
    const auto add = [&](const QJsonObject& event) { text.append(",\n").append(compact(event)); };
    std::set<int> lanes;
    for (const Span& span : spans) lanes.insert(span.lane);
    for (const int lane : lanes) {
        add(metadata("thread_name", lane, {{"name", laneName(lane)}}));
        add(metadata("thread_sort_index", lane, {{"sort_index", threadOf(lane)}}));
    }
    for (const Span& span : spans) add(eventOf(span));
    return text.append("\n]}\n");
}

std::vector<Span> spansOfTrace(const JsonField& trace) {
    std::vector<Span> spans;
    for (const JsonField& event : trace["traceEvents"].items())
        if (event["ph"].is("X")) spans.push_back(spanOf(event));
    return spans;
}

} // namespace lloyd
