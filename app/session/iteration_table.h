#pragma once

#include "compute/kmeans/frame.h"

#include <QByteArray>

#include <span>

namespace lloyd {

/// CSV with a header, and a row for each assignment pass among `frames`. Numbers read back to the same bits.
QByteArray iterationTable(std::span<const Frame> frames);

} // namespace lloyd
