#pragma once

#include "app/io/json_field.h"
#include "compute/core/timeline.h"

#include <span>

// The Chrome trace format, which Perfetto opens: a named lane for the host and for each stream, and a bar for each
// span.

namespace lloyd {

/// "Host", "Default stream", "Stream 3".
QString laneName(int lane);

/// Times are kept to the nanosecond. `title` heads the lanes. `otherData` goes under the key of that name, which
/// viewers show as it is or pass over.
QByteArray encodeTrace(std::span<const Span> spans, const QString& title, const QJsonObject& otherData = {});

/// The spans of what `encodeTrace` wrote. Throws a `FieldError`.
std::vector<Span> spansOfTrace(const JsonField& trace);

} // namespace lloyd
