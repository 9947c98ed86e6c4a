#pragma once

#include "compute/streams/experiment.h"

#include <QJsonObject>
#include <QStringList>

namespace lloyd {

/// What files and the command line call each `StreamsJob` and each `IssueOrder`, in their order.
QStringList streamsJobNames();
QStringList issueOrderNames();

/// The setup, the device and the figures: all but the spans.
QJsonObject jsonOf(const StreamsOutcome& outcome);

/// A Chrome trace of the spans, which has the above as its `otherData`.
QByteArray encodeOutcome(const StreamsOutcome& outcome);

/// Reads that back, with its times to the nanosecond. Throws an `Error` that names the file and the cause.
StreamsOutcome readOutcome(const QString& path);

} // namespace lloyd
