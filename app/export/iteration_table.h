#pragma once

#include "compute/cluster/method.h"

#include <QByteArray>

#include <optional>
#include <span>

namespace lloyd {

/// How many points the assignment pass at `index` gave to another cluster. That is not known where centroids have just
/// been edited, added or removed, since such a pass starts without labels.
std::optional<std::uint64_t> changedAt(std::span<const Frame> frames, std::size_t index);

/// CSV with a header, and a row for each assignment pass among `frames`. Numbers read back to the same bits.
QByteArray iterationTable(const Method& method, std::span<const Frame> frames);

} // namespace lloyd
