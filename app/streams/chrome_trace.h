#pragma once

#include "app/io/json_field.h"
#include "compute/core/timeline.h"

#include <span>

// The Chrome trace format, which Perfetto opens: a named lane for the host and for each stream, and a bar for each
// span.

namespace lloyd {

/// Returns a timeline row's title: "Host", "Default stream", "Stream 3".
QString laneName(int lane);

/// Encodes spans as a trace, with times to the nanosecond. `title` becomes the process name. `otherData` goes under the
/// key of that name, which viewers show as it is or ignore.
QByteArray encodeTrace(std::span<const Span> spans, const QString& title, const QJsonObject& otherData = {});

/// Reads back the spans of a trace that `encodeTrace` wrote. Throws a `FieldError`.
std::vector<Span> spansOfTrace(const JsonField& trace);

} // namespace lloyd
