#pragma once

#include "compute/core/pacer.h"

#include <QString>

namespace lloyd {

/// Returns a file's SHA-256 in hexadecimal. Throws a `readError`, also for a pipe, which cannot be read twice.
QString checksumOf(const QString& path, Pacer& pacer);

} // namespace lloyd
