#pragma once

#include "compute/streams/experiment.h"

#include <QJsonObject>
#include <QStringList>

namespace lloyd {

/// The names of the `StreamsJob` and `IssueOrder` values in files and on the command line, in the enums' order.
QStringList streamsJobNames();
QStringList issueOrderNames();

/// The setup, the device and the figures: all but the spans.
QJsonObject jsonOf(const StreamsOutcome& outcome);

/// Returns a Chrome trace of the spans, with `jsonOf(outcome)` as its `otherData`.
QByteArray encodeOutcome(const StreamsOutcome& outcome);

/// Reads a file that `encodeOutcome` wrote. Throws an `Error` that names the file and the cause.
StreamsOutcome readOutcome(const QString& path);

} // namespace lloyd
